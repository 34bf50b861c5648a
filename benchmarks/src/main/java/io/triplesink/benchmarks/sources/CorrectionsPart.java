package io.triplesink.benchmarks.sources;

import io.triplesink.benchmarks.parts.Part;
import io.triplesink.benchmarks.report.Numbers;
import io.triplesink.benchmarks.report.Results;
import io.triplesink.benchmarks.report.Section;
import io.triplesink.benchmarks.rig.Idleness;
import io.triplesink.benchmarks.rig.Rig;
import io.triplesink.benchmarks.rig.Site;
import io.triplesink.benchmarks.rig.Tables;
import io.triplesink.graph.KnowledgeGraph;
import io.triplesink.graph.model.Correction;
import io.triplesink.graph.model.Triple;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What corrections cost a reader. */
public final class CorrectionsPart implements Part {
  private static final String NONE = "among no corrections";
  private static final String MANY = "among 100,000 corrections";
  private static final String ALIASED = "an entity with three aliases";
  private static final int ENTITIES = 2000;
  private static final int ALIASES = 3;
  private static final int FACTS = 8;

  /**
   * Each way has the machine to itself for as long as corrections are kept, so it alone pays for
   * reading them again.
   */
  private static final Duration TURN = Duration.ofSeconds(8);

  @Override
  public void measure(Rig rig, Results results) {
    try (Site site = rig.database().create(Tables.SHARDED)) {
      KnowledgeGraph graph = site.graph();
      List<Triple> facts = new ArrayList<>();
      List<Triple> merges = new ArrayList<>();
      for (int entity = 0; entity < ENTITIES; entity++) {
        for (int fact = 0; fact < FACTS; fact++) {
          facts.add(new Triple("plain " + entity, "p" + fact, "o" + fact));
          facts.add(
              new Triple("merged " + entity + " " + fact % (ALIASES + 1), "p" + fact, "o" + fact));
        }
        for (int alias = 1; alias <= ALIASES; alias++) {
          merges.add(
              Correction.merge("merged " + entity + " " + alias, "merged " + entity + " 0")
                  .stored());
        }
      }
      Stream.of(NONE, MANY, ALIASED).forEach(collection -> graph.insertAll(collection, facts));
      graph.sources(ALIASED).insertAll("curator", merges);
      graph
          .sources(MANY)
          .insertAll(
              "curator",
              IntStream.range(0, rig.scaled(100_000))
                  .mapToObj(
                      i ->
                          (i % 2 == 0
                                  ? Correction.merge("alias " + i, "other " + i)
                                  : Correction.deny(new Triple("other " + i, "p", "o" + i)))
                              .stored())
                  .toList());
      rig.database().settle(site);
      for (int run = -1; run < rig.runs(); run++) {
        Results kept = run < 0 ? Results.empty() : results;
        time(graph, NONE, entity -> "plain " + entity, kept);
        time(graph, MANY, entity -> "plain " + entity, kept);
        time(graph, ALIASED, entity -> "merged " + entity + " 0", kept);
      }
    }
  }

  private static void time(
      KnowledgeGraph graph, String collection, IntFunction<String> subject, Results results) {
    long first = System.nanoTime();
    graph.getS(collection, subject.apply(0));
    long start = System.nanoTime();
    results.add(collection, "first ms", (start - first) / 1e6);
    int lookups = 0;
    for (; System.nanoTime() - start < TURN.toNanos(); lookups++) {
      if (graph.getS(collection, subject.apply(lookups % ENTITIES)).size() != FACTS) {
        throw new IllegalStateException("a lookup did not find its entity's facts");
      }
    }
    results.add(collection, ScopedReads.MILLIS, (System.nanoTime() - start) / 1e6 / lookups);
    Idleness.await();
  }

  @Override
  public void report(Results results, Section section) {
    section.table(
        List.of("A lookup", "Mean ms", "The first after a pause, ms"),
        Stream.of(NONE, MANY, ALIASED)
            .map(
                name ->
                    List.of(
                        name,
                        Numbers.spread(results.series(name, ScopedReads.MILLIS)),
                        Numbers.rounded(results.median(name, "first ms"))))
            .toList());
    section.atMost(
        "A lookup " + MANY + ", against among none",
        1.1,
        results.ratios(MANY, NONE, ScopedReads.MILLIS));
    section.atMost(
        "A lookup of " + ALIASED + ", against an ordinary one",
        2.5,
        results.ratios(ALIASED, NONE, ScopedReads.MILLIS));
  }
}
