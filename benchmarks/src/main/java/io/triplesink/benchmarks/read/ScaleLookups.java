package io.triplesink.benchmarks.read;

import io.triplesink.benchmarks.data.Dataset;
import io.triplesink.benchmarks.data.StoredTriple;
import io.triplesink.benchmarks.report.Results;
import io.triplesink.benchmarks.report.Series;
import io.triplesink.graph.model.Lookup;
import io.triplesink.graph.model.Triple;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.Stream;

/** Times the lookups that have a bound cell. */
final class ScaleLookups {
  static final List<Lookup> BOUND =
      Stream.of(Lookup.values()).filter(lookup -> lookup != Lookup.ALL).toList();

  private static final int KEYS = 400;

  record Side(String name, Function<StoredTriple, List<Triple>> reader, Dataset data) {}

  private ScaleLookups() {}

  /** Keeps each side's mean time in some runs, after three to warm up. */
  static void time(int runs, Results results, List<Side> all) {
    List<Side> sides = new ArrayList<>(all);
    try (Clients clients = new Clients()) {
      for (int run = -3; run < runs; run++) {
        for (Side side : sides) {
          List<StoredTriple> keys =
              new SplittableRandom(run)
                  .ints(KEYS, 0, side.data().size())
                  .mapToObj(side.data()::row)
                  .toList();
          Clients.Timings timings = clients.run(1, keys, Duration.ofSeconds(2), side.reader());
          if (timings.failures() > 0) {
            throw new IllegalStateException("lookups failed: " + side.name());
          }
          if (run >= 0) {
            results.add(side.name(), Case.MEAN, new Series(timings.millis()).mean());
          }
        }
        Collections.reverse(sides);
      }
    }
  }
}
