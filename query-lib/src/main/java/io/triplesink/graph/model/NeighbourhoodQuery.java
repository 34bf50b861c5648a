package io.triplesink.graph.model;

import java.util.List;

/**
 * Where a neighbourhood starts and how far it goes.
 *
 * <pre>{@code
 * NeighbourhoodQuery.around(List.of("otter")).withDepth(2).withLabels()
 * }</pre>
 *
 * @param seeds the cells to start from; earlier ones are served first
 * @param depth the hops to make: 1 gives the triples that hold a seed
 * @param perEntity the most triples for one entity in each of its three positions. Where it has
 *     more, its predicates share that room.
 * @param limit the most triples in all
 * @param labelPredicates the predicates whose object is a label, the preferred first; none for no
 *     labels
 */
public record NeighbourhoodQuery(
    List<String> seeds, int depth, int perEntity, int limit, List<String> labelPredicates) {
  private static final String RDFS_LABEL = "http://www.w3.org/2000/01/rdf-schema#label";

  /** Copies the lists, and refuses a number below 1. */
  public NeighbourhoodQuery {
    seeds = List.copyOf(seeds);
    labelPredicates = List.copyOf(labelPredicates);
    checkPositive("depth", depth);
    checkPositive("perEntity", perEntity);
    checkPositive("limit", limit);
  }

  /** One hop, 30 triples for each entity and position, 1,000 in all, and no labels. */
  public static NeighbourhoodQuery around(List<String> seeds) {
    return new NeighbourhoodQuery(seeds, 1, 30, 1000, List.of());
  }

  /** A copy that makes this many hops. */
  public NeighbourhoodQuery withDepth(int depth) {
    return new NeighbourhoodQuery(seeds, depth, perEntity, limit, labelPredicates);
  }

  /** A copy with this limit for each entity and position. */
  public NeighbourhoodQuery withPerEntity(int perEntity) {
    return new NeighbourhoodQuery(seeds, depth, perEntity, limit, labelPredicates);
  }

  /** A copy with this limit in all. */
  public NeighbourhoodQuery withLimit(int limit) {
    return new NeighbourhoodQuery(seeds, depth, perEntity, limit, labelPredicates);
  }

  /** A copy that also finds each cell's {@code rdfs:label}. */
  public NeighbourhoodQuery withLabels() {
    return withLabels(List.of(RDFS_LABEL));
  }

  /** A copy that also finds each cell's label, under the first of these predicates that it has. */
  public NeighbourhoodQuery withLabels(List<String> labelPredicates) {
    return new NeighbourhoodQuery(seeds, depth, perEntity, limit, labelPredicates);
  }

  static void checkPositive(String name, int value) {
    if (value < 1) {
      throw new IllegalArgumentException(name + " is " + value + ": expected 1 or more");
    }
  }
}
