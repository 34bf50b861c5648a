package io.triplesink.graph.internal.api.checkpoint;

import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.datastax.oss.driver.api.core.cql.Row;
import io.triplesink.graph.internal.api.change.WallClock;
import io.triplesink.graph.internal.api.failure.Outages;
import io.triplesink.graph.internal.schema.Bookkeeping;
import io.triplesink.graph.internal.schema.Keyspace;
import java.util.List;
import java.util.Optional;

/**
 * The rows of {@code triplesink_checkpoints} under one name and partition. They last for 90 days.
 * Each method waits out any outage.
 *
 * <p>The column {@code refused} holds the date of the record before the offset, negated unless it
 * was refused. Release 0.1.0 wrote 0 for no refusal.
 */
public record Checkpoints(Keyspace keyspace, Runnable prepare, String name, int partition) {
  static final int PAGE = 1000;
  private static final String WHERE = " WHERE topic = ? AND partition = ? AND offset ";

  Optional<Checkpoint> at(long offset) {
    return read("= ?", offset).stream().findFirst();
  }

  Optional<Checkpoint> atOrBefore(long offset) {
    return read("<= ? ORDER BY offset DESC LIMIT 1", offset).stream().findFirst();
  }

  /** The next {@link #PAGE}, in order. */
  List<Checkpoint> after(long offset) {
    return read("> ? LIMIT " + PAGE, offset);
  }

  /** Written at the present at least, so that it wins over what was dropped. */
  void save(Checkpoint checkpoint) {
    execute(
        "INSERT INTO %s (topic, partition, offset, clock, refused) VALUES (?, ?, ?, ?, ?) USING TIMESTAMP ?",
        name,
        partition,
        checkpoint.offset(),
        checkpoint.clock(),
        checkpoint.refused() ? checkpoint.time() : -checkpoint.time(),
        Math.max(checkpoint.clock(), WallClock.stamp()));
  }

  void dropAfter(long offset) {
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
          return keyspace.cql().execute(prepared(query).bind(values));
        });
  }

  private List<Checkpoint> read(String condition, long offset) {
    return Outages.waitOut(
        () -> {
          prepare.run();
          return readOnce(condition, offset);
        });
  }

  /** For a reader, which creates nothing and does not wait for an outage to end. */
  List<Checkpoint> afterIfAny(long offset) {
    return keyspace.current().has(Bookkeeping.CHECKPOINTS)
        ? readOnce("> ? LIMIT " + PAGE, offset)
        : List.of();
  }

  private List<Checkpoint> readOnce(String condition, long offset) {
    String query = "SELECT offset, clock, refused FROM %s" + WHERE + condition;
    return keyspace.cql().all(prepared(query).bind(name, partition, offset)).stream()
        .map(Checkpoints::checkpoint)
        .toList();
  }

  private PreparedStatement prepared(String query) {
    return keyspace.cql().prepare(query.formatted(keyspace.names().of(Bookkeeping.CHECKPOINTS)));
  }

  private static Checkpoint checkpoint(Row row) {
    long date = row.getLong(2);
    return new Checkpoint(row.getLong(0), row.getLong(1), Math.abs(date), date > 0);
  }
}
