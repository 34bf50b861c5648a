package io.triplesink.graph.internal.toolkit;

import com.datastax.oss.driver.api.core.cql.BoundStatement;
import java.util.List;
import java.util.function.Supplier;

/**
 * One statement that changes one partition.
 *
 * @param partition the partition key's values, which are equal for equal keys in different tables
 * @param bytes the size of the cells outside the partition key, which is what Cassandra counts
 * @param statement called as the request leaves. The statements of a whole write would outlive
 *     several garbage collections, each of which copies them.
 */
public record Mutation(
    String table, List<?> partition, int bytes, Supplier<BoundStatement> statement) {
  /** What Cassandra counts for a plain cell beside its value: a stamp and an expiry. */
  static final int CELL_BYTES = 20;
}
