package io.triplesink.graph.internal.toolkit;

import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The values of a partition key, of which no table has more than two. Equal keys in different
 * tables are one partition to Cassandra.
 */
public record PartitionKey(Object first, @Nullable Object second) {
  /** The key that some of a row's values make. */
  static PartitionKey of(List<Object> row, int[] columns) {
    if (columns.length > 2) {
      throw new IllegalStateException("a partition key has " + columns.length + " columns");
    }
    return new PartitionKey(row.get(columns[0]), columns.length == 1 ? null : row.get(columns[1]));
  }

  ByteBuffer[] encoded() {
    ByteBuffer one = ByteBuffer.wrap(RowBinder.encode(first));
    return second == null
        ? new ByteBuffer[] {one}
        : new ByteBuffer[] {one, ByteBuffer.wrap(RowBinder.encode(second))};
  }
}
