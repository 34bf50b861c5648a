package io.triplesink.benchmarks.read;

import static io.triplesink.benchmarks.report.Numbers.rounded;
import static io.triplesink.benchmarks.report.Numbers.spread;
import static io.triplesink.benchmarks.report.Numbers.times;

import io.triplesink.benchmarks.report.BarChart;
import io.triplesink.benchmarks.report.Numbers;
import io.triplesink.benchmarks.report.Results;
import io.triplesink.benchmarks.report.Section;
import io.triplesink.benchmarks.report.Series;
import io.triplesink.graph.model.Lookup;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** What the page says of the lookups. */
record LookupsReport(Results results, Section section) {
  void write() {
    BarChart chart =
        new BarChart(
            "Lookups at 1M triples in one collection; the baseline is the legacy table",
            "mean milliseconds, one client");
    for (Lookup lookup : Lookup.values()) {
      Case four = new Case(Shelf.Size.LARGE.in(1), lookup, 1, Case.FOUR);
      chart.baseline(method(lookup), mean(four.by(Case.LEGACY)).median());
      chart.product(method(lookup), mean(four).median());
    }
    section.chart("lookups", chart);
    for (int collections : Case.COLLECTIONS) {
      for (int clients : Case.CLIENTS) {
        boolean folded = collections > 1 || clients > 1;
        String title =
            "%s, %s".formatted(count(collections, "collection"), count(clients, "client"));
        section.paragraph(folded ? "<details><summary>" + title + "</summary>" : title + ":");
        layouts(collections, clients);
        if (folded) {
          section.paragraph("</details>");
        }
      }
    }
    for (Lookup lookup : List.of(Lookup.P, Lookup.PO)) {
      for (String figure : List.of(Case.MEAN, Case.SLOW)) {
        double worst =
            largest(lookup)
                .mapToDouble(
                    four -> results.ratio(four.by(Case.LEGACY).name(), four.name(), figure))
                .min()
                .orElseThrow();
        section.atLeast(
            "`%s` at 1M, legacy time over four-table time (%s, the closest case)"
                .formatted(method(lookup), figure.replace(" ms", "")),
            2,
            worst);
      }
    }
    overheads();
  }

  private void layouts(int collections, int clients) {
    List<List<String>> rows = new ArrayList<>();
    for (Lookup lookup : Lookup.values()) {
      for (Shelf.Size size : Shelf.Size.values()) {
        Case four = new Case(size.in(collections), lookup, clients, Case.FOUR);
        Case legacy = four.by(Case.LEGACY);
        rows.add(
            List.of(
                "`" + method(lookup) + "`",
                size.label,
                spread(mean(legacy)),
                spread(mean(four)),
                mean(four).tiesWith(mean(legacy))
                    ? "tie"
                    : times(mean(legacy).median() / mean(four).median()),
                slow(legacy),
                slow(four)));
      }
    }
    section.table(
        List.of(
            "Lookup",
            "Triples",
            "Legacy, mean ms",
            "Four tables, mean ms",
            "Legacy over four",
            "Legacy, 99% (lookups)",
            "Four tables, 99% (lookups)"),
        rows);
  }

  /** Each ratio is the geometric mean over the collections and clients. */
  private void overheads() {
    List<List<String>> rows = new ArrayList<>();
    double worstGrowth = 0;
    double worstOverhead = 0;
    for (Lookup lookup : Lookup.values()) {
      double growth = geometricMean(largest(lookup), this::growth);
      double overhead =
          geometricMean(largest(lookup).filter(four -> four.clients() == 1), this::overhead);
      rows.add(List.of("`" + method(lookup) + "`", times(growth), times(overhead)));
      worstGrowth = Math.max(worstGrowth, growth);
      worstOverhead = Math.max(worstOverhead, overhead);
    }
    section.paragraph(
        "Mean time on the four tables at 1M, as the geometric mean of the cases above. The bare"
            + " statement is compared under one client, key by key in turn:");
    section.table(List.of("Lookup", "Against 10K", "Against a bare prepared statement"), rows);
    section.atMost("Lookup time at 1M against 10K (the worst of eight)", 1.5, worstGrowth);
    section.atMost(
        "Lookup time against a bare prepared statement (the worst of eight)", 1.1, worstOverhead);
  }

  private double growth(Case four) {
    String small = four.shelf().replace(Shelf.Size.LARGE.label, Shelf.Size.SMALL.label);
    return mean(four).median()
        / mean(new Case(small, four.lookup(), four.clients(), Case.FOUR)).median();
  }

  private double overhead(Case four) {
    return results.ratio(four.name(), four.by(Case.BARE).name(), Case.PAIRED);
  }

  private static double geometricMean(Stream<Case> cases, ToDoubleFunction<Case> ratio) {
    return Math.exp(cases.mapToDouble(ratio).map(Math::log).average().orElseThrow());
  }

  private static Stream<Case> largest(Lookup lookup) {
    return Case.COLLECTIONS.stream()
        .flatMap(
            collections ->
                Case.CLIENTS.stream()
                    .map(
                        clients ->
                            new Case(
                                Shelf.Size.LARGE.in(collections), lookup, clients, Case.FOUR)));
  }

  private Series mean(Case subject) {
    return results.series(subject.name(), Case.MEAN);
  }

  private String slow(Case subject) {
    double failures = results.series(subject.name(), Case.FAILURES).sum();
    return "%s (%s%s)"
        .formatted(
            rounded(results.median(subject.name(), Case.SLOW)),
            Numbers.whole(results.median(subject.name(), Case.COUNT)),
            failures == 0 ? "" : ", " + Numbers.whole(failures) + " failed");
  }

  private static String count(int number, String noun) {
    return number == 1 ? "1 " + noun : number + " " + noun + "s";
  }

  private static String method(Lookup lookup) {
    return "get" + lookup.name().charAt(0) + lookup.name().substring(1).toLowerCase(Locale.ROOT);
  }
}
