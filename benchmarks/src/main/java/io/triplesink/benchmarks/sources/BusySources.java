package io.triplesink.benchmarks.sources;

import io.triplesink.benchmarks.report.Results;
import io.triplesink.benchmarks.report.Section;
import io.triplesink.benchmarks.rig.Rig;
import io.triplesink.benchmarks.rig.Site;
import io.triplesink.benchmarks.rig.Tables;
import io.triplesink.graph.KnowledgeGraph;
import io.triplesink.graph.model.Sources;
import io.triplesink.graph.model.Triple;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;

/** Lookups where one source has been replaced very often, or one triple has very many sources. */
final class BusySources {
  static final String MILLIS = "ms";

  private static final String FRESH = "a lookup, its source written once";
  private static final String SAME = "after 10,000 replacements by the same triples";
  private static final String OTHER = "after 10,000 replacements by other triples";
  private static final String LONE = "limit 10 on a triple with one source";
  private static final String SHARED = "limit 10 on a triple with 100,000 sources";
  static final List<String> CASES = List.of(FRESH, SAME, OTHER, LONE, SHARED);

  private static final Duration TIMED = Duration.ofSeconds(1);

  private BusySources() {}

  /** Each case has a subject of its own, which is its name. */
  static void measure(Rig rig, Results results) {
    int replacements = rig.scaled(10_000);
    try (Site site = rig.database().create(Tables.SHARDED);
        KnowledgeGraph graph = site.graph()) {
      Sources sources = graph.sources(Documents.COLLECTION);
      sources.replace(FRESH, triples(FRESH, 0));
      for (int version = 1; version <= replacements; version++) {
        sources.replace(SAME, triples(SAME, 0));
        sources.replace(OTHER, triples(OTHER, version));
      }
      sources.insertAll(LONE, triples(LONE, 0).subList(0, 1));
      List<Triple> shared = triples(SHARED, 0).subList(0, 1);
      Documents.write(
          site.graph(), rig.scaled(100_000), i -> Documents.inserts(shared, Documents.name(i)));
      rig.database().settle(site);

      for (int run = -1; run < rig.runs(); run++) {
        for (String name : CASES) {
          List<Triple> expected =
              triples(name, name.equals(OTHER) ? replacements : 0)
                  .subList(0, name.equals(LONE) || name.equals(SHARED) ? 1 : Documents.SIZE);
          (run < 0 ? Results.empty() : results).add(name, MILLIS, time(graph, name, expected));
        }
      }
    }
  }

  static void report(Results results, Section section) {
    section.atMost(
        "Sources: a lookup after 10,000 like replacements, against before",
        2,
        results.ratio(SAME, FRESH, MILLIS));
    section.atMost(
        "Sources: limit 10 on a triple with 100,000 sources, against one",
        5,
        results.ratio(SHARED, LONE, MILLIS));
  }

  private static double time(KnowledgeGraph graph, String subject, List<Triple> expected) {
    long start = System.nanoTime();
    int lookups = 0;
    for (; System.nanoTime() - start < TIMED.toNanos(); lookups++) {
      List<Triple> found = graph.getS(Documents.COLLECTION, subject);
      if (found.size() != expected.size() || !found.containsAll(expected)) {
        throw new IllegalStateException(subject + ": found " + found);
      }
    }
    return (System.nanoTime() - start) / 1e6 / lookups;
  }

  private static List<Triple> triples(String subject, int version) {
    return IntStream.range(0, Documents.SIZE)
        .mapToObj(i -> new Triple(subject, "predicate " + i, "object " + i + " of " + version))
        .toList();
  }
}
