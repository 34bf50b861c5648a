package io.triplesink.graph.internal.claim;

import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/** Things with their stamps, as maps. Of two stamps for one thing, the higher counts. */
public final class Stamps {
  private Stamps() {}

  /** Those of some things that have a stamp above 0. */
  public static <K> Map<K, Long> of(Collection<K> things, ToLongFunction<K> stamp) {
    Map<K, Long> stamps = new LinkedHashMap<>();
    things.forEach(thing -> stamps.put(thing, stamp.applyAsLong(thing)));
    stamps.values().removeIf(each -> each == 0);
    return stamps;
  }

  public static <K> Map<K, Long> where(Map<K, Long> stamps, BiPredicate<K, Long> kept) {
    Map<K, Long> chosen = new LinkedHashMap<>();
    stamps.forEach(
        (thing, stamp) -> {
          if (kept.test(thing, stamp)) {
            chosen.put(thing, stamp);
          }
        });
    return chosen;
  }

  /** The highest in each group of the things. */
  public static <K, G> Map<G, Long> highest(Map<K, Long> stamps, Function<K, G> group) {
    Map<G, Long> highest = new HashMap<>();
    stamps.forEach((key, stamp) -> highest.merge(group.apply(key), stamp, Math::max));
    return highest;
  }

  public static <K> Map<K, Long> both(Map<K, Long> some, Map<K, Long> others) {
    Map<K, Long> both = new HashMap<>(some);
    others.forEach((thing, stamp) -> both.merge(thing, stamp, Math::max));
    return both;
  }
}
