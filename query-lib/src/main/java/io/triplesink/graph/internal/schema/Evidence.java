package io.triplesink.graph.internal.schema;

import static java.util.stream.Collectors.toSet;

import com.datastax.oss.driver.api.core.cql.AsyncResultSet;
import io.triplesink.graph.failure.Futures;
import io.triplesink.graph.internal.claim.WallClock;
import io.triplesink.graph.internal.cql.Cql;
import io.triplesink.graph.internal.engine.Layout;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/**
 * Records in which collections a layout is known to be whole: to hold all that the other side of
 * the migration does. Only there may its word remove a triple.
 *
 * <p>Evidence is written at the stamp when its backfill or verification began. So if a writer has
 * left the layout out since then, its withdrawal wins, whichever lands first.
 */
public final class Evidence {
  private final Cql cql;
  private final Migration migration;
  private final StateTable facts;

  public Evidence(Schema schema, Migration migration) {
    this.cql = schema.keyspace().cql();

    this.migration = migration;
    this.facts = schema.stateTable(migration);
  }

  /** Those of the collections in which a layout is known to be whole. */
  public Set<String> whole(Layout layout, Set<String> collections) {
    String select =
        "SELECT name FROM %s WHERE scope = '%s' AND name IN ?"
            .formatted(facts.table(), facts.scoped(scope(layout)));
    return cql.rowsIn(List.of(select), collections).stream()
        .map(row -> Cql.text(row, 0))
        .collect(toSet());
  }

  public void record(Layout layout, Collection<String> collections, long since) {
    cql.forEach(collections, collection -> put(facts.scoped(scope(layout)), collection, since));
  }

  /** Records that a verification of the whole keyspace found the layouts equal. */
  public void recordLevel(long since) {
    Futures.await(delete(StateTable.FACTS, facts.name(Fact.OLD_BEHIND), since));
  }

  /** Records that reads may fall back on the old layout. */
  public void recordCutover(long since) {
    Futures.await(put(StateTable.FACTS, facts.name(Fact.VERIFIED_CUTOVER), since));
  }

  /** Records that inserts into some collections leave a layout out. */
  public void withdraw(Layout layout, Collection<String> collections) {
    long now = WallClock.stamp();
    cql.forEach(collections, collection -> delete(facts.scoped(scope(layout)), collection, now));
    if (layout.equals(migration.from())) {
      Futures.await(put(StateTable.FACTS, facts.name(Fact.OLD_BEHIND), now));
      Futures.await(delete(StateTable.FACTS, facts.name(Fact.VERIFIED_CUTOVER), now));
    }
  }

  private CompletableFuture<AsyncResultSet> put(String scope, String name, long stamp) {
    String time = Instant.EPOCH.plus(stamp, ChronoUnit.MICROS).toString();
    return cql.send(cql.statement(facts.insert() + " USING TIMESTAMP ?", scope, name, time, stamp));
  }

  private CompletableFuture<AsyncResultSet> delete(String scope, String name, long stamp) {
    String delete =
        "DELETE FROM " + facts.table() + " USING TIMESTAMP ? WHERE scope = ? AND name = ?";
    return cql.send(cql.statement(delete, stamp, scope, name));
  }

  private static String scope(Layout layout) {
    return "whole in " + layout.name();
  }
}
