package io.triplesink.graph.internal.schema;

import io.triplesink.graph.internal.claim.WallClock;
import io.triplesink.graph.internal.engine.Layout;
import io.triplesink.graph.internal.toolkit.Notes;
import java.util.Collection;
import java.util.List;
import java.util.Set;

/**
 * Records in which collections a layout is known to be whole: to hold all that the other side of
 * the migration does. Only there may its word remove a triple.
 *
 * <p>Evidence is written at the stamp when its backfill or verification began. So if a writer has
 * left the layout out since then, its withdrawal wins, whichever lands first.
 */
public record Evidence(Schema schema, Migration migration) {
  /** Those of the collections in which a layout is known to be whole. */
  public Set<String> whole(Layout layout, Set<String> collections) {
    return of(layout).get(collections).keySet();
  }

  public void record(Layout layout, Collection<String> collections, long since) {
    of(layout).put(collections, Long.toString(since), since, 0);
  }

  /** Records that a verification of the whole keyspace found the layouts equal. */
  public void recordLevel(long since) {
    facts().all().delete(List.of(facts().name(Fact.OLD_BEHIND)), since);
  }

  /** Records that reads may fall back on the old layout. */
  public void recordCutover(long since) {
    facts().raise(Fact.VERIFIED_CUTOVER, since);
  }

  /** Records that inserts into some collections leave a layout out. */
  public void withdraw(Layout layout, Collection<String> collections) {
    of(layout).delete(collections, WallClock.stamp());
    if (layout.equals(migration.from())) {
      facts().record(Fact.OLD_BEHIND);
      facts().forget(Fact.VERIFIED_CUTOVER);
    }
  }

  private Notes of(Layout layout) {
    return facts().notes("whole in " + layout.name());
  }

  private Facts facts() {
    return schema.facts(migration);
  }
}
