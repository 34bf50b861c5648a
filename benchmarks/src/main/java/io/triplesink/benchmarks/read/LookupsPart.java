package io.triplesink.benchmarks.read;

import io.triplesink.benchmarks.data.StoredTriple;
import io.triplesink.benchmarks.parts.Part;
import io.triplesink.benchmarks.report.Results;
import io.triplesink.benchmarks.report.Section;
import io.triplesink.benchmarks.report.Series;
import io.triplesink.benchmarks.rig.Idleness;
import io.triplesink.benchmarks.rig.Rig;
import io.triplesink.cli.terminal.Terminal;
import io.triplesink.graph.KnowledgeGraph;
import io.triplesink.graph.model.Lookup;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.settings.StoreSettings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** All eight lookups on both layouts. */
public final class LookupsPart implements Part {
  private static final int KEYS = 200;
  private static final int PAIRED_KEYS = 1500;
  private static final int WARM_UP_KEYS = 1500;

  /** Some lookups on the legacy table take too long for all the keys. */
  private static final Duration PATIENCE = Duration.ofMillis(250);

  private static final Duration PATIENCE_AT_LARGEST = Duration.ofSeconds(1);

  private record Runner(
      Case subject, Shelf shelf, Duration patience, Function<StoredTriple, List<Triple>> reader) {}

  @Override
  public void measure(Rig rig, Results results) {
    List<Runner> runners = new ArrayList<>();
    List<Shelf> largest = new ArrayList<>();
    for (int collections : Case.COLLECTIONS) {
      for (Shelf.Size size : Shelf.Size.values()) {
        Shelf shelf = Shelf.stock(rig, size, collections);
        runners.addAll(runners(shelf, size == Shelf.Size.LARGE));
        if (size == Shelf.Size.LARGE) {
          largest.add(shelf);
        }
      }
    }
    // What is compared runs close together in time.
    runners.sort(
        Comparator.comparing((Runner runner) -> runner.subject().lookup())
            .thenComparing(runner -> runner.subject().clients()));
    Map<Case, List<Double>> pooled = new HashMap<>();
    try (Clients clients = new Clients()) {
      for (Runner runner : runners) {
        if (runner.subject().clients() == 1) {
          clients.run(
              2, runner.shelf().draw(WARM_UP_KEYS, -1), PATIENCE.dividedBy(2), runner.reader());
        }
      }
      for (int run = 0; run < rig.runs(); run++) {
        Terminal.say("%tT Lookups, run %d", System.currentTimeMillis(), run + 1);
        Idleness.await();
        for (Runner runner : runners) {
          Case subject = runner.subject();
          List<StoredTriple> keys = runner.shelf().draw(KEYS, run);
          Clients.Timings timings =
              clients.run(subject.clients(), keys, runner.patience(), runner.reader());
          results.add(subject.name(), Case.MEAN, new Series(timings.millis()).mean());
          results.add(subject.name(), Case.FAILURES, timings.failures());
          pooled.computeIfAbsent(subject, key -> new ArrayList<>()).addAll(timings.millis());
        }
        Collections.reverse(runners);
      }
    }
    pooled.forEach(
        (subject, millis) -> {
          results.add(subject.name(), Case.SLOW, new Series(millis).percentile(99));
          results.add(subject.name(), Case.COUNT, millis.size());
        });
    largest.forEach(shelf -> againstBare(rig, shelf, results));
  }

  /** The library and a bare statement take each key in turn, so both meet the same noise. */
  private static void againstBare(Rig rig, Shelf shelf, Results results) {
    KnowledgeGraph graph = shelf.site().graph();
    for (int run = -1; run < rig.runs(); run++) {
      Idleness.await();
      Results kept = run < 0 ? Results.empty() : results;
      for (Lookup lookup : Lookup.values()) {
        List<Series> millis =
            inPairs(
                shelf.draw(PAIRED_KEYS, run),
                List.of(Readers.library(graph, lookup), Readers.bare(shelf.site(), lookup)));
        Case four = new Case(shelf.name(), lookup, 1, Case.FOUR);
        kept.add(four.name(), Case.PAIRED, withoutPauses(millis.get(0)));
        kept.add(four.by(Case.BARE).name(), Case.PAIRED, withoutPauses(millis.get(1)));
      }
    }
  }

  /** Whichever goes second finds the caches warm, so each goes first for half of the keys. */
  private static List<Series> inPairs(
      List<StoredTriple> keys, List<Function<StoredTriple, List<Triple>>> readers) {
    List<List<Double>> millis = List.of(new ArrayList<>(), new ArrayList<>());
    for (int i = 0; i < keys.size(); i++) {
      List<List<Triple>> answers = new ArrayList<>();
      for (int reader : List.of(i % 2, 1 - i % 2)) {
        long start = System.nanoTime();
        answers.add(readers.get(reader).apply(keys.get(i)));
        millis.get(reader).add((System.nanoTime() - start) / 1e6);
      }
      if (answers.get(0).isEmpty() || !answers.get(0).equals(answers.get(1))) {
        throw new IllegalStateException("the answers for " + keys.get(i) + " are " + answers);
      }
    }
    return millis.stream().map(Series::new).toList();
  }

  /** The mean without the slowest 1%, since one pause of a collector outweighs many lookups. */
  private static double withoutPauses(Series millis) {
    return new Series(millis.values().subList(0, millis.values().size() * 99 / 100)).mean();
  }

  @Override
  public void report(Results results, Section section) {
    new LookupsReport(results, section).write();
  }

  private static List<Runner> runners(Shelf shelf, boolean largest) {
    KnowledgeGraph four = shelf.site().graph();
    KnowledgeGraph legacy = shelf.site().graph(StoreSettings.USE_LEGACY.name(), "true");
    Duration patience = largest ? PATIENCE_AT_LARGEST : PATIENCE;
    List<Runner> runners = new ArrayList<>();
    for (Lookup lookup : Lookup.values()) {
      for (int clients : Case.CLIENTS) {
        Case subject = new Case(shelf.name(), lookup, clients, Case.LEGACY);
        runners.add(new Runner(subject, shelf, patience, Readers.library(legacy, lookup)));
        runners.add(
            new Runner(subject.by(Case.FOUR), shelf, patience, Readers.library(four, lookup)));
      }
    }
    return runners;
  }
}
