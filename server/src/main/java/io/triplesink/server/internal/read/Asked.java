package io.triplesink.server.internal.read;

import io.triplesink.graph.model.TriplePattern;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A pattern in a graph.
 *
 * @param graph its {@linkplain Lookups#name name}
 */
record Asked(List<String> graph, TriplePattern cells) {
  private static final int OVERHEAD = 200;

  /** Roughly the bytes that it holds. */
  int weight() {
    int weight = OVERHEAD + length(cells.s()) + length(cells.p()) + length(cells.o());
    for (String part : graph) {
      weight += part.length();
    }
    return weight;
  }

  private static int length(@Nullable String cell) {
    return cell == null ? 0 : cell.length();
  }
}
