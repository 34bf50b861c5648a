package io.triplesink.graph.internal.api.migrate;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.triplesink.graph.internal.api.change.TripleRow;
import io.triplesink.graph.internal.api.text.Printable;
import io.triplesink.graph.internal.layout.Layout;
import io.triplesink.graph.internal.layout.Layouts;
import io.triplesink.graph.internal.layout.OlderTable;
import io.triplesink.graph.internal.layout.Plan;
import io.triplesink.graph.internal.schema.Fact;
import io.triplesink.graph.internal.schema.KeyspaceState;
import io.triplesink.graph.internal.schema.Migration;
import io.triplesink.graph.internal.table.Key;
import io.triplesink.graph.internal.table.Partition;
import io.triplesink.graph.internal.table.Table;
import io.triplesink.graph.internal.table.TableRow;
import io.triplesink.graph.model.GraphException;
import io.triplesink.graph.model.Lookup;
import io.triplesink.graph.model.TriplePattern;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A table that a backfill copies from.
 *
 * @param description its layout, in words
 * @param older which older layout that is, or null for one that deletions reach
 * @param name what its position is saved under
 */
record Origin(
    String description,
    OlderTable.@Nullable Kind older,
    String name,
    Plan plan,
    Function<TableRow, TripleRow> decode) {
  private static final String NO_MANIFEST = "three tables with no manifest";

  /**
   * The tables of the newest layout found that hold one collection, or all if it is null. Tables of
   * an older layout beside it were abandoned at an upgrade, and may hold what has been deleted
   * since.
   */
  static List<Origin> in(KeyspaceState state, @Nullable String collection) {
    state.requireKeyspace();
    Migration migration = state.migration();
    List<OlderTable> older = new ArrayList<>();
    if (!migration.has(Fact.PHASE) && !migration.has(Fact.OLDER_ABANDONED)) {
      state.keys().forEach((name, key) -> OlderTable.of(name, key).ifPresent(older::add));
    }
    for (Table table : Layouts.tablesOf(List.of(migration.to(), migration.from()))) {
      Key key = state.keys().get(table.name());
      if (key != null
          && !state.has(table)
          && OlderTable.of(table.name(), key)
              .filter(each -> each.kind() == OlderTable.Kind.SINGLE_TABLE)
              .isEmpty()) {
        throw unknown(state, List.of(table.name()));
      }
    }
    List<Origin> origins = new ArrayList<>();
    String chosen = requireNonNullElse(collection, "");
    if (state.isDual()) {
      Layout from = migration.from();
      Table table = from.serving(Lookup.ALL);
      Plan plan = collection == null ? Plan.whole(table) : from.scan(table, collection);
      origins.add(
          new Origin(from.toString(), null, table.name() + "/" + chosen, plan, from::decode));
    }
    Table index = migration.to().withoutManifest().serving(Lookup.ALL);
    if (state.manifestMissing()) {
      String name = index.name() + "/" + chosen;
      origins.add(new Origin(NO_MANIFEST, null, name, Plan.whole(index), migration.to()::decode));
    }
    if (origins.isEmpty() && older.isEmpty() && !state.has(index) && !state.keys().isEmpty()) {
      throw unknown(state, state.keys().keySet());
    }
    return origins.isEmpty() && !older.isEmpty()
        ? chosen(state, older, collection).stream().map(each -> of(each, chosen)).toList()
        : origins;
  }

  private static Origin of(OlderTable old, String chosen) {
    String name = old.table().name() + "/" + chosen;
    return new Origin(
        old.kind().toString(), old.kind(), name, Plan.whole(old.table()), old::decode);
  }

  /**
   * The old layout as one origin for each part of each collection, which can be copied side by
   * side.
   */
  static List<Origin> split(Layout from, Map<String, List<Partition>> held) {
    List<Origin> origins = new ArrayList<>();
    for (Map.Entry<String, List<Partition>> each : held.entrySet()) {
      String collection = each.getKey();
      List<Plan> parts = from.claims(collection, TriplePattern.ANY).split();
      for (int i = 0; i < parts.size(); i++) {
        Plan part = parts.get(i).within(each.getValue());
        if (!part.parts().isEmpty()) {
          origins.add(new Origin(from.toString(), null, i + "/" + collection, part, from::decode));
        }
      }
    }
    return origins;
  }

  /** Whether its triples are of no collection until one is named. */
  boolean isUnnamed() {
    return older == OlderTable.Kind.SINGLE_TABLE;
  }

  private static List<OlderTable> chosen(
      KeyspaceState state, List<OlderTable> older, @Nullable String collection) {
    List<OlderTable> newer =
        older.stream().filter(each -> each.kind() == OlderTable.Kind.TRIPLES_BY).toList();
    if (collection == null || !newer.isEmpty()) {
      return newer.isEmpty() ? older : newer;
    }
    // Cassandra lower-cased the collection's name when it became a table's.
    return older.stream()
        .filter(
            each ->
                each.kind() == OlderTable.Kind.SINGLE_TABLE
                    || each.collection().equalsIgnoreCase(collection))
        .min(Comparator.comparing(OlderTable::kind))
        .map(each -> List.of(new OlderTable(each.kind(), each.table(), collection)))
        .orElseThrow(
            () ->
                new GraphException(
                    "keyspace %s has no table for collection %s"
                        .formatted(state.keyspace(), Printable.quoted(collection))));
  }

  private static GraphException unknown(KeyspaceState state, Collection<String> tables) {
    String found =
        tables.stream().map(table -> table + " " + state.keys().get(table)).collect(joining(", "));
    return new GraphException(
        "keyspace %s has a layout that TripleSink does not know, and was left untouched: %s"
            .formatted(state.keyspace(), Printable.of(found)));
  }
}
