package io.triplesink.graph.internal.fence;

import io.triplesink.graph.internal.cql.Cql;
import io.triplesink.graph.internal.keyspace.Bookkeeping;
import io.triplesink.graph.internal.keyspace.Keyspace;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * Shows other programs that a long deletion or retraction is still running. It is for one thread.
 */
public final class Heartbeat {
  private static final Duration INTERVAL = Duration.ofSeconds(2);
  private static final int LASTS_SECONDS = 8;
  private static final String SCOPE = "removing";

  private final Cql cql;
  private final String table;
  private long last = System.nanoTime();

  public Heartbeat(Keyspace keyspace) {
    this.cql = keyspace.cql();
    this.table = keyspace.names().of(Bookkeeping.STATE);
  }

  /** Tells of progress in some collections, unless it has just done so. */
  public void beat(Set<String> collections) {
    if (System.nanoTime() - last > INTERVAL.toNanos()) {
      last = System.nanoTime();
      String insert =
          "INSERT INTO %s (scope, name, value) VALUES (?, ?, '') USING TTL %s"
              .formatted(table, LASTS_SECONDS);
      cql.forEach(collections, collection -> cql.send(cql.statement(insert, SCOPE, collection)));
    }
  }

  /** Those of some collections that have had no beat in the last seconds. */
  public Set<String> silent(Set<String> collections) {
    Set<String> silent = new TreeSet<>(collections);
    String select = "SELECT name FROM %s WHERE scope = '%s' AND name IN ?".formatted(table, SCOPE);
    if (!silent.isEmpty()) {
      cql.rowsIn(List.of(select), collections).forEach(row -> silent.remove(Cql.text(row, 0)));
    }
    return silent;
  }
}
