package io.triplesink.graph.internal.verify;

import io.triplesink.graph.internal.api.change.WallClock;
import io.triplesink.graph.internal.api.failure.Failures;
import io.triplesink.graph.internal.delete.Deleter;
import io.triplesink.graph.internal.delete.Retractor;
import io.triplesink.graph.internal.schema.Evidence;
import io.triplesink.graph.internal.schema.Fact;
import io.triplesink.graph.internal.schema.Keyspace;
import io.triplesink.graph.internal.schema.KeyspaceState;
import io.triplesink.graph.internal.schema.Migration;
import io.triplesink.graph.internal.schema.Report;
import io.triplesink.graph.internal.write.Writer;
import io.triplesink.graph.model.GraphException;
import io.triplesink.graph.model.GraphListener;
import io.triplesink.graph.model.Repair;
import io.triplesink.graph.model.Verification;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Set;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Compares the tables, mends them if asked, and records what that shows of a migration. */
public record Verifier(Keyspace keyspace, GraphListener listener) {
  private static final Logger LOG = LoggerFactory.getLogger(Verifier.class);

  /** Verifies one collection, or all if it is null. {@code progress} hears of each row read. */
  public Verification verify(
      @Nullable String collection, Repair repair, String trusted, LongConsumer progress) {
    KeyspaceState state = checked(repair);
    Trust trust = Trust.of(keyspace, state, repair, trusted);
    if (trust != null) {
      new Comparison(keyspace, state, collection, progress).run(null, trust::count);
      trust.check();
    }
    long began = WallClock.stamp();
    Comparison comparison = new Comparison(keyspace, state, collection, progress);
    Repairer repairer = null;
    if (repair != Repair.NONE) {
      Deleter deleter = new Deleter(keyspace, listener);
      deleter.finishUnfinished(comparison::covers);
      new Retractor(keyspace).finishUnfinished(comparison::covers);
      Writer writer = new Writer(keyspace, listener);
      repairer = new Repairer(keyspace, writer, deleter, state.inUse(), repair, trust);
      if (state.isDual()) {
        repairer.checkCopies(state.migration(), comparison::covers);
      }
      repairer.reapplyFences(comparison::covers);
    }
    Verification result = comparison.run(repairer, (row, holders) -> {});
    try {
      if (state.isDual()) {
        record(state.migration(), result, collection == null, comparison.collections, began);
      }
    } catch (GraphException e) {
      if (!Failures.isDenied(e)) {
        throw e;
      }
      LOG.warn(
          "The result is not recorded for the migration, as this role may not write: {}",
          e.getMessage());
    }
    return result;
  }

  /**
   * How many triples a repair would remove. It changes none, and refuses what that would refuse.
   */
  public long lossesOf(
      @Nullable String collection, Repair repair, String trusted, LongConsumer progress) {
    KeyspaceState state = checked(repair);
    Trust trust = Trust.of(keyspace, state, repair, trusted);
    if (trust == null) {
      return 0;
    }
    new Comparison(keyspace, state, collection, progress).run(null, trust::count);
    return trust.check();
  }

  private KeyspaceState checked(Repair repair) {
    KeyspaceState state = keyspace.current();
    state.requireKeyspace();
    if (repair != Repair.NONE) {
      state = keyspace.writable();
    }
    state.migration().to().tables().forEach(state::require);
    return state;
  }

  private void record(
      Migration migration,
      Verification result,
      boolean whole,
      Set<String> collections,
      long began) {
    keyspace.writable();
    Evidence evidence = new Evidence(keyspace, migration);
    if (result.isClean()) {
      migration.layouts().both().forEach(layout -> evidence.record(layout, collections, began));
    } else {
      keyspace.stateTable(migration).forget(Fact.VERIFIED_CUTOVER);
    }
    if (whole && result.isClean()) {
      evidence.recordLevel(began);
    }
    if (whole) {
      String at = "at " + Instant.now().truncatedTo(ChronoUnit.SECONDS);
      keyspace
          .stateTable(migration)
          .record(
              Fact.VERIFICATION,
              result.isClean()
                  ? new Report(Report.Outcome.CLEAN, at)
                  : new Report(Report.Outcome.DIFFERENCES, "found " + at));
    }
  }
}
