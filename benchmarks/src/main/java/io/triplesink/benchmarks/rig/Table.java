package io.triplesink.benchmarks.rig;

import io.triplesink.graph.model.Lookup;
import java.util.List;

/**
 * A table of text columns, as docs/design/formats.md describes it.
 *
 * @param columns all of them, in the order of a row's values
 */
public record Table(
    String name, List<String> columns, List<String> partition, List<String> clustering) {
  private static final String TRIPLE = "collection, s, p, o";
  private static final String QUAD = "collection, d, s, p, o, otype, dtype, lang";

  public static final Table LEGACY = of("triples", TRIPLE, "collection", "s, p, o");
  public static final Table MANIFEST = of("triples_collection", TRIPLE, "collection", "s, p, o");
  static final Table BY_S = of("triples_s", TRIPLE, "collection, s", "p, o");
  static final Table BY_P = of("triples_p", TRIPLE, "collection, p", "o, s");
  static final Table BY_O = of("triples_o", TRIPLE, "collection, o", "s, p");

  public static final Table QUADS_BY_COLLECTION =
      of("quads_by_collection", QUAD, "collection", "d, s, p, o, otype, dtype, lang");
  public static final Table QUADS_BY_ENTITY =
      of(
          "quads_by_entity",
          QUAD + ", entity, role",
          "collection, entity",
          "role, p, otype, s, o, d, dtype, lang");

  /** The sharded table whose first key is this cell. */
  static Table sharded(String cell) {
    return of(
        "sharded_" + Shards.COUNT + "_" + cell,
        "collection, shard, first, second, third, source, long_cells",
        "collection, shard",
        "first, second, third, source");
  }

  /** The one of the four tables that answers a lookup. */
  public static Table serving(Lookup lookup) {
    return switch (lookup) {
      case ALL, SPO -> MANIFEST;
      case S, SP -> BY_S;
      case P, PO -> BY_P;
      case O, OS -> BY_O;
    };
  }

  private static Table of(String name, String columns, String partition, String clustering) {
    return new Table(name, names(columns), names(partition), names(clustering));
  }

  private static List<String> names(String columns) {
    return List.of(columns.split(", "));
  }
}
