package io.triplesink.graph.internal.schema;

import static io.triplesink.graph.internal.engine.plain.PlainLayout.FOUR_TABLE;
import static io.triplesink.graph.internal.engine.plain.PlainLayout.LEGACY;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.stream.Collectors.groupingBy;

import com.datastax.oss.driver.api.core.cql.Row;
import io.triplesink.graph.internal.engine.Layout;
import io.triplesink.graph.internal.engine.importer.Importer;
import io.triplesink.graph.internal.toolkit.Bookkeeping;
import io.triplesink.graph.internal.toolkit.cql.Cql;
import io.triplesink.graph.internal.toolkit.rows.Column;
import io.triplesink.graph.internal.toolkit.rows.Key;
import io.triplesink.graph.internal.toolkit.rows.Table;
import io.triplesink.graph.model.GraphException;
import io.triplesink.graph.model.Lookup;
import io.triplesink.graph.settings.StoreSettings;
import io.triplesink.graph.settings.WriteMode;
import io.triplesink.graph.text.Printable;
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
record StateReader(Schema schema) {
  private static final String COLUMNS =
      "SELECT table_name, column_name, kind, position, type FROM system_schema.columns"
          + " WHERE keyspace_name = ?";
  private static final String KEYSPACE =
      "SELECT keyspace_name FROM system_schema.keyspaces WHERE keyspace_name = ?";
  private static final Table BY_SUBJECT = FOUR_TABLE.serving(Lookup.S);
  private static final CompletableFuture<Boolean> NO = completedFuture(false);

  CompletableFuture<KeyspaceState> read() {
    return ask(COLUMNS)
        .thenCompose(columns -> columns.isEmpty() ? withoutTables() : withTables(keysIn(columns)));
  }

  private CompletableFuture<List<Row>> ask(String query) {
    return schema.keyspace().cql().rows(schema.keyspace().cql().statement(query, schema.name()));
  }

  private CompletableFuture<KeyspaceState> withoutTables() {
    return ask(KEYSPACE).thenApply(found -> unstaged(!found.isEmpty(), Map.of(), Map.of()));
  }

  private CompletableFuture<KeyspaceState> withTables(Map<String, Key> keys) {
    CompletableFuture<Map<String, String>> stored =
        Bookkeeping.STATE.key().equals(keys.get(Bookkeeping.STATE.name()))
            ? new Facts(schema.keyspace(), 0).all().read()
            : completedFuture(Map.of());
    return stored.thenCompose(facts -> inferred(unstaged(true, keys, facts)));
  }

  private KeyspaceState unstaged(boolean exists, Map<String, Key> keys, Map<String, String> facts) {
    Migration recorded = migration(keys, facts);
    return new KeyspaceState(
        schema.name(), exists, keys, recorded, new Stage.Settled(recorded.to()));
  }

  private CompletableFuture<KeyspaceState> inferred(KeyspaceState tables) {
    if (!tables.migration().isImplied()) {
      return completedFuture(staged(tables, tables.migration().phase(), false));
    }
    return phase(tables)
        .thenCombine(manifestMissing(tables), (phase, missing) -> staged(tables, phase, missing));
  }

  private KeyspaceState staged(KeyspaceState tables, Phase phase, boolean manifestMissing) {
    Migration stored = tables.migration();
    Layout from = stored.from();
    Layout to = manifestMissing ? Importer.INDEXES_ONLY : stored.to();
    // Until a start is recorded, every change is late. In the implied move, none is.
    long unrecorded = stored.isImplied() ? Long.MIN_VALUE : Long.MAX_VALUE;
    long lateUntil = Long.parseLong(stored.facts().getOrDefault(Fact.LATE_UNTIL, "" + unrecorded));
    Stage stage = new Stage.Settled(to);
    if (phase == Phase.MIGRATING || (phase == Phase.CUT_OVER && tables.has(from))) {
      stage = new Stage.Moving(from, to, phase == Phase.CUT_OVER, lateUntil);
    } else if (stored.has(Fact.DROP_PENDING) && !stored.has(Fact.ABANDONED) && tables.has(from)) {
      stage = new Stage.Finishing(from, to, lateUntil);
    }
    Migration migration =
        new Migration(stored.id(), from, stored.to(), phase, stored.copiedUntil(), stored.facts());
    return new KeyspaceState(schema.name(), true, tables.keys(), migration, stage);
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
    Map<Fact, String> facts = new Facts(schema.keyspace(), id).own(stored, Fact.values());
    Phase phase = Phase.valueOf(facts.getOrDefault(Fact.PHASE, Phase.FINISHED.name()));
    long restored = Long.parseLong(facts.getOrDefault(Fact.RESTORED_UNTIL, "0"));
    long copied = Math.max(restored, copiedUntil(stored, id, phase != Phase.FINISHED));
    return new Migration(id, from, to, phase, copied, facts);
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
    if (Layout.tablesOf(Layouts.UNRECORDED).stream().map(Table::name).anyMatch(keys::containsKey)
        || !Importer.of(schema.keyspace(), keys).found().isEmpty()) {
      return FOUR_TABLE;
    }
    return keys.keySet().stream()
        .flatMap(table -> schema.layouts().named(table).stream())
        .findFirst()
        .orElse(wanted);
  }

  private Layout layout(String layout) {
    String unknown =
        "has the layout " + Printable.quoted(layout) + ", which this release does not know";
    return schema.layouts().named(layout).orElseThrow(() -> tooNew(unknown));
  }

  private GraphException tooNew(String what) {
    return new GraphException("keyspace " + schema.name() + " " + what + ". Upgrade TripleSink.");
  }

  private CompletableFuture<Phase> phase(KeyspaceState tables) {
    if (tables.migration().has(Fact.PHASE) || !tables.has(LEGACY)) {
      return completedFuture(tables.migration().phase());
    }
    boolean newOnly = schema.settings().get(StoreSettings.WRITE_MODE) == WriteMode.FOUR_TABLE;
    return holdsTriples(tables, BY_SUBJECT)
        .thenCombine(
            holdsTriples(tables, LEGACY.listing()),
            (inNew, inOld) -> inNew || (!inOld && newOnly) ? Phase.CUT_OVER : Phase.MIGRATING);
  }

  /** The index is read first: a writer fills the manifest before it, so cannot look like a gap. */
  private CompletableFuture<Boolean> manifestMissing(KeyspaceState tables) {
    boolean recorded = tables.migration().has(Fact.MANIFEST_MISSING);
    Table manifest = FOUR_TABLE.listing();
    if (recorded || (tables.migration().has(Fact.FORMAT) && tables.has(manifest))) {
      return completedFuture(recorded);
    }
    return holdsTriples(tables, BY_SUBJECT)
        .thenCompose(
            indexed -> indexed ? holdsTriples(tables, manifest).thenApply(held -> !held) : NO);
  }

  private CompletableFuture<Boolean> holdsTriples(KeyspaceState tables, Table table) {
    return tables.has(table) ? schema.keyspace().holdsRows(table) : NO;
  }

  private static Map<String, Key> keysIn(List<Row> columns) {
    Map<String, Key> keys = new TreeMap<>();
    Map<String, List<Row>> tables = columns.stream().collect(groupingBy(row -> Cql.text(row, 0)));
    tables.forEach(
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
        return Math.max(ids.get(i), repaired(stored, ids.get(i) + " "));
      }
    }
    long backfilled = Report.parse(stored.get(Fact.BACKFILL.key())).until();
    return current == 0 && running ? 0 : Math.max(backfilled, repaired(stored, ""));
  }

  private static long repaired(Map<String, String> stored, String prefix) {
    return Long.parseLong(stored.getOrDefault(prefix + Fact.REPAIRED_UNTIL.key(), "0"));
  }
}
