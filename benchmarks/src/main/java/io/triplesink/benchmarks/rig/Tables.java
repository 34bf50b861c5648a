package io.triplesink.benchmarks.rig;

import java.util.List;

/** The tables that a run writes. */
public enum Tables {
  FOUR("four_table"),

  BOTH("dual"),
  SHARDED("auto"),
  TRUSTGRAPH2("auto");

  private final String writeMode;

  Tables(String writeMode) {
    this.writeMode = writeMode;
  }

  /** Those that hold a triple with no source. */
  public List<Table> list() {
    return switch (this) {
      case FOUR -> List.of(Table.MANIFEST, Table.BY_S, Table.BY_P, Table.BY_O);

      case BOTH -> List.of(Table.MANIFEST, Table.BY_S, Table.BY_P, Table.BY_O, Table.LEGACY);
      case SHARDED -> List.of(Table.sharded("s"), Table.sharded("p"), Table.sharded("o"));
      case TRUSTGRAPH2 -> List.of(Table.QUADS_BY_COLLECTION, Table.QUADS_BY_ENTITY);
    };
  }

  String writeMode() {
    return writeMode;
  }
}
