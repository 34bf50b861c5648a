package io.triplesink.graph.internal.stats;

import io.triplesink.graph.model.Count;
import io.triplesink.graph.model.Stats;
import io.triplesink.graph.model.Triple;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.LongFunction;

/** Counts of some triples, by predicate. */
final class TripleCounts {
  private static final int PREDICATES = 20;

  private final Map<String, Long> predicates = new HashMap<>();
  private long triples;

  void add(Triple triple) {
    predicates.merge(triple.p(), 1L, Long::sum);
    triples++;
  }

  long size() {
    return triples;
  }

  /** The figures of a collection of which these triples are all. */
  Stats exactly(Count sources) {
    return stats(sources, count -> new Count(count, false));
  }

  /** The figures of a collection of which they are about this share. */
  Stats asShare(double share, Count sources) {
    return stats(sources, count -> new Count(Math.round(count / share), true));
  }

  private Stats stats(Count sources, LongFunction<Count> figure) {
    Map<String, Count> commonest = new LinkedHashMap<>();
    predicates.entrySet().stream()
        .sorted(
            Map.Entry.<String, Long>comparingByValue()
                .reversed()
                .thenComparing(Map.Entry.comparingByKey()))
        .limit(PREDICATES)
        .forEach(each -> commonest.put(each.getKey(), figure.apply(each.getValue())));
    return new Stats(figure.apply(triples), sources, commonest);
  }
}
