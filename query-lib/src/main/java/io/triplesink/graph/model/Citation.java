package io.triplesink.graph.model;

import java.util.List;
import java.util.Map;

/**
 * A triple, and who asserts it.
 *
 * @param triple the triple
 * @param sources its named sources, which may be none
 * @param truncated whether it has more than these
 */
public record Citation(Triple triple, List<String> sources, boolean truncated) {
  /** Copies the list. */
  public Citation {
    sources = List.copyOf(sources);
  }

  /** One for each triple, in their order, with up to {@code limit} sources. */
  public static List<Citation> of(List<Triple> triples, Sources sources, int limit) {
    NeighbourhoodQuery.checkPositive("limit", limit);
    // One source beyond the limit shows whether there are more.
    Map<Triple, List<String>> found =
        sources.of(triples, Math.min(limit, Integer.MAX_VALUE - 1) + 1);
    return triples.stream()
        .map(
            triple -> {
              List<String> all = found.getOrDefault(triple, List.of());
              return new Citation(triple, all.stream().limit(limit).toList(), all.size() > limit);
            })
        .toList();
  }
}
