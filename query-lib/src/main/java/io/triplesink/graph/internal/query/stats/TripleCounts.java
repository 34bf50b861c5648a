package io.triplesink.graph.internal.query.stats;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.triplesink.graph.model.Count;
import io.triplesink.graph.model.Stats;
import io.triplesink.graph.model.Triple;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.LongFunction;

/** Counts of some triples, by predicate. */
final class TripleCounts {
  private static final int PREDICATES = 20;
  private static final int LONGEST_KEPT = 256;

  private record Counted(String predicate, long count) {}

  /** A long predicate is counted under its digest, and only the commonest are kept as text. */
  private final Map<Object, Long> counts = new HashMap<>();

  private final NavigableSet<Counted> commonest =
      new TreeSet<>(
          Comparator.comparingLong(Counted::count).reversed().thenComparing(Counted::predicate));
  private long triples;

  void add(Triple triple) {
    String p = triple.p();
    Object key = p.length() <= LONGEST_KEPT ? p : UUID.nameUUIDFromBytes(p.getBytes(UTF_8));
    long count = counts.merge(key, 1L, Long::sum);
    commonest.remove(new Counted(p, count - 1));
    commonest.add(new Counted(p, count));
    if (commonest.size() > PREDICATES) {
      commonest.pollLast();
    }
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
    Map<String, Count> figures = new LinkedHashMap<>();
    commonest.forEach(each -> figures.put(each.predicate(), figure.apply(each.count())));
    return new Stats(figure.apply(triples), sources, figures);
  }
}
