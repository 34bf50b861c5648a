package io.triplesink.benchmarks.read;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import io.triplesink.benchmarks.data.Dataset;
import io.triplesink.benchmarks.data.StoredTriple;
import io.triplesink.benchmarks.report.Numbers;
import io.triplesink.benchmarks.report.Results;
import io.triplesink.benchmarks.report.Section;
import io.triplesink.benchmarks.report.Series;
import io.triplesink.benchmarks.rig.Rig;
import io.triplesink.benchmarks.rig.Site;
import io.triplesink.graph.model.Lookup;
import io.triplesink.graph.model.Triple;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The lookups with a bound cell, on shards against four tables. */
final class ScaleLookups {
  static final List<Lookup> BOUND =
      Stream.of(Lookup.values()).filter(lookup -> lookup != Lookup.ALL).toList();
  private static final int HUB_ROWS = 2048;
  private static final int KEYS = 400;

  /** A time, and the one that it is held against. */
  private enum Pair {
    ORDINARY("on ordinary keys, against four tables", 1.5),
    HUBS("on hubs, against four tables", 3);

    final String words;
    final double most;

    Pair(String words, double most) {
      this.words = words;
      this.most = most;
    }
  }

  record Side(
      String name,
      Function<StoredTriple, List<Triple>> reader,
      Dataset data,
      Predicate<StoredTriple> keys) {}

  private ScaleLookups() {}

  static void measure(Rig rig, Results results, Site four, Site few, Dataset small) {
    for (Lookup lookup : BOUND) {
      Function<Triple, String> first =
          switch (lookup) {
            case P, PO -> Triple::p;
            case O, OS -> Triple::o;
            default -> Triple::s;
          };
      Map<String, Long> counts = small.triples().stream().collect(groupingBy(first, counting()));
      Predicate<StoredTriple> hub =
          row -> counts.getOrDefault(first.apply(row.triple()), 0L) >= HUB_ROWS;
      Function<StoredTriple, List<Triple>> base = Readers.library(four.graph(), lookup);
      Function<StoredTriple, List<Triple>> sharded = Readers.library(few.graph(), lookup);
      time(
          rig.runs(),
          results,
          List.of(
              new Side(name(lookup, Pair.ORDINARY, true), base, small, hub.negate()),
              new Side(name(lookup, Pair.ORDINARY, false), sharded, small, hub.negate()),
              new Side(name(lookup, Pair.HUBS, true), base, small, hub),
              new Side(name(lookup, Pair.HUBS, false), sharded, small, hub)));
    }
  }

  /** Keeps each side's mean time in some runs, after three to warm up. */
  static void time(int runs, Results results, List<Side> all) {
    List<Side> sides = new ArrayList<>(all);
    try (Clients clients = new Clients()) {
      for (int run = -3; run < runs; run++) {
        for (Side side : sides) {
          List<StoredTriple> keys =
              new SplittableRandom(run)
                  .ints(50L * KEYS, 0, side.data().size())
                  .mapToObj(side.data()::row)
                  .filter(side.keys())
                  .limit(KEYS)
                  .toList();
          Clients.Timings timings = clients.run(1, keys, Duration.ofSeconds(2), side.reader());
          if (timings.failures() > 0) {
            throw new IllegalStateException("lookups failed: " + side.name());
          }
          if (run >= 0 && !keys.isEmpty()) {
            results.add(side.name(), Case.MEAN, new Series(timings.millis()).mean());
          }
        }
        Collections.reverse(sides);
      }
    }
  }

  static void report(Results results, Section section) {
    Map<Pair, Double> worst = new EnumMap<>(Pair.class);
    List<List<String>> rows = new ArrayList<>();
    for (Lookup lookup : BOUND) {
      List<String> row = new ArrayList<>(List.of(lookup.toString()));
      for (Pair pair : Pair.values()) {
        String name = name(lookup, pair, false);
        if (results.has(name, Case.MEAN)) {
          double ratio = results.ratio(name, name(lookup, pair, true), Case.MEAN);
          worst.merge(pair, ratio, Math::max);
          row.add(
              Numbers.rounded(results.median(name, Case.MEAN)) + " (" + Numbers.times(ratio) + ")");
        } else {
          row.add("–");
        }
      }
      rows.add(row);
    }
    section.table(
        Stream.concat(
                Stream.of("Sharded lookup, mean ms"),
                Stream.of(Pair.values()).map(pair -> pair.words))
            .toList(),
        rows);
    worst.forEach(
        (pair, ratio) ->
            section.atMost("Sharded: lookups " + pair.words + " (the worst)", pair.most, ratio));
  }

  private static String name(Lookup lookup, Pair pair, boolean baseline) {
    return lookup + ", " + pair.name().toLowerCase(Locale.ROOT) + (baseline ? ", baseline" : "");
  }
}
