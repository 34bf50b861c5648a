package io.triplesink.graph.internal.query.retrieve;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;

/** Puts things in order of their weights. */
final class Ranks {
  private Ranks() {}

  /** The heaviest few, the heaviest first. */
  static <T> Map<T, Double> best(Map<T, Double> weights, int limit, Comparator<T> ties) {
    Map<T, Double> best = new LinkedHashMap<>();
    weights.entrySet().stream()
        .sorted(
            Map.Entry.<T, Double>comparingByValue()
                .reversed()
                .thenComparing(Map.Entry.comparingByKey(ties)))
        .limit(limit)
        .forEach(each -> best.put(each.getKey(), each.getValue()));
    return best;
  }
}
