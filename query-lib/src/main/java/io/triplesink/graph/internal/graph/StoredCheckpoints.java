package io.triplesink.graph.internal.graph;

import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.datastax.oss.driver.api.core.cql.Row;
import io.triplesink.graph.change.Checkpoint;
import io.triplesink.graph.change.Checkpoints;
import io.triplesink.graph.failure.Outages;
import io.triplesink.graph.internal.claim.WallClock;
import io.triplesink.graph.internal.keyspace.Bookkeeping;
import io.triplesink.graph.internal.schema.Schema;
import java.util.List;
import java.util.Optional;

/**
 * The rows of {@code triplesink_checkpoints} under one name and partition.
 *
 * <p>The column {@code refused} holds the date of the record before the offset, negated unless it
 * was refused. Release 0.1.0 wrote 0 for no refusal.
 */
record StoredCheckpoints(Schema schema, Runnable prepare, String name, int partition)
    implements Checkpoints {
  private static final String WHERE = " WHERE topic = ? AND partition = ? AND offset ";

  @Override
  public Optional<Checkpoint> at(long offset) {
    return read("= ?", offset).stream().findFirst();
  }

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
  public void save(Checkpoint checkpoint) {
    execute(
        "INSERT INTO %s (topic, partition, offset, clock, refused) VALUES (?, ?, ?, ?, ?) USING TIMESTAMP ?",
        name,
        partition,
        checkpoint.offset(),
        checkpoint.clock(),
        checkpoint.refused() ? checkpoint.time() : -checkpoint.time(),
        Math.max(checkpoint.clock(), WallClock.stamp()));
  }

  @Override
  public void dropAfter(long offset) {
    execute(
        "DELETE FROM %s USING TIMESTAMP ?" + WHERE + "> ?",
        WallClock.stamp(),
        name,
        partition,
        offset);
  }

  private void execute(String query, Object... values) {
    Outages.waitOut(
        () -> {
          prepare.run();
          return schema.keyspace().cql().execute(prepared(query).bind(values));
        });
  }

  private List<Checkpoint> read(String condition, long offset) {
    return Outages.waitOut(
        () -> {
          prepare.run();
          return readOnce(condition, offset);
        });
  }

  @Override
  public List<Checkpoint> afterIfAny(long offset) {
    return schema.current().has(Bookkeeping.CHECKPOINTS)
        ? readOnce("> ? LIMIT " + PAGE, offset)
        : List.of();
  }

  private List<Checkpoint> readOnce(String condition, long offset) {
    String query = "SELECT offset, clock, refused FROM %s" + WHERE + condition;
    return schema.keyspace().cql().all(prepared(query).bind(name, partition, offset)).stream()
        .map(StoredCheckpoints::checkpoint)
        .toList();
  }

  private PreparedStatement prepared(String query) {
    return schema
        .keyspace()
        .cql()
        .prepare(query.formatted(schema.keyspace().names().of(Bookkeeping.CHECKPOINTS)));
  }

  private static Checkpoint checkpoint(Row row) {
    long date = row.getLong(2);
    return new Checkpoint(row.getLong(0), row.getLong(1), Math.abs(date), date > 0);
  }
}
