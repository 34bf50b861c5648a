package io.triplesink.benchmarks.report;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * The performance page, and the file of the other tables and the targets. Of the page, only what
 * stands between {@code <!-- name -->} and {@code <!-- /name -->} is written here.
 */
public final class Manual {
  private final Path file;
  private final StringBuilder tables =
      new StringBuilder(
          """
          # Results

          `bin/benchmark` writes this file from the figures beside it. It has the tables that
          [Performance](../../docs/performance.md) only links to, and the targets that the project holds
          itself to. That page has the machine and the method.

          """);
  private final List<List<String>> targets = new ArrayList<>();
  private final Map<String, List<String>> partsByMachine = new LinkedHashMap<>();
  private String text;

  public Manual(Path file) throws IOException {
    this.file = file.toAbsolutePath();
    this.text = Files.readString(file);
  }

  /** Adds one part's tables, to the page if it has a place for them, and returns them. */
  public String fill(String part, String machine, Consumer<Section> author) {
    Section section = new Section(requireNonNull(file.getParent()));
    author.accept(section);

    if (text.contains("<!-- " + part + " -->")) {
      replace(part, section.text());
    } else {
      tables.append("## " + part + "\n\n" + section.text());
    }
    targets.addAll(section.targets());
    partsByMachine.computeIfAbsent(machine, key -> new ArrayList<>()).add(part);
    return section.text() + table(section.targets());
  }

  /** Adds the targets and the machines of all the parts, and writes both files. */
  public void save(Path tablesFile) throws IOException {
    tables.append("## Targets\n\n").append(table(targets));
    StringBuilder machines = new StringBuilder();
    partsByMachine.forEach(
        (machine, parts) ->
            machines
                .append(partsByMachine.size() == 1 ? "Measured" : String.join(", ", parts) + ":")
                .append(" on " + machine + ".\n\n"));
    replace("machine", machines.toString());
    Files.writeString(file, text);
    Files.writeString(tablesFile, tables.toString().strip() + "\n");
  }

  private static String table(List<List<String>> rows) {
    return rows.isEmpty()
        ? ""
        : Section.markdown(List.of("Measure", "Target", "Measured", "Result"), rows, "---")
            + "\n\n";
  }

  private void replace(String name, String content) {
    String opening = "<!-- " + name + " -->";
    int from = text.indexOf(opening);
    int to = text.indexOf("<!-- /" + name + " -->");
    if (from < 0 || to < from) {
      throw new IllegalArgumentException(file + " has no place marked " + opening);
    }
    text = text.substring(0, from) + opening + "\n\n" + content + text.substring(to);
  }
}
