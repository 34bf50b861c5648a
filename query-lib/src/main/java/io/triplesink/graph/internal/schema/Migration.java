package io.triplesink.graph.internal.schema;

import io.triplesink.graph.internal.layout.Layout;
import io.triplesink.graph.internal.layout.Layouts;
import java.util.Set;

/**
 * A keyspace's move from one layout to another. One that never had the old layout has finished it.
 *
 * @param id 0 for the move from the legacy table to the four tables, which is all that format 1
 *     knows
 * @param lateUntil a change at or before this stamp may be older than a row that the new layout has
 *     only a copy of, or than a tombstone that it lacks
 * @param copiedUntil the migrations that have finished copied rows from up to this stamp
 * @param facts those that are recorded
 */
public record Migration(
    long id,
    Layout from,
    Layout to,
    Phase phase,
    long lateUntil,
    long copiedUntil,
    Set<Fact> facts,
    Report backfill,
    Report verification) {
  public Layouts layouts() {
    return new Layouts(from, to);
  }

  Migration in(Phase other) {
    return new Migration(
        id, from, to, other, lateUntil, copiedUntil, facts, backfill, verification);
  }

  public boolean isFormatOne() {
    return id == 0;
  }

  public boolean has(Fact fact) {
    return facts.contains(fact);
  }

  public boolean isBackfilled() {
    return backfill.outcome() == Report.Outcome.COMPLETE;
  }

  public boolean isVerified() {
    return verification.outcome() == Report.Outcome.CLEAN;
  }

  /** A cutover that no verification led to was inferred from triples in the new layout. */
  public boolean oldMayLackTriples() {
    return has(Fact.OLD_BEHIND) || (phase == Phase.CUT_OVER && !has(Fact.VERIFIED_CUTOVER));
  }
}
