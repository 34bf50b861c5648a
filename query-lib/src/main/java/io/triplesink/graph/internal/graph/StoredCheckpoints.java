package io.triplesink.graph.internal.graph;

import static io.triplesink.graph.internal.toolkit.Bookkeeping.CHECKPOINTS;

import com.datastax.oss.driver.api.core.cql.Row;
import io.triplesink.graph.change.Checkpoint;
import io.triplesink.graph.change.Checkpoints;
import io.triplesink.graph.failure.Futures;
import io.triplesink.graph.internal.claim.WallClock;
import io.triplesink.graph.internal.schema.Schema;
import io.triplesink.graph.internal.toolkit.cql.Cql;
import java.util.List;
import java.util.Optional;

/**
 * The rows of {@code triplesink_checkpoints} under one name and partition.
 *
 * <p>The column {@code refused} holds the date of the record before the offset, negated unless it
 * was refused. Release 0.1.0 wrote 0 for no refusal.
 */
record StoredCheckpoints(Schema schema, String name, int partition) implements Checkpoints {
  private static final String WHERE = " WHERE topic = ? AND partition = ? AND offset ";

  @Override
  public Optional<Checkpoint> atOrBefore(long offset) {
    return read("<= ? ORDER BY offset DESC LIMIT 1", offset).stream().findFirst();
  }

  @Override
  public List<Checkpoint> after(long offset) {
    return read("> ? LIMIT " + PAGE, offset);
  }

  /** Written at the present at least, so that it wins over what was dropped. */
  @Override
  public void save(Checkpoint point) {
    String insert =
        "INSERT INTO %s (topic, partition, offset, clock, refused) VALUES (?, ?, ?, ?, ?) USING TIMESTAMP ?";
    long date = point.refused() ? point.time() : -point.time();
    long stamp = Math.max(point.clock(), WallClock.stamp());
    schema.writable();
    run(insert, name, partition, point.offset(), point.clock(), date, stamp);
  }

  @Override
  public void dropAfter(long offset) {
    run(
        "DELETE FROM %s USING TIMESTAMP ?" + WHERE + "> ?",
        WallClock.stamp(),
        name,
        partition,
        offset);
  }

  private List<Checkpoint> read(String condition, long offset) {
    if (!Futures.await(schema.recent()).has(CHECKPOINTS) && !schema.current().has(CHECKPOINTS)) {
      return List.of();
    }
    String query = "SELECT offset, clock, refused FROM %s" + WHERE + condition;
    return run(query, name, partition, offset).stream().map(StoredCheckpoints::checkpoint).toList();
  }

  private List<Row> run(String query, Object... values) {
    Cql cql = schema.keyspace().cql();
    return cql.all(
        cql.prepare(query.formatted(schema.keyspace().nameOf(CHECKPOINTS))).bind(values));
  }

  private static Checkpoint checkpoint(Row row) {
    long date = row.getLong(2);
    return new Checkpoint(row.getLong(0), row.getLong(1), Math.abs(date), date > 0);
  }
}
