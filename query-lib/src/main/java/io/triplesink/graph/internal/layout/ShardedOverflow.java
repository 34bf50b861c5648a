package io.triplesink.graph.internal.layout;

import io.triplesink.graph.internal.table.Select;
import io.triplesink.graph.internal.table.TableRow;
import java.util.List;

/**
 * Where a row of the sharded layout goes from home once its first key is hot, or its first two.
 *
 * @param pair whether it is for the first two
 */
record ShardedOverflow(Sharded layout, TableRow home, boolean pair) implements Overflow {
  private static final int LARGEST_CROWD = 4096;

  @Override
  public List<String> prefix() {
    return List.of(home.table().name(), home.text(0), home.text(2), second());
  }

  @Override
  public TableRow marker() {
    return new TableRow(
        home.table(), List.of(home.text(0), crowded(), home.text(2), second(), "", "", ""));
  }

  @Override
  public TableRow row() {
    return Sharded.moved(home, layout.shifted(crowded(), home.text(pair ? 4 : 3)));
  }

  @Override
  public Select crowd() {
    return Sharded.select(marker(), pair ? 4 : 3);
  }

  @Override
  public Plan triples() {
    return layout.under(
        Sharded.select(home, 3),
        pair ? List.of(second()) : List.of(),
        ShardedMarkers.Grain.TRIPLE_KEYS);
  }

  /** A prefix is worth spreading once it has several rows for each shard. */
  @Override
  public int limit() {
    int shards = layout.shards();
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
