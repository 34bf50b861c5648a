package io.triplesink.graph.internal.migrate;

import static java.util.stream.Collectors.joining;

import io.triplesink.graph.internal.engine.Layout;
import io.triplesink.graph.internal.importer.Importer;
import io.triplesink.graph.internal.importer.OlderTable;
import io.triplesink.graph.internal.keyspace.Keyspace;
import io.triplesink.graph.internal.schema.Fact;
import io.triplesink.graph.internal.schema.KeyspaceState;
import io.triplesink.graph.internal.schema.Migration;
import io.triplesink.graph.internal.schema.Stage;
import io.triplesink.graph.internal.table.Key;
import io.triplesink.graph.internal.table.Table;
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

  /** A layout, which removals reach. */
  record Kept(Layout layout) implements Origin {
    @Override
    public String description() {
      return layout.toString();
    }
  }

  /** A table for the importer. */
  record Older(Importer importer, OlderTable table) implements Origin {
    @Override
    public String description() {
      return table.kind().toString();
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
    return new GraphException(
        "keyspace %s has a layout that TripleSink does not know, and was left untouched: %s"
            .formatted(state.keyspace(), Printable.of(found)));
  }
}
