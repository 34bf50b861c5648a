package io.triplesink.graph.internal.schema;

import io.triplesink.graph.internal.engine.Layout;
import io.triplesink.graph.internal.engine.plain.PlainLayout;
import io.triplesink.graph.internal.toolkit.rows.Table;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What is recorded of a keyspace's last move from one layout to another. One that never had the old
 * layout has finished it.
 *
 * @param id when it began, or 0 for the move from the legacy table to the four tables that a
 *     keyspace is in until another is recorded
 * @param copiedUntil a restore, or the migrations that have finished, copied rows from up to this
 *     stamp
 */
public record Migration(
    long id, Layout from, Layout to, Phase phase, long copiedUntil, Map<Fact, String> facts) {
  public List<Layout> layouts() {
    return List.of(to, from);
  }

  /** Whether it is that first move, which no command began. */
  public boolean isImplied() {
    return id == 0;
  }

  public boolean has(Fact fact) {
    return facts.containsKey(fact);
  }

  public Report backfill() {
    return Report.parse(facts.get(Fact.BACKFILL));
  }

  public Report verification() {
    return Report.parse(facts.get(Fact.VERIFICATION));
  }

  public boolean isVerified() {
    return verification().outcome() == Report.Outcome.CLEAN;
  }

  public boolean isBackfilled() {
    return backfill().outcome() == Report.Outcome.COMPLETE;
  }

  /** A cutover that no verification led to was inferred from triples in the new layout. */
  public boolean oldMayLackTriples() {
    return has(Fact.OLD_BEHIND) || (phase == Phase.CUT_OVER && !has(Fact.VERIFIED_CUTOVER));
  }

  /** The tables that are not needed once it has ended, one of each name. */
  public List<Table> retired() {
    // Writers make the four tables beside any legacy table, even if it then moves elsewhere.
    Stream<Layout> made =
        layouts().contains(PlainLayout.LEGACY)
            ? Stream.of(from, PlainLayout.FOUR_TABLE)
            : Stream.of(from);
    return Layout.tablesToCreate(made.filter(layout -> !layout.equals(to)).toList());
  }
}
