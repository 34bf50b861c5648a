package io.triplesink.graph.internal.api.migrate;

import io.triplesink.graph.internal.api.failure.Futures;
import io.triplesink.graph.internal.api.text.Printable;
import io.triplesink.graph.internal.delete.Deleter;
import io.triplesink.graph.internal.layout.Layout;
import io.triplesink.graph.internal.layout.Layouts;
import io.triplesink.graph.internal.layout.SourcedLayout;
import io.triplesink.graph.internal.read.ClaimReader;
import io.triplesink.graph.internal.read.CollectionList;
import io.triplesink.graph.internal.read.Reader;
import io.triplesink.graph.internal.schema.Fact;
import io.triplesink.graph.internal.schema.Formats;
import io.triplesink.graph.internal.schema.Keyspace;
import io.triplesink.graph.internal.schema.KeyspaceState;
import io.triplesink.graph.internal.schema.Migration;
import io.triplesink.graph.internal.schema.Phase;
import io.triplesink.graph.internal.table.Table;
import io.triplesink.graph.internal.verify.Verifier;
import io.triplesink.graph.internal.write.PresentClock;
import io.triplesink.graph.model.GraphException;
import io.triplesink.graph.model.GraphListener;
import io.triplesink.graph.model.Lookup;
import io.triplesink.graph.model.Repair;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Begins a migration to any layout, and gives one up. Each can be run again after a crash. */
record LayoutChange(Keyspace keyspace, GraphListener listener) {
  /** How far, in units of the state's age, a writer's clock may be ahead of this one. */
  private static final int CLOCK_MARGIN = 15;

  void start(Layout to) {
    KeyspaceState found = keyspace.current();
    for (Origin origin : Origin.in(found, null)) {
      if (origin.older() != null && !found.migration().isBackfilled()) {
        throw new GraphException(
            "keyspace %s has %s, which only a backfill into the four tables can read. First run: triplesink migrate backfill (or, if they are abandoned, drop them)"
                .formatted(keyspace.name(), origin.description()));
      }
    }
    keyspace.writable();
    KeyspaceState state = keyspace.current();
    if (!state.isDual() || !state.migration().to().equals(to)) {
      Layout from = origin(state, to);
      new Drops(keyspace).checkNone(to);
      checkNoSourceIsLost(from, to);
      for (Table table : to.tables()) {
        if (state.has(table) && Futures.await(keyspace.holdsRows(table))) {
          throw new GraphException(
              "table %s.%s is not in use, but holds rows. Drop it first."
                  .formatted(keyspace.name(), table.name()));
        }
      }
      keyspace.create(to);
      new Formats(keyspace).begin(state, new Layouts(from, to), Phase.MIGRATING);
    }
    // Until this is recorded, writers take every change to be late.
    Migration begun = keyspace.current().migration();
    if (!begun.isFormatOne() && !begun.has(Fact.LATE_UNTIL)) {
      long margin =
          TimeUnit.MICROSECONDS.convert(keyspace.waits().stateAge().multipliedBy(CLOCK_MARGIN));
      keyspace
          .stateTable(begun)
          .record(Fact.LATE_UNTIL, new PresentClock(keyspace).highest() + margin);
    }
  }

  /** Ends the writes to the new layout, which is then to be dropped. */
  void abandon() {
    KeyspaceState state = keyspace.current();
    Migration migration = state.migration();
    if (migration.has(Fact.ABANDONED) && migration.has(Fact.DROP_PENDING)) {
      return;
    }
    state.requireKeyspace();
    if (!state.isDual()) {
      throw new GraphException("cannot abandon: keyspace " + keyspace.name() + " is not migrating");
    }
    if (migration.isFormatOne()) {
      throw new GraphException(
          "cannot abandon the move from %s to %s, since every writer would begin it again. To stay where you are, run no cutover, or: triplesink migrate rollback"
              .formatted(migration.from(), migration.to()));
    }
    checkOldIsWhole(migration, "abandon");
    new Formats(keyspace)
        .begin(
            state,
            new Layouts(migration.to(), migration.from()),
            Phase.FINISHED,
            Fact.ABANDONED,
            Fact.DROP_PENDING);
  }

  /**
   * The layout to copy. Every legacy table is taken to be moving to the four tables, until this.
   */
  private Layout origin(KeyspaceState state, Layout to) {
    Migration migration = state.migration();
    if (state.manifestMissing()
        || migration.has(Fact.DROP_PENDING)
        || (state.isDual() && (!migration.isFormatOne() || migration.phase() == Phase.CUT_OVER))) {
      throw new GraphException(
          "keyspace %s has not ended its move to %s. See: triplesink migrate status"
              .formatted(keyspace.name(), migration.to()));
    }
    if (state.isDual()) {
      checkOldIsWhole(migration, "start another migration");
      return migration.from();
    }
    if (migration.to().equals(to)) {
      throw new GraphException("keyspace %s already has %s".formatted(keyspace.name(), to));
    }
    return migration.to();
  }

  private void checkNoSourceIsLost(Layout from, Layout to) {
    if (from instanceof SourcedLayout && !(to instanceof SourcedLayout)) {
      ClaimReader claims = new ClaimReader(keyspace, new Reader(keyspace, listener));
      for (String collection : CollectionList.in(keyspace, from, from.serving(Lookup.ALL))) {
        List<String> sources = claims.sources(collection, 1, null).sources();
        if (!sources.isEmpty()) {
          throw new GraphException(
              "nothing was changed: collection %s has sources, such as %s, and none is kept in %s"
                  .formatted(Printable.quoted(collection), Printable.quoted(sources.get(0)), to));
        }
      }
    }
  }

  private void checkOldIsWhole(Migration migration, String step) {
    if (migration.phase() != Phase.MIGRATING) {
      throw new GraphException(
          "cannot %s: reads go to %s. First run: triplesink migrate rollback"
              .formatted(step, migration.to()));
    }
    new Deleter(keyspace, listener).finishUnfinished(collection -> true);
    if (migration.oldMayLackTriples() || othersAddedToNew(migration)) {
      throw new GraphException(
          "cannot %s: some triples may be only in %s. First run: triplesink verify --repair"
              .formatted(step, migration.to()));
    }
  }

  /**
   * Other programs may write the new layout alone: in format 1 at any time, and otherwise from a
   * cutover on, which follows a verification.
   */
  private boolean othersAddedToNew(Migration migration) {
    boolean exposed =
        migration.isFormatOne()
            || (migration.to().mayHaveOtherWriters() && migration.has(Fact.VERIFICATION));
    Verifier verifier = new Verifier(keyspace, listener);
    return exposed
        && verifier.lossesOf(null, Repair.TRUST_MANIFEST, migration.from().name(), rows -> {}) > 0;
  }
}
