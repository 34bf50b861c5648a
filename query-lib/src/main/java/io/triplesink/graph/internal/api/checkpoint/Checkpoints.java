package io.triplesink.graph.internal.api.checkpoint;

import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.datastax.oss.driver.api.core.cql.Row;
import io.triplesink.graph.internal.api.change.WallClock;
import io.triplesink.graph.internal.api.failure.Outages;
import io.triplesink.graph.internal.schema.Bookkeeping;
import io.triplesink.graph.internal.schema.Keyspace;
import java.util.List;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The checkpoints of one partition of a topic, in {@code triplesink_checkpoints}. */
public record Checkpoints(Keyspace keyspace, Runnable prepare, String topic, int partition) {
  private static final Logger LOG = LoggerFactory.getLogger(Checkpoints.class);
  private static final int PAGE = 1000;
  private static final String WHERE = " WHERE topic = ? AND partition = ? AND offset ";

  /** The partition's clock, for its records from an offset on. It waits out any outage. */
  public PartitionClock clockFrom(long first) {
    return new PartitionClock(new Rows(), first);
  }

  /**
   * The column {@code refused} holds the date of the record before the offset, negated unless it
   * was refused. Release 0.1.0 takes a negative one for no refusal, and itself writes 0.
   */
  private final class Rows implements PartitionClock.Storage {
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
          topic,
          partition,
          checkpoint.offset(),
          checkpoint.clock(),
          checkpoint.refused() ? checkpoint.time() : -checkpoint.time(),
          Math.max(checkpoint.clock(), WallClock.stamp()));
    }

    @Override
    public void dropAfter(long offset) {
      LOG.warn(
          "{}-{} has another record at offset {} than it had, so its topic was deleted and made"
              + " again. Dropping the old one's checkpoints.",
          topic,
          partition,
          offset);
      execute(
          "DELETE FROM %s USING TIMESTAMP ?" + WHERE + "> ?",
          WallClock.stamp(),
          topic,
          partition,
          offset);
    }
  }

  private void execute(String query, Object... values) {
    Outages.waitOut(() -> keyspace.cql().execute(prepared(query).bind(values)));
  }

  private List<Checkpoint> read(String condition, long offset) {
    String query = "SELECT offset, clock, refused FROM %s" + WHERE + condition;
    List<Row> rows =
        Outages.waitOut(() -> keyspace.cql().all(prepared(query).bind(topic, partition, offset)));
    return rows.stream().map(Checkpoints::checkpoint).toList();
  }

  private PreparedStatement prepared(String query) {
    prepare.run();
    return keyspace.cql().prepare(query.formatted(keyspace.names().of(Bookkeeping.CHECKPOINTS)));
  }

  private static Checkpoint checkpoint(Row row) {
    long date = row.getLong(2);
    return new Checkpoint(row.getLong(0), row.getLong(1), Math.abs(date), date > 0);
  }
}
