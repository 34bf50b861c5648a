package io.triplesink.graph.internal.schema;

import static io.triplesink.graph.internal.plain.PlainLayout.FOUR_TABLE;
import static io.triplesink.graph.internal.plain.PlainLayout.LEGACY;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import com.datastax.oss.driver.api.core.cql.Row;
import io.triplesink.graph.internal.cql.Cql;
import io.triplesink.graph.internal.engine.Layout;
import io.triplesink.graph.internal.importer.OlderTable;
import io.triplesink.graph.internal.keyspace.Bookkeeping;
import io.triplesink.graph.internal.plain.PlainLayout;
import io.triplesink.graph.internal.table.Column;
import io.triplesink.graph.internal.table.Key;
import io.triplesink.graph.internal.table.Table;
import io.triplesink.graph.model.GraphException;
import io.triplesink.graph.settings.StoreSettings;
import io.triplesink.graph.settings.WriteMode;
import io.triplesink.graph.text.Printable;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;

/**
 * Finds out a keyspace's {@link KeyspaceState}. It asks {@code system_schema} itself, because a
 * caller's session may keep no metadata, and because the legacy indexes have the names of the later
 * tables.
 */
final class StateReader {
  private static final String COLUMNS =
      "SELECT table_name, column_name, kind, position, type FROM system_schema.columns"
          + " WHERE keyspace_name = ?";
  private static final String KEYSPACE =
      "SELECT keyspace_name FROM system_schema.keyspaces WHERE keyspace_name = ?";
  private static final CompletableFuture<Boolean> NO = CompletableFuture.completedFuture(false);

  private final Schema schema;
  private final String name;

  StateReader(Schema schema) {
    this.schema = schema;
    this.name = schema.keyspace().name();
  }

  CompletableFuture<KeyspaceState> read() {
    return ask(COLUMNS)
        .thenCompose(columns -> columns.isEmpty() ? withoutTables() : withTables(keysIn(columns)));
  }

  private CompletableFuture<List<Row>> ask(String query) {
    return schema.keyspace().cql().rows(schema.keyspace().cql().statement(query, name));
  }

  private CompletableFuture<KeyspaceState> withoutTables() {
    Migration unwritten = migration(Map.of(), Map.of());
    return ask(KEYSPACE)
        .thenApply(
            found ->
                new KeyspaceState(
                    name,
                    !found.isEmpty(),
                    Map.of(),
                    unwritten,
                    new Stage.Settled(unwritten.to())));
  }

  private CompletableFuture<KeyspaceState> withTables(Map<String, Key> keys) {
    CompletableFuture<Map<String, String>> stored =
        Bookkeeping.STATE.key().equals(keys.get(Bookkeeping.STATE.name()))
            ? schema.stateTable(0).read()
            : CompletableFuture.completedFuture(Map.of());
    return stored.thenCompose(
        facts -> {
          Migration recorded = migration(keys, facts);
          KeyspaceState tables =
              new KeyspaceState(name, true, keys, recorded, new Stage.Settled(recorded.to()));
          return recorded.isImplied()
              ? phase(tables)
                  .thenCombine(
                      manifestMissing(tables), (phase, missing) -> staged(tables, phase, missing))
              : CompletableFuture.completedFuture(staged(tables, recorded.phase(), false));
        });
  }

  private KeyspaceState staged(KeyspaceState tables, Phase phase, boolean manifestMissing) {
    Migration stored = tables.migration();
    Layout from = stored.from();
    Layout to = manifestMissing ? PlainLayout.INDEXES_ONLY : stored.to();
    // Until a start is recorded, every change is late. The implied move has none, and takes none to
    // be.
    long lateUntil =
        stored.has(Fact.LATE_UNTIL)
            ? Long.parseLong(requireNonNull(stored.facts().get(Fact.LATE_UNTIL)))
            : stored.isImplied() ? Long.MIN_VALUE : Long.MAX_VALUE;
    Stage stage = new Stage.Settled(to);
    if (phase == Phase.MIGRATING || (phase == Phase.CUT_OVER && tables.has(from))) {
      stage = new Stage.Moving(from, to, phase == Phase.CUT_OVER, lateUntil);
    } else if (stored.has(Fact.DROP_PENDING) && !stored.has(Fact.ABANDONED) && tables.has(from)) {
      stage = new Stage.Finishing(from, to, lateUntil);
    }
    Migration migration =
        new Migration(stored.id(), from, stored.to(), phase, stored.copiedUntil(), stored.facts());
    return new KeyspaceState(name, true, tables.keys(), migration, stage);
  }

  private Migration migration(Map<String, Key> keys, Map<String, String> stored) {
    String format = stored.get(Fact.FORMAT.key());
    if (format != null && !format.equals(Migrations.ONE) && !format.equals(Migrations.TWO)) {
      throw tooNew(
          "is in format " + Printable.quoted(format) + ", and this release reads formats 1 and 2");
    }
    long id = 0;
    Layout from = LEGACY;
    Layout to = FOUR_TABLE;
    if (stored.containsKey(Fact.LAYOUTS.key())) {
      String[] fields = stored.get(Fact.LAYOUTS.key()).split(" ", -1);
      id = Long.parseLong(fields[0]);
      from = layout(fields[1]);
      to = layout(fields[2]);
    } else if (format == null && !Layouts.UNRECORDED.contains(layoutOfNew(keys))) {
      id = 1;
      from = layoutOfNew(keys);
      to = from;
    }
    Map<Fact, String> facts = schema.stateTable(id).own(stored);
    Phase phase = Phase.valueOf(facts.getOrDefault(Fact.PHASE, Phase.FINISHED.name()));
    return new Migration(
        id, from, to, phase, copiedUntil(stored, id, phase != Phase.FINISHED), facts);
  }

  /**
   * A keyspace that no writer has seen has the layout of its tables, or else that of the settings.
   */
  private Layout layoutOfNew(Map<String, Key> keys) {
    Layout wanted = schema.wantedLayout();
    if (schema.settings().get(StoreSettings.LAYOUT).mayLieBesideOlderTables()
        && keys.containsKey(wanted.tables().get(0).name())) {
      return wanted;
    }
    boolean isPlain =
        Layout.tablesOf(Layouts.UNRECORDED).stream()
                .anyMatch(table -> keys.containsKey(table.name()))
            || keys.entrySet().stream()
                .anyMatch(table -> OlderTable.of(table.getKey(), table.getValue()).isPresent());
    return isPlain
        ? FOUR_TABLE
        : keys.keySet().stream()
            .flatMap(table -> schema.layouts().named(table).stream())
            .findFirst()
            .orElse(wanted);
  }

  private Layout layout(String layout) {
    return schema
        .layouts()
        .named(layout)
        .orElseThrow(
            () ->
                tooNew(
                    "has the layout "
                        + Printable.quoted(layout)
                        + ", which this release does not know"));
  }

  private GraphException tooNew(String what) {
    return new GraphException("keyspace " + name + " " + what + ". Upgrade TripleSink.");
  }

  private CompletableFuture<Phase> phase(KeyspaceState tables) {
    if (tables.migration().has(Fact.PHASE) || !tables.has(LEGACY)) {
      return CompletableFuture.completedFuture(tables.migration().phase());
    }
    return holdsTriples(tables, FOUR_TABLE, Table.Role.INDEX)
        .thenCombine(
            holdsTriples(tables, LEGACY, Table.Role.MANIFEST),
            (inNew, inOld) ->
                inNew
                        || (!inOld
                            && schema.settings().get(StoreSettings.WRITE_MODE)
                                == WriteMode.FOUR_TABLE)
                    ? Phase.CUT_OVER
                    : Phase.MIGRATING);
  }

  /** The index is read first: a writer fills the manifest before it, so cannot look like a gap. */
  private CompletableFuture<Boolean> manifestMissing(KeyspaceState tables) {
    boolean recorded = tables.migration().has(Fact.MANIFEST_MISSING);
    Layout layout = FOUR_TABLE;
    if (recorded
        || (tables.migration().has(Fact.FORMAT)
            && layout.tables(Table.Role.MANIFEST).stream().allMatch(tables::has))) {
      return CompletableFuture.completedFuture(recorded);
    }
    return holdsTriples(tables, layout, Table.Role.INDEX)
        .thenCompose(
            indexed ->
                indexed
                    ? holdsTriples(tables, layout, Table.Role.MANIFEST).thenApply(held -> !held)
                    : NO);
  }

  /** Looks in a layout's first table of a role. */
  private CompletableFuture<Boolean> holdsTriples(
      KeyspaceState tables, Layout layout, Table.Role role) {
    return layout.tables(role).stream()
        .findFirst()
        .filter(tables::has)
        .map(schema.keyspace()::holdsRows)
        .orElse(NO);
  }

  private static Map<String, Key> keysIn(List<Row> columns) {
    Map<String, Key> keys = new TreeMap<>();
    columns.stream()
        .collect(groupingBy(column -> Cql.text(column, 0)))
        .forEach(
            (table, own) ->
                keys.put(table, new Key(ofKind(own, "partition_key"), ofKind(own, "clustering"))));
    return keys;
  }

  private static List<Column> ofKind(List<Row> columns, String kind) {
    return columns.stream()
        .filter(column -> Cql.text(column, 2).equals(kind))
        .sorted(Comparator.comparingInt(column -> column.getInt(3)))
        .map(column -> new Column(Cql.text(column, 1), Cql.text(column, 4)))
        .toList();
  }

  /**
   * A migration's id is when it began. The move from the legacy table has only its backfill's time.
   */
  private static long copiedUntil(Map<String, String> stored, long current, boolean running) {
    List<Long> ids =
        stored.keySet().stream()
            .filter(name -> name.matches("\\d+ " + Fact.PHASE.key()))
            .map(name -> Long.valueOf(name.substring(0, name.indexOf(' '))))
            .sorted(Comparator.reverseOrder())
            .toList();
    for (int i = 0; i < ids.size(); i++) {
      if (stored.containsKey(ids.get(i) + " " + Fact.ABANDONED.key())) {
        i++; // It is the way back from the one before it, whose copies were dropped.
      } else if (!running || ids.get(i) != current) {
        return ids.get(i);
      }
    }
    String backfill = current == 0 && running ? null : stored.get(Fact.BACKFILL.key());
    return Report.parse(backfill)
        .time()
        .map(time -> ChronoUnit.MICROS.between(Instant.EPOCH, time.plusSeconds(1)))
        .orElse(0L);
  }
}
