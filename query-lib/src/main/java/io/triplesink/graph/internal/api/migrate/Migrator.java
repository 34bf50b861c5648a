package io.triplesink.graph.internal.api.migrate;

import io.triplesink.graph.internal.api.change.WallClock;
import io.triplesink.graph.internal.api.failure.Futures;
import io.triplesink.graph.internal.api.settings.LayoutKind;
import io.triplesink.graph.internal.cql.Cql;
import io.triplesink.graph.internal.delete.Deleter;
import io.triplesink.graph.internal.delete.Retractor;
import io.triplesink.graph.internal.layout.Layouts;
import io.triplesink.graph.internal.read.Lookups;
import io.triplesink.graph.internal.schema.Bookkeeping;
import io.triplesink.graph.internal.schema.Evidence;
import io.triplesink.graph.internal.schema.Fact;
import io.triplesink.graph.internal.schema.Formats;
import io.triplesink.graph.internal.schema.Keyspace;
import io.triplesink.graph.internal.schema.KeyspaceState;
import io.triplesink.graph.internal.schema.Migration;
import io.triplesink.graph.internal.schema.Phase;
import io.triplesink.graph.internal.table.Table;
import io.triplesink.graph.internal.verify.Verifier;
import io.triplesink.graph.model.GraphException;
import io.triplesink.graph.model.GraphListener;
import io.triplesink.graph.model.Repair;
import java.time.Duration;
import java.util.List;
import java.util.function.LongConsumer;

/** The steps between phases. Each checks that it is safe, and can be run again after a crash. */
public record Migrator(Keyspace keyspace, GraphListener listener) {
  /** The keyspace's old and new layouts, in words. */
  public record Sides(String from, String to, boolean needsThisRelease) {}

  public Sides sides() {
    Migration migration = keyspace.current().migration();
    return new Sides(
        migration.from().toString(), migration.to().toString(), !migration.isFormatOne());
  }

  /** Creates a layout's tables, and has every writer write them too. */
  public void start(LayoutKind kind, int shards) {
    new LayoutChange(keyspace, listener).start(Layouts.of(kind, shards));
  }

  /**
   * Before a cutover, drops the new layout and returns to the old one's format. Names what went.
   */
  public String abandon() {
    new LayoutChange(keyspace, listener).abandon();
    String dropped = retired(keyspace.current());
    dropOld();
    return dropped;
  }

  /** Takes it that every finish or abandon which has not ended was killed. */
  public void forgetDrops() {
    keyspace.writable();
    new Drops(keyspace).forgetAll();
  }

  public Status status() {
    return Status.of(keyspace);
  }

  public Backfill.Result backfill(Backfill.Options options, LongConsumer progress) {
    return new Backfill(keyspace, listener, options, progress).run();
  }

  /** Sends reads to the new layout, if a verification was clean and the tables still agree. */
  public void cutover(LongConsumer progress) {
    if (!whileDual("cut over").isVerified()) {
      throw new GraphException(
          "a cutover needs a clean verification of the whole keyspace (the last: %s). First run: triplesink verify"
              .formatted(status().verification()));
    }
    verifyAndCutover(progress);
  }

  /** Verifies, and sends reads to the new layout if there is an old one to leave. */
  public void verifyAndCutover(LongConsumer progress) {
    long began = WallClock.stamp();
    KeyspaceState state = keyspace.current();
    requireClean(progress, "Reads were not moved.");
    if (state.isDual()) {
      keyspace.writable();
      new Evidence(keyspace, state.migration()).recordCutover(began);
      move(state.migration(), Phase.MIGRATING, Phase.CUT_OVER);
    }
  }

  /** Sends reads back to the old layout, and returns how soon every reader follows. */
  public Duration rollback() {
    Migration migration = whileDual("roll back");
    keyspace.writable();
    if (migration.oldMayLackTriples()) {
      keyspace.stateTable(migration).record(Fact.OLD_BEHIND);
    }
    move(migration, Phase.CUT_OVER, Phase.MIGRATING);
    keyspace.stateTable(migration).forget(Fact.DROP_PENDING);
    return keyspace.waits().stateAge();
  }

  public SmokeTest smokeTest() {
    return SmokeTest.run(keyspace, new Lookups(keyspace, listener));
  }

  /** Throws unless the keyspace is cut over or a finish was interrupted. Names what would go. */
  public String checkMayFinish() {
    KeyspaceState state = keyspace.current();
    Migration migration = state.migration();
    boolean interrupted = migration.phase() == Phase.FINISHED && migration.has(Fact.DROP_PENDING);
    boolean droppedByHand = migration.phase() == Phase.CUT_OVER && !state.isDual();
    if (!interrupted && !droppedByHand && whileDual("finish").phase() == Phase.MIGRATING) {
      throw new GraphException(
          "reads still go to " + migration.from() + ". First run: triplesink migrate cutover");
    }
    return retired(state);
  }

  /** Verifies, stops the writes to the old layout, waits for that to be noticed, and drops it. */
  public void finish(LongConsumer progress) {
    checkMayFinish();
    KeyspaceState state = keyspace.current();
    if (state.migration().phase() != Phase.FINISHED) {
      requireClean(progress, "Nothing was dropped.");
      keyspace.stateTable(state.migration()).record(Fact.DROP_PENDING);
      move(state.migration(), Phase.CUT_OVER, Phase.FINISHED);
    }
    dropOld();
  }

  private void dropOld() {
    // Long enough for every reader and writer to see the new phase and end what it had begun.
    Futures.sleep(keyspace.waits().stateAge().multipliedBy(2));
    KeyspaceState state = keyspace.current();
    Migration migration = state.migration();
    if (migration.phase() != Phase.FINISHED || !migration.has(Fact.DROP_PENDING)) {
      return;
    }
    // A late deletion or retraction that was interrupted needs the old layout, to copy what it
    // spares.
    new Deleter(keyspace, listener).finishUnfinished(collection -> true);
    new Retractor(keyspace).finishUnfinished(collection -> true);
    Cql cql = keyspace.cql();
    Formats formats = new Formats(keyspace);
    List<Table> retired = Bookkeeping.retired(migration.layouts());
    new Drops(keyspace)
        .during(
            retired,
            () -> {
              // Another run may have ended this migration, and the next may use the same tables.
              formats.requireCurrent(migration);
              KeyspaceState now = keyspace.current();
              for (Table table : retired) {
                if (now.has(table) && now.migration().has(Fact.DROP_PENDING)) {
                  String verb = isKept(migration, table) ? "TRUNCATE " : "DROP TABLE IF EXISTS ";
                  cql.execute(
                      cql.statement(verb + keyspace.names().of(table))
                          .setTimeout(Duration.ofMinutes(2)));
                }
              }
            });
    formats.settle(migration);
    keyspace.stateTable(migration).forget(Fact.DROP_PENDING);
  }

  /** Writers of a legacy keyspace need the four tables, and may not be allowed to make them. */
  private boolean isKept(Migration migration, Table table) {
    Layouts first = keyspace.firstLayouts();
    return migration.to().equals(first.from()) && first.to().tables().contains(table);
  }

  private String retired(KeyspaceState state) {
    Layouts layouts = state.migration().layouts();
    List<String> names =
        Bookkeeping.retired(layouts).stream()
            .filter(table -> state.has(table) || layouts.from().tables().contains(table))
            .filter(table -> !isKept(state.migration(), table))
            .map(table -> keyspace.name() + "." + table.name())
            .distinct()
            .toList();
    return (names.size() == 1 ? "table " : "tables ") + String.join(", ", names);
  }

  private Migration whileDual(String step) {
    KeyspaceState state = keyspace.current();
    Origin.in(state, null);
    if (!state.isDual()) {
      String why =
          state.migration().from().equals(state.migration().to())
              ? "is not migrating"
              : state.migration().has(Fact.PHASE)
                  ? "has finished its migration"
                  : "has no legacy table";
      throw new GraphException("cannot " + step + ": keyspace " + state.keyspace() + " " + why);
    }
    return state.migration();
  }

  private void requireClean(LongConsumer progress, String otherwise) {
    if (!new Verifier(keyspace, listener).verify(null, Repair.NONE, "", progress).isClean()) {
      throw new GraphException(
          "the tables differ. "
              + otherwise
              + " To see and mend the differences, run: triplesink verify --repair");
    }
  }

  private void move(Migration migration, Phase from, Phase to) {
    if (!keyspace.stateTable(migration).move(from, to)) {
      throw new GraphException(
          "another command has meanwhile moved the keyspace to the phase: "
              + keyspace.current().migration().phase());
    }
    new Formats(keyspace).requireCurrent(migration);
  }
}
