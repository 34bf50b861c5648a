package io.triplesink.graph.internal.migrate;

import static io.triplesink.graph.failure.Failures.refusal;

import io.triplesink.graph.admin.Migrator;
import io.triplesink.graph.admin.Migrator.BackfillOptions;
import io.triplesink.graph.admin.Migrator.BackfillResult;
import io.triplesink.graph.admin.Migrator.Status;
import io.triplesink.graph.failure.Futures;
import io.triplesink.graph.internal.claim.WallClock;
import io.triplesink.graph.internal.engine.Layout;
import io.triplesink.graph.internal.schema.Evidence;
import io.triplesink.graph.internal.schema.Fact;
import io.triplesink.graph.internal.schema.KeyspaceState;
import io.triplesink.graph.internal.schema.Layouts;
import io.triplesink.graph.internal.schema.Migration;
import io.triplesink.graph.internal.schema.Migrations;
import io.triplesink.graph.internal.schema.Phase;
import io.triplesink.graph.internal.schema.Schema;
import io.triplesink.graph.internal.schema.Stage;
import io.triplesink.graph.internal.store.Remover;
import io.triplesink.graph.internal.verify.Verifier;
import io.triplesink.graph.model.GraphException;
import io.triplesink.graph.model.Repair;
import io.triplesink.graph.model.Sources;
import io.triplesink.graph.settings.LayoutKind;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongConsumer;

/** Takes a keyspace from one phase of its migration to the next. */
public record MigrationSteps(Schema schema, Remover remover, Function<String, Sources> sources)
    implements Migrator {
  @Override
  public Sides sides() {
    Migration migration = schema.current().migration();
    return new Sides(migration.from().toString(), migration.to().toString());
  }

  @Override
  public Status status() {
    return new StatusReader(schema, schema.current()).read();
  }

  @Override
  public void start(LayoutKind kind, int shards) {
    start(Layouts.of(kind, shards));
  }

  public void start(Layout to) {
    new LayoutChange(schema, remover).start(to, sources);
  }

  @Override
  public void forgetDrops() {
    schema.writable();
    new Drops(schema).signedIn().deleteIf(any -> true);
  }

  @Override
  public BackfillResult backfill(BackfillOptions options, LongConsumer progress) {
    return new Backfill(remover, options, progress).run();
  }

  @Override
  public void cutover(LongConsumer progress) {
    if (!whileMoving("cut over").isVerified()) {
      throw refusal(
          "a cutover needs a clean verification of the whole keyspace (the last: %s). First run: triplesink verify",
          status().verification());
    }
    verifyAndCutover(progress);
  }

  @Override
  public void verifyAndCutover(LongConsumer progress) {
    long began = WallClock.stamp();
    KeyspaceState state = schema.current();
    requireClean(progress, "Reads were not moved.");
    if (state.stage() instanceof Stage.Moving) {
      schema.writable();
      new Evidence(schema, state.migration()).recordCutover(began);
      move(state.migration(), Phase.MIGRATING, Phase.CUT_OVER);
    }
  }

  @Override
  public Duration rollback() {
    Migration migration = whileMoving("roll back");
    schema.writable();
    if (migration.oldMayLackTriples()) {
      schema.facts(migration).record(Fact.OLD_BEHIND);
    }
    move(migration, Phase.CUT_OVER, Phase.MIGRATING);
    schema.facts(migration).forget(Fact.DROP_PENDING);
    schema.current();
    return schema.waits().stateAge();
  }

  @Override
  public String abandon() {
    new LayoutChange(schema, remover).abandon();
    String dropped = retired(schema.current());
    dropOld();
    return dropped;
  }

  @Override
  public String checkMayFinish() {
    KeyspaceState state = schema.current();
    Migration migration = state.migration();
    boolean interrupted = migration.phase() == Phase.FINISHED && migration.has(Fact.DROP_PENDING);
    // After a cutover, the old tables may also have been dropped by hand.
    if (!interrupted && migration.phase() != Phase.CUT_OVER) {
      Layout old = whileMoving("finish").from();
      throw refusal("reads still go to %s. First run: triplesink migrate cutover", old);
    }
    return retired(state);
  }

  @Override
  public void finish(LongConsumer progress) {
    checkMayFinish();
    Migration migration = schema.current().migration();
    if (migration.phase() != Phase.FINISHED) {
      requireClean(progress, "Nothing was dropped.");
      schema.facts(migration).record(Fact.DROP_PENDING);
      move(migration, Phase.CUT_OVER, Phase.FINISHED);
    }
    dropOld();
  }

  private void dropOld() {
    // Long enough for every reader and writer to see the new phase and end what it had begun.
    Futures.sleep(schema.waits().stateAge().multipliedBy(2));
    Migration migration = schema.current().migration();
    if (migration.phase() == Phase.FINISHED && migration.has(Fact.DROP_PENDING)) {
      // An interrupted deletion or retraction may need the old layout, to copy what it spares.
      remover.finishUnfinished(collection -> true);
      new Drops(schema).dropRetired(migration);
      schema.facts(migration).forget(Fact.DROP_PENDING);
    }
  }

  private static String retired(KeyspaceState state) {
    List<String> names =
        state.migration().retired().stream()
            .filter(table -> state.has(table) || state.migration().from().tables().contains(table))
            .map(table -> state.keyspace() + "." + table.name())
            .toList();
    return (names.size() == 1 ? "table " : "tables ") + String.join(", ", names);
  }

  private Migration whileMoving(String step) {
    KeyspaceState state = schema.current();
    Origin.in(schema.keyspace(), state, null);
    Migration migration = state.migration();
    if (!(state.stage() instanceof Stage.Moving)) {
      String why =
          migration.from().equals(migration.to()) || migration.has(Fact.ABANDONED)
              ? "is not migrating. To begin: triplesink migrate start --to LAYOUT"
              : migration.has(Fact.PHASE) ? "has finished its migration" : "has no legacy table";
      throw new GraphException("cannot " + step + ": keyspace " + state.keyspace() + " " + why);
    }
    return migration;
  }

  private void requireClean(LongConsumer progress, String otherwise) {
    if (!new Verifier(schema, remover).verify(null, Repair.NONE, "", progress).isClean()) {
      throw refusal(
          "the tables differ. %s To see and mend the differences, run: triplesink verify --repair",
          otherwise);
    }
  }

  private void move(Migration migration, Phase from, Phase to) {
    if (!schema.facts(migration).move(from, to)) {
      throw new GraphException(
          "another command has meanwhile moved the keyspace to the phase: "
              + schema.current().migration().phase());
    }
    new Migrations(schema).requireCurrent(migration);
  }
}
