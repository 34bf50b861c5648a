package io.triplesink.graph.internal.migrate;

import static io.triplesink.graph.failure.Failures.refusal;
import static java.util.stream.Collectors.joining;

import io.triplesink.graph.internal.engine.Layout;
import io.triplesink.graph.internal.engine.importer.Importer;
import io.triplesink.graph.internal.engine.importer.OlderTable;
import io.triplesink.graph.internal.schema.Fact;
import io.triplesink.graph.internal.schema.KeyspaceState;
import io.triplesink.graph.internal.schema.Migration;
import io.triplesink.graph.internal.schema.Stage;
import io.triplesink.graph.internal.toolkit.Keyspace;
import io.triplesink.graph.internal.toolkit.rows.Key;
import io.triplesink.graph.internal.toolkit.rows.Table;
import io.triplesink.graph.model.GraphException;
import io.triplesink.graph.text.Printable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Something that a backfill copies from: a layout that is being left, or an early release's table.
 */
sealed interface Origin {
  /** Its layout, in words. */
  String description();

  /** The table to read. */
  Table table();

  /** Whether its triples are of no collection until one is named. */
  default boolean isUnnamed() {
    return this instanceof Older older && older.early().isUnnamed();
  }

  /** A layout, which removals reach. */
  record Kept(Layout layout) implements Origin {
    @Override
    public String description() {
      return layout.toString();
    }

    @Override
    public Table table() {
      return layout.listing();
    }
  }

  /** A table for the importer. */
  record Older(Importer importer, OlderTable early) implements Origin {
    @Override
    public String description() {
      return early.description();
    }

    @Override
    public Table table() {
      return early.table();
    }
  }

  /**
   * Those that hold one collection, or all if it is null. Throws if the keyspace has unknown
   * tables.
   */
  static List<Origin> in(Keyspace keyspace, KeyspaceState state, @Nullable String collection) {
    state.requireKeyspace();
    Migration migration = state.migration();
    for (Table table : Layout.tablesOf(migration.layouts())) {
      Key key = state.keys().get(table.name());
      if (key != null
          && !state.has(table)
          && OlderTable.of(table.name(), key).filter(OlderTable::isUnnamed).isEmpty()) {
        throw unknown(state, List.of(table.name()));
      }
    }
    List<Origin> origins = new ArrayList<>();
    if (state.stage() instanceof Stage.Moving moving) {
      origins.add(new Kept(moving.from()));
    }
    if (state.manifestMissing()) {
      origins.add(new Kept(state.stage().layout()));
    }
    if (origins.isEmpty() && !migration.has(Fact.PHASE) && !migration.has(Fact.OLDER_ABANDONED)) {
      Importer importer = Importer.of(keyspace, state.keys());
      importer.tables(collection).forEach(table -> origins.add(new Older(importer, table)));
    }
    if (origins.isEmpty()
        && migration.to().tables().stream().noneMatch(state::has)
        && !state.keys().isEmpty()) {
      throw unknown(state, state.keys().keySet());
    }
    return origins;
  }

  private static GraphException unknown(KeyspaceState state, Collection<String> tables) {
    String found =
        tables.stream().map(table -> table + " " + state.keys().get(table)).collect(joining(", "));
    return refusal(
        "keyspace %s has a layout that TripleSink does not know, and was left untouched: %s",
        state.keyspace(), Printable.of(found));
  }
}
