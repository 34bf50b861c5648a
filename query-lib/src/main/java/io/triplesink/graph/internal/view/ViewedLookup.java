package io.triplesink.graph.internal.view;

import static java.util.Objects.requireNonNull;

import io.triplesink.graph.internal.engine.SourcedLayout;
import io.triplesink.graph.internal.toolkit.rows.Markers;
import io.triplesink.graph.internal.toolkit.rows.Plan;
import io.triplesink.graph.internal.toolkit.rows.Position;
import io.triplesink.graph.internal.toolkit.rows.RowReader;
import io.triplesink.graph.internal.toolkit.rows.Rows;
import io.triplesink.graph.internal.toolkit.rows.TableRow;
import io.triplesink.graph.model.TriplePattern;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * A pattern's lookup through a view that does not show all.
 *
 * @param plan what {@link SourcedLayout#viewed} gives
 * @param eachClaim whether to give all the claims of a triple that the plan has, or only the first
 * @param open reads a plan from a position, with or without further tries
 */
public record ViewedLookup(
    OpenView view,
    SourcedLayout layout,
    String collection,
    TriplePattern pattern,
    Plan plan,
    boolean eachClaim,
    BiFunction<Plan, Position, Rows> open) {

  /** Its rows from a position, or with null for a caller that needs none. */
  public RowReader rows(@Nullable Position from) {
    return new ViewedRows(this, from);
  }

  /** Where a row stands. No two that are given share a place. */
  List<String> placeOf(TableRow row) {
    return eachClaim ? markers().order(row) : markers().placeOfTriple(row);
  }

  Markers markers() {
    return requireNonNull(plan.markers());
  }
}
