package io.triplesink.graph.internal.engine.sharded;

import io.triplesink.graph.internal.toolkit.rows.LongCells;
import io.triplesink.graph.internal.toolkit.rows.Plan;
import io.triplesink.graph.internal.toolkit.rows.TableRow;
import java.util.List;

/**
 * Where a row of the sharded layout goes from home once its first key is hot, or its first two.
 *
 * @param pair whether it is for the first two
 */
record Overflow(ShardedLayout layout, TableRow home, boolean pair) {
  /** A row has a place for its first key, and one for its first two. */
  static final int LEVELS = 2;

  private static final int LARGEST_CROWD = 4096;

  /** Tells a crowded prefix from all others, in any table. */
  record Prefix(String table, String collection, String first, String second) {
    int length() {
      return collection.length() + first.length() + second.length();
    }
  }

  Prefix prefix() {
    return new Prefix(home.table().name(), home.text(0), home.text(2), second());
  }

  /** The row that sends readers on. Its key is the crowded prefix, and then empty text. */
  TableRow marker() {
    return new TableRow(
        home.table(), List.of(home.text(0), crowded(), home.text(2), second(), "", "", ""));
  }

  /** The row, in this place. */
  TableRow row() {
    return ShardedLayout.moved(home, layout.shifted(crowded(), home.text(pair ? 4 : 3)));
  }

  /**
   * The rows of the prefix beside the marker, which is the first of them. For a short row, only the
   * short ones, since those can be read many at a time.
   */
  Plan crowd() {
    Plan all = Plan.of(ShardedLayout.select(marker(), pair ? 4 : 3));
    return LongCells.SHORT.has(home.text("long_cells"))
        ? all.narrowed("long_cells", LongCells.SHORT)
        : all;
  }

  /** The keys of the prefix's triples, each once however many assert it. */
  Plan triples() {
    return layout
        .plans()
        .under(
            ShardedLayout.select(home, 3),
            pair ? List.of(second()) : List.of(),
            ShardedMarkers.Grain.TRIPLE_KEYS);
  }

  /** How many rows make a crowd. A prefix is worth spreading once it has several for each shard. */
  int limit() {
    return limit(layout.shards());
  }

  static int limit(int shards) {
    return Math.min(
        LARGEST_CROWD, shards * (Integer.SIZE - 1 - Integer.numberOfLeadingZeros(shards)));
  }

  private String second() {
    return pair ? home.text(3) : "";
  }

  /** The shard that the row would otherwise go to. */
  private String crowded() {
    return pair ? layout.shifted(home.text(1), second()) : home.text(1);
  }
}
