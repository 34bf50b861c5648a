package io.triplesink.benchmarks.report;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The tables and charts of one part. */
public final class Section {
  private final StringBuilder text = new StringBuilder();
  private final List<List<String>> targets = new ArrayList<>();
  private final Path folder;

  Section(Path folder) {
    this.folder = folder;
  }

  public void paragraph(String words) {
    text.append(words).append("\n\n");
  }

  /** A table whose first column names the rows, and whose others are figures. */
  public void table(List<String> headings, List<List<String>> rows) {
    paragraph(markdown(headings, rows, "--:"));
  }

  /** Draws a chart where the page looks for it. */
  public void chart(String name, BarChart chart) {
    chart.save(folder.resolve("images/" + name + ".png"));
  }

  public void target(String measure, String target, String measured, boolean met) {
    targets.add(List.of(measure, target, measured, met ? "met" : "**missed**"));
  }

  public void atLeast(String measure, double least, double ratio) {
    target(
        measure, "at least " + factor(least), Numbers.timesAgainst(least, ratio), ratio >= least);
  }

  public void atMost(String measure, double most, double ratio) {
    target(measure, "at most " + factor(most), Numbers.timesAgainst(most, ratio), ratio <= most);
  }

  /** The same for the median of some rounds' ratios, which is shown with its quartiles. */
  public void atLeast(String measure, double least, Series ratios) {
    target(measure, "at least " + factor(least), shown(least, ratios), ratios.median() >= least);
  }

  public void atMost(String measure, double most, Series ratios) {
    target(measure, "at most " + factor(most), shown(most, ratios), ratios.median() <= most);
  }

  private static String shown(double target, Series ratios) {
    return String.format(
        Locale.ROOT,
        "%s (%.2f–%.2f)",
        Numbers.timesAgainst(target, ratios.median()),
        ratios.percentile(25),
        ratios.percentile(75));
  }

  String text() {
    return text.toString();
  }

  List<List<String>> targets() {
    return targets;
  }

  static String markdown(List<String> headings, List<List<String>> rows, String alignment) {
    StringBuilder table = new StringBuilder(line(headings));
    table.append("\n|---|").append((alignment + "|").repeat(headings.size() - 1));
    rows.forEach(row -> table.append('\n').append(line(row)));
    return table.toString();
  }

  private static String line(List<String> cells) {
    return "| " + String.join(" | ", cells) + " |";
  }

  private static String factor(double ratio) {
    return Double.toString(ratio).replaceFirst("\\.0$", "") + " ×";
  }
}
