package io.triplesink.graph.internal.toolkit;

import com.datastax.oss.driver.api.core.cql.BoundStatement;
import java.util.List;
import java.util.function.Supplier;

/**
 * Changes to some rows of one partition of one table, which go in one request.
 *
 * @param cellBytes the size of the cells outside the partition key
 * @param statements called as the request leaves. The statements of a whole write would outlive
 *     several garbage collections, each of which copies them.
 */
public record Mutation(
    String table,
    PartitionKey partition,
    int rows,
    int cellBytes,
    Supplier<List<BoundStatement>> statements) {
  /** What Cassandra counts for a plain cell beside its value: a stamp and an expiry. */
  static final int CELL_OVERHEAD = 20;

  /** What it adds to a batch's size for each row, and for each partition of each table. */
  static final int ROW_OVERHEAD = 21;

  private static final int PARTITION_OVERHEAD = 29;

  /** Its size, as Cassandra counts that of a batch. */
  int bytes() {
    return cellBytes + rows * ROW_OVERHEAD + PARTITION_OVERHEAD;
  }
}
