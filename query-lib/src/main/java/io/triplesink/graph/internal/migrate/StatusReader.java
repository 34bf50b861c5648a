package io.triplesink.graph.internal.migrate;

import io.triplesink.graph.admin.Migrator.Status;
import io.triplesink.graph.internal.engine.Layout;
import io.triplesink.graph.internal.schema.Fact;
import io.triplesink.graph.internal.schema.KeyspaceState;
import io.triplesink.graph.internal.schema.Migration;
import io.triplesink.graph.internal.schema.Phase;
import io.triplesink.graph.internal.schema.Schema;
import io.triplesink.graph.internal.schema.Stage;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Says where a keyspace stands in its migration, and what to run next. */
record StatusReader(Schema schema, KeyspaceState state) {
  Status read() {
    Migration migration = state.migration();
    List<Origin> origins = Origin.in(schema.keyspace(), state, null);
    List<String> found =
        Stream.concat(
                origins.stream().map(Origin::description).distinct(),
                Stream.of(migration.to()).filter(state::has).map(Layout::toString))
            .toList();
    // An older layout beside a new one that something else has filled was most likely abandoned.
    boolean abandoned =
        origins.stream().anyMatch(Origin.Older.class::isInstance)
            && !migration.has(Fact.BACKFILL)
            && schema.holdsRows(state, migration.to().listing());
    // Phases are about the old layout, so they would mislead where only an older one is.
    boolean uncopied =
        migration.phase() == Phase.FINISHED && !origins.isEmpty() && !migration.isBackfilled();

    String doubt =
        "finished, unless the older tables are still wanted: a backfill would bring back what has been deleted since they were left";
    return new Status(
        found.isEmpty() ? "no tables" : String.join(" and ", found),
        abandoned ? doubt : uncopied ? "not yet copied" : phase(origins),
        migration.backfill().toString(),
        migration.verification().toString(),
        abandoned ? null : next(origins));
  }

  private String phase(List<Origin> origins) {
    Migration migration = state.migration();
    if (migration.has(Fact.ABANDONED)) {
      return Status.ABANDONED;
    }
    boolean neverMoved =
        migration.from().equals(migration.to())
            || (!migration.has(Fact.PHASE) && origins.isEmpty());
    return neverMoved && migration.phase() == Phase.FINISHED && !migration.isBackfilled()
        ? Status.NOT_BEGUN
        : migration.phase().toString();
  }

  private @Nullable String next(List<Origin> origins) {
    Migration migration = state.migration();
    boolean copied =
        migration.isBackfilled() || migration.isVerified() || migration.phase() == Phase.CUT_OVER;
    if (state.stage() instanceof Stage.Moving moving && moving.lateUntil() == Long.MAX_VALUE) {
      return "migrate start --to " + migration.to().option();
    }
    if (state.manifestMissing() || (!origins.isEmpty() && !copied)) {
      boolean unnamed = origins.stream().anyMatch(Origin::isUnnamed);
      return "migrate backfill" + (unnamed ? " --collection NAME" : "");
    }
    return switch (migration.phase()) {
      case MIGRATING ->
          switch (migration.verification().outcome()) {
            case CLEAN -> "migrate cutover";
            case DIFFERENCES -> "verify --repair";
            default -> "verify";
          };
      case CUT_OVER -> "migrate finish";
      case FINISHED -> migration.has(Fact.DROP_PENDING) ? "migrate finish" : null;
    };
  }
}
