package io.triplesink.graph.internal.toolkit.cql;

import java.util.List;
import java.util.stream.IntStream;

/** Cuts a list into pieces. */
public final class Chunks {
  private Chunks() {}

  public static <T> List<List<T>> of(List<T> items, int size) {
    return IntStream.iterate(0, from -> from < items.size(), from -> from + size)
        .mapToObj(from -> items.subList(from, Math.min(from + size, items.size())))
        .toList();
  }
}
