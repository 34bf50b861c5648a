package io.triplesink.graph.internal.migrate;

import static io.triplesink.graph.failure.Failures.refusal;

import io.triplesink.graph.internal.engine.Layout;
import io.triplesink.graph.internal.engine.SourcedLayout;
import io.triplesink.graph.internal.query.CollectionList;
import io.triplesink.graph.internal.schema.Fact;
import io.triplesink.graph.internal.schema.KeyspaceState;
import io.triplesink.graph.internal.schema.Migration;
import io.triplesink.graph.internal.schema.Migrations;
import io.triplesink.graph.internal.schema.Phase;
import io.triplesink.graph.internal.schema.Schema;
import io.triplesink.graph.internal.schema.Stage;
import io.triplesink.graph.internal.store.Remover;
import io.triplesink.graph.internal.toolkit.rows.Table;
import io.triplesink.graph.internal.verify.Verifier;
import io.triplesink.graph.model.GraphException;
import io.triplesink.graph.model.Repair;
import io.triplesink.graph.model.Sources;
import io.triplesink.graph.text.Printable;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/** Begins a migration to any layout, and gives one up. Each can be run again after a crash. */
record LayoutChange(Schema schema, Remover remover) {
  /** How far, in units of the state's age, a writer's clock may be ahead of this one. */
  private static final int CLOCK_MARGIN = 15;

  void start(Layout to, Function<String, Sources> sourcesOf) {
    KeyspaceState found = schema.current();
    for (Origin origin : Origin.in(schema.keyspace(), found, null)) {
      if (origin instanceof Origin.Older && !found.migration().isBackfilled()) {
        throw refusal(
            "keyspace %s has %s, which only a backfill into the four tables can read. First run: triplesink migrate backfill (or, if they are abandoned, drop them)",
            schema.name(), origin.description());
      }
    }
    schema.writable();
    KeyspaceState state = schema.current();
    if (!(state.stage() instanceof Stage.Moving) || !state.migration().to().equals(to)) {
      Layout from = origin(state, to);
      new Drops(schema).checkNone(to);
      checkNoSourceIsLost(from, to, sourcesOf);
      for (Table table : to.tables()) {
        if (schema.holdsRows(state, table)) {
          throw refusal(
              "table %s.%s is not in use, but holds rows. Drop it first.",
              schema.name(), table.name());
        }
      }
      schema.create(Layout.tablesToCreate(List.of(to)), to.schemaFile());
      new Migrations(schema).begin(state, from, to, Phase.MIGRATING);
    }
    // Until this is recorded, writers take every change to be late.
    Migration begun = schema.current().migration();
    if (!begun.isImplied() && !begun.has(Fact.LATE_UNTIL)) {
      long margin =
          TimeUnit.MICROSECONDS.convert(schema.waits().stateAge().multipliedBy(CLOCK_MARGIN));
      schema.facts(begun).record(Fact.LATE_UNTIL, remover.writer().clock().highest() + margin);
    }
  }

  /** Ends the writes to the new layout, which is then to be dropped. */
  void abandon() {
    KeyspaceState state = schema.current();
    Migration migration = state.migration();
    if (migration.has(Fact.ABANDONED) && migration.has(Fact.DROP_PENDING)) {
      return;
    }
    state.requireKeyspace();
    if (!(state.stage() instanceof Stage.Moving)) {
      throw new GraphException("cannot abandon: keyspace " + schema.name() + " is not migrating");
    }
    if (migration.phase() == Phase.MIGRATING) {
      // Any that were dropped by hand, so that the checks can run. No lookup goes to them.
      schema.create(Layout.tablesToCreate(List.of(migration.to())), migration.to().schemaFile());
    }
    schema.writable();
    checkOldIsWhole(migration, "abandon");
    Fact[] facts = {Fact.ABANDONED, Fact.DROP_PENDING};
    new Migrations(schema).begin(state, migration.to(), migration.from(), Phase.FINISHED, facts);
  }

  /**
   * The layout to copy. Every legacy table is taken to be moving to the four tables, until this.
   */
  private Layout origin(KeyspaceState state, Layout to) {
    Migration migration = state.migration();
    boolean moving = state.stage() instanceof Stage.Moving;
    if (state.manifestMissing()
        || migration.has(Fact.DROP_PENDING)
        || (moving && (!migration.isImplied() || migration.phase() == Phase.CUT_OVER))) {
      throw refusal(
          "keyspace %s has not ended its move to %s. See: triplesink migrate status",
          schema.name(), migration.to());
    }
    if (moving) {
      checkOldIsWhole(migration, "start another migration");
      return migration.from();
    }
    if (migration.to().equals(to)) {
      throw refusal("keyspace %s already has %s", schema.name(), to);
    }
    return migration.to();
  }

  private void checkNoSourceIsLost(Layout from, Layout to, Function<String, Sources> sourcesOf) {
    if (from instanceof SourcedLayout && !(to instanceof SourcedLayout)) {
      for (String collection : CollectionList.in(schema.keyspace(), from)) {
        List<String> sources = sourcesOf.apply(collection).namesPage(1, null).sources();
        if (!sources.isEmpty()) {
          throw refusal(
              "nothing was changed: collection %s has sources, such as %s, and none is kept in %s",
              Printable.quoted(collection), Printable.quoted(sources.get(0)), to);
        }
      }
    }
  }

  private void checkOldIsWhole(Migration migration, String step) {
    if (migration.phase() != Phase.MIGRATING) {
      throw refusal(
          "cannot %s: reads go to %s. First run: triplesink migrate rollback",
          step, migration.to());
    }
    remover.finishDeletions(collection -> true);
    if (migration.oldMayLackTriples() || othersAddedToNew(migration)) {
      throw refusal(
          "cannot %s: some triples may be only in %s. First run: triplesink verify --repair (or, to give those up, with --trust %s)",
          step, migration.to(), migration.from().name());
    }
  }

  /** Other programs may write the new layout alone, if they know how. */
  private boolean othersAddedToNew(Migration migration) {
    return migration.to().mayHaveOtherWriters()
        && new Verifier(schema, remover)
                .lossesOf(null, Repair.TRUST_MANIFEST, migration.from().name(), rows -> {})
            > 0;
  }
}
