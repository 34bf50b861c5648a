package io.triplesink.graph.internal.verify;

import io.triplesink.graph.failure.Failures;
import io.triplesink.graph.internal.claim.WallClock;
import io.triplesink.graph.internal.schema.Evidence;
import io.triplesink.graph.internal.schema.Fact;
import io.triplesink.graph.internal.schema.KeyspaceState;
import io.triplesink.graph.internal.schema.Migration;
import io.triplesink.graph.internal.schema.Report;
import io.triplesink.graph.internal.schema.Schema;
import io.triplesink.graph.internal.schema.Stage;
import io.triplesink.graph.internal.store.Remover;
import io.triplesink.graph.model.GraphException;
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
public record Verifier(Schema schema, Remover remover) {
  private static final Logger LOG = LoggerFactory.getLogger(Verifier.class);

  /** Verifies one collection, or all if it is null. {@code progress} hears of each row read. */
  public Verification verify(
      @Nullable String collection, Repair repair, String trusted, LongConsumer progress) {
    KeyspaceState state = checked(repair);
    Trust trust = Trust.of(schema, state, repair, trusted);
    if (trust != null) {
      trust.check(new Comparison(schema, state, collection, progress));
    }
    long began = WallClock.stamp();
    Comparison comparison = new Comparison(schema, state, collection, progress);
    Repairer repairer = null;
    if (repair != Repair.NONE) {
      remover.finishUnfinished(comparison::covers);
      repairer = new Repairer(remover, state, repair, trust);
      repairer.reapplyFences(comparison::covers);
    }
    Verification result = comparison.run(repairer, (row, holders) -> {});
    try {
      if (state.stage() instanceof Stage.Moving) {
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
    Trust trust = Trust.of(schema, state, repair, trusted);
    return trust == null ? 0 : trust.check(new Comparison(schema, state, collection, progress));
  }

  private KeyspaceState checked(Repair repair) {
    KeyspaceState found = schema.current();
    found.requireKeyspace();
    KeyspaceState state = repair == Repair.NONE ? found : schema.writable();
    state.migration().to().tables().forEach(state::require);
    return state;
  }

  private void record(
      Migration migration,
      Verification result,
      boolean whole,
      Set<String> collections,
      long began) {
    schema.writable();
    Evidence evidence = new Evidence(schema, migration);
    if (result.isClean()) {
      migration.layouts().forEach(layout -> evidence.record(layout, collections, began));
    } else {
      schema.facts(migration).forget(Fact.VERIFIED_CUTOVER);
    }
    if (whole && result.isClean()) {
      evidence.recordLevel(began);
    }
    if (whole) {
      String at = "at " + Instant.now().truncatedTo(ChronoUnit.SECONDS);
      Report report =
          result.isClean()
              ? new Report(Report.Outcome.CLEAN, at)
              : new Report(Report.Outcome.DIFFERENCES, "found " + at);
      schema.facts(migration).record(Fact.VERIFICATION, report);
    }
  }
}
