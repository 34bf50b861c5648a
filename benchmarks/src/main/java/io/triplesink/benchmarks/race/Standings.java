package io.triplesink.benchmarks.race;

import static io.triplesink.benchmarks.report.Numbers.rounded;
import static io.triplesink.benchmarks.report.Numbers.spread;
import static io.triplesink.benchmarks.report.Numbers.whole;

import io.triplesink.benchmarks.report.Numbers;
import io.triplesink.benchmarks.report.Results;
import io.triplesink.benchmarks.report.Section;
import java.util.List;
import java.util.stream.Stream;

/** The table of a race. */
public final class Standings {
  private Standings() {}

  /** A row for each contender, with its rate as a multiple of the baseline's. */
  public static void table(Results results, Section section, String baseline, String... names) {
    section.table(
        List.of(
            "Way",
            "Triples",
            "Triples/s",
            "Against " + baseline,
            "Client CPU, µs/triple",
            "Server CPU, µs/triple",
            "Peak heap, MB",
            "Batch warnings"),
        Stream.of(names)
            .map(
                name ->
                    List.of(
                        name,
                        whole(results.median(name, Race.TRIPLES)),
                        spread(results.series(name, Race.RATE)),
                        Numbers.times(results.ratio(name, baseline, Race.RATE)),
                        rounded(results.median(name, Race.CLIENT_CPU)),
                        rounded(results.median(name, Race.SERVER_CPU)),
                        heap(results.series(name, Race.HEAP).max()),
                        whole(results.series(name, Race.WARNINGS).sum())))
            .toList());
  }

  /** The target that some ways draw no warning. */
  public static void warnings(Results results, Section section, String whose, List<String> names) {
    double count =
        names.stream().mapToDouble(name -> results.series(name, Race.WARNINGS).sum()).sum();
    section.target(
        "Batch warnings in Cassandra's log, for " + whose, "none", whole(count), count == 0);
  }

  /** A run too short for a collection has no figure. */
  private static String heap(double megabytes) {
    return megabytes == 0 ? "–" : whole(megabytes);
  }
}
