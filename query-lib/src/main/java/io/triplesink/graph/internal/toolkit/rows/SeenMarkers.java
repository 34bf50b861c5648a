package io.triplesink.graph.internal.toolkit.rows;

import com.github.benmanes.caffeine.cache.Cache;
import io.triplesink.graph.internal.claim.Caches;
import java.util.List;

/**
 * The markers that lookups have met. It only lets a read start sooner, so one that has gone does no
 * harm.
 */
public final class SeenMarkers {
  private record Marker(String table, List<Object> values) {
    int length() {
      return values.stream().mapToInt(value -> value.toString().length()).sum();
    }
  }

  private final Cache<Marker, Boolean> seen = Caches.ofMebibytes(4, Marker::length).build();

  void add(TableRow marker) {
    seen.put(new Marker(marker.table().name(), marker.values()), true);
  }

  boolean has(TableRow marker) {
    return seen.getIfPresent(new Marker(marker.table().name(), marker.values())) != null;
  }
}
