package io.triplesink.graph.internal.store;

import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import io.triplesink.graph.internal.claim.WallClock;
import io.triplesink.graph.internal.cql.Cql;
import io.triplesink.graph.internal.keyspace.Bookkeeping;
import io.triplesink.graph.internal.keyspace.Keyspace;
import io.triplesink.graph.internal.schema.Schema;
import io.triplesink.graph.internal.write.Mutation;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Stamps for a caller that has no log, whose change must win over all that is stored. That is the
 * wall clock, unless a producer's clock has put a collection's stamps ahead of it.
 */
public final class PresentClock {
  private static final String SCOPE = "removed ahead";
  private static final Duration MARGIN = Duration.ofDays(1);

  private final Schema schema;
  private final Keyspace keyspace;
  private final String state;

  /** Each select of a collection's stamp, with what narrows it to some collections. */
  private final Map<String, String> selects;

  public PresentClock(Schema schema) {
    this.schema = schema;
    this.keyspace = schema.keyspace();
    this.state = keyspace.names().of(Bookkeeping.STATE);
    this.selects =
        Map.of(
            "SELECT collection, raised FROM " + keyspace.names().of(Bookkeeping.FENCES),
                " WHERE collection IN ?",
            "SELECT collection, WRITETIME(created_at) FROM "
                    + keyspace.names().of(Bookkeeping.METADATA),
                " WHERE collection IN ?",
            "SELECT name, WRITETIME(value) FROM " + state + " WHERE scope = '" + SCOPE + "'",
                " AND name IN ?");
  }

  /** A stamp at or above all that the keyspace holds. */
  public long highest() {
    Cql cql = keyspace.cql();
    return selects.keySet().stream()
        .flatMap(select -> cql.all(cql.statement(select)).stream())
        .mapToLong(row -> row.getLong(1))
        .reduce(WallClock.stamp(), Math::max);
  }

  /**
   * The highest stamp of a deletion, an insert or an early removal in each collection that has one.
   */
  public Map<String, Long> highest(Set<String> collections) {
    schema.writable();
    Map<String, Long> highest = new HashMap<>();
    keyspace
        .cql()
        .rowsIn(
            selects.entrySet().stream().map(e -> e.getKey() + e.getValue()).toList(), collections)
        .forEach(row -> highest.merge(Cql.text(row, 0), row.getLong(1), Math::max));
    return highest;
  }

  /**
   * A stamp above all that a collection holds. One that is ahead is recorded at once, or the next
   * caller would get it too, and two replacements with one stamp leave their union.
   */
  public long stamp(String collection) {
    long stamp = WallClock.stampAbove(highest(Set.of(collection)), collection);
    keyspace.send(marks(Map.of(collection, stamp)));
    return stamp;
  }

  /** An insert leaves its stamp on its collection's listing. These keep those of early removals. */
  public List<Mutation> marks(Map<String, Long> removedAt) {
    long now = WallClock.stamp();
    return removedAt.entrySet().stream()
        .filter(removal -> removal.getValue() > now)
        .map(removal -> mark(removal.getKey(), removal.getValue(), now))
        .toList();
  }

  private Mutation mark(String collection, long stamp, long now) {
    String query =
        "INSERT INTO %s (scope, name, value) VALUES (?, ?, '') USING TIMESTAMP ? AND TTL ?";
    PreparedStatement insert = keyspace.cql().prepare(query.formatted(state));
    long needed = MARGIN.plus(stamp - now, ChronoUnit.MICROS).toSeconds();
    int seconds = (int) Math.min(needed, MARGIN.multipliedBy(365).toSeconds());
    return new Mutation(
        Bookkeeping.STATE.name(),
        List.of(SCOPE),
        collection.length(),
        () -> insert.bind(SCOPE, collection, stamp, seconds));
  }
}
