package io.triplesink.graph.internal.store;

import com.datastax.oss.driver.api.core.cql.Row;
import io.triplesink.graph.internal.claim.Stamps;
import io.triplesink.graph.internal.claim.WallClock;
import io.triplesink.graph.internal.schema.Schema;
import io.triplesink.graph.internal.toolkit.Bookkeeping;
import io.triplesink.graph.internal.toolkit.Keyspace;
import io.triplesink.graph.internal.toolkit.Notes;
import io.triplesink.graph.internal.toolkit.cql.Cql;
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

  /** Each select of a collection's stamp, with what narrows it to some collections. */
  private final Map<String, String> selects;

  public PresentClock(Schema schema) {
    this.schema = schema;
    this.keyspace = schema.keyspace();
    String state = keyspace.nameOf(Bookkeeping.STATE);
    this.selects =
        Map.of(
            "SELECT collection, raised FROM " + keyspace.nameOf(Bookkeeping.FENCES),
                " WHERE collection IN ?",
            "SELECT collection, WRITETIME(created_at) FROM "
                    + keyspace.nameOf(Bookkeeping.METADATA),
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
    List<String> queries = selects.entrySet().stream().map(e -> e.getKey() + e.getValue()).toList();
    for (Row row : keyspace.cql().rowsIn(queries, collections)) {
      highest.merge(Cql.text(row, 0), row.getLong(1), Math::max);
    }
    return highest;
  }

  /** Whether a change at the present would lose to one that a collection has had. */
  public boolean isAhead(String collection) {
    return highest(Set.of(collection)).getOrDefault(collection, 0L) >= WallClock.stamp();
  }

  /**
   * A stamp above all that a collection holds. One that is ahead is recorded at once, or the next
   * caller would get it too, and two replacements with one stamp leave their union.
   */
  public long stamp(String collection) {
    long stamp = WallClock.stampAbove(highest(Set.of(collection)), collection);
    mark(Map.of(collection, stamp));
    return stamp;
  }

  /** An insert leaves its stamp on its collection's listing. This keeps those of early removals. */
  public void mark(Map<String, Long> removedAt) {
    long now = WallClock.stamp();
    for (Map.Entry<String, Long> early :
        Stamps.where(removedAt, (name, at) -> at > now).entrySet()) {
      long needed = MARGIN.plus(early.getValue() - now, ChronoUnit.MICROS).toSeconds();
      int seconds = (int) Math.min(needed, MARGIN.multipliedBy(365).toSeconds());
      new Notes(keyspace, SCOPE).put(List.of(early.getKey()), "", early.getValue(), seconds);
    }
  }
}
