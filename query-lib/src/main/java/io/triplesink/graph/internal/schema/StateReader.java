package io.triplesink.graph.internal.schema;

import static java.util.stream.Collectors.groupingBy;

import com.datastax.oss.driver.api.core.cql.Row;
import io.triplesink.graph.internal.api.settings.StoreSettings;
import io.triplesink.graph.internal.api.settings.WriteMode;
import io.triplesink.graph.internal.api.text.Printable;
import io.triplesink.graph.internal.cql.Cql;
import io.triplesink.graph.internal.layout.Layout;
import io.triplesink.graph.internal.layout.Layouts;
import io.triplesink.graph.internal.layout.OlderTable;
import io.triplesink.graph.internal.table.Column;
import io.triplesink.graph.internal.table.Key;
import io.triplesink.graph.internal.table.Table;
import io.triplesink.graph.model.GraphException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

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

  private final Keyspace keyspace;
  private final String name;

  private final Layouts first;

  StateReader(Keyspace keyspace) {
    this.keyspace = keyspace;
    this.name = keyspace.name();

    this.first = keyspace.firstLayouts();
  }

  CompletableFuture<KeyspaceState> read() {
    return ask(COLUMNS)
        .thenCompose(columns -> columns.isEmpty() ? withoutTables() : withTables(keysIn(columns)));
  }

  private CompletableFuture<List<Row>> ask(String query) {
    return keyspace.cql().rows(keyspace.cql().statement(query, name));
  }

  private CompletableFuture<KeyspaceState> withoutTables() {
    Migration unwritten = migration(Map.of(), Map.of());
    return ask(KEYSPACE)
        .thenApply(found -> new KeyspaceState(name, !found.isEmpty(), Map.of(), unwritten, false));
  }

  private CompletableFuture<KeyspaceState> withTables(Map<String, Key> keys) {
    CompletableFuture<Map<String, String>> stored =
        Bookkeeping.STATE.key().equals(keys.get(Bookkeeping.STATE.name()))
            ? keyspace.stateTable(0).read()
            : CompletableFuture.completedFuture(Map.of());
    return stored.thenCompose(
        facts -> {
          Migration recorded = migration(keys, facts);
          KeyspaceState tables = new KeyspaceState(name, true, keys, recorded, false);
          return !recorded.isFormatOne()
              ? CompletableFuture.completedFuture(tables)
              : phase(tables)
                  .thenCombine(
                      manifestMissing(tables),
                      (phase, missing) ->
                          new KeyspaceState(name, true, keys, recorded.in(phase), missing));
        });
  }

  private Migration migration(Map<String, Key> keys, Map<String, String> stored) {
    String format = stored.get(Fact.FORMAT.key());
    if (format != null && !format.equals(Formats.ONE) && !format.equals(Formats.TWO)) {
      throw tooNew(
          "is in format " + Printable.quoted(format) + ", and this release reads formats 1 and 2");
    }
    long id = 0;
    Layouts layouts = first;
    if (stored.containsKey(Fact.LAYOUTS.key())) {
      String[] fields = stored.get(Fact.LAYOUTS.key()).split(" ", -1);
      id = Long.parseLong(fields[0]);
      layouts = new Layouts(layout(fields[1]), layout(fields[2]));
    } else if (format == null) {
      Layout layout = layoutOfNew(keys);
      if (!Layouts.DEFAULT.both().contains(layout)) {
        id = 1;
        layouts = new Layouts(layout, layout);
      }
    }
    Map<Fact, String> facts = keyspace.stateTable(id).own(stored);
    Function<Fact, Report> report =
        fact -> facts.containsKey(fact) ? Report.parse(facts.get(fact)) : Report.NOT_RUN;
    long lateUntil =
        id == 0
            ? Long.MIN_VALUE
            : Long.parseLong(facts.getOrDefault(Fact.LATE_UNTIL, Long.toString(Long.MAX_VALUE)));
    return new Migration(
        id,
        layouts.from(),
        layouts.to(),
        Phase.valueOf(facts.getOrDefault(Fact.PHASE, Phase.FINISHED.name())),
        lateUntil,
        copiedUntil(stored, id, facts),
        facts.keySet(),
        report.apply(Fact.BACKFILL),
        report.apply(Fact.VERIFICATION));
  }

  /**
   * A keyspace that no writer has seen has the layout of its tables, or else that of the settings.
   */
  private Layout layoutOfNew(Map<String, Key> keys) {
    Layout wanted = keyspace.wantedLayout();
    if (keyspace.settings().get(StoreSettings.LAYOUT).mayLieBesideOlderTables()
        && keys.containsKey(wanted.tables().get(0).name())) {
      return wanted;
    }
    boolean inFormatOne =
        Layouts.tablesOf(first.both()).stream().anyMatch(table -> keys.containsKey(table.name()))
            || keys.entrySet().stream()
                .anyMatch(table -> OlderTable.of(table.getKey(), table.getValue()).isPresent());
    return inFormatOne
        ? Layouts.DEFAULT.to()
        : keys.keySet().stream()
            .flatMap(table -> Layouts.named(table).stream())
            .findFirst()
            .orElse(wanted);
  }

  private Layout layout(String layout) {
    return Layouts.named(layout)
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
    if (tables.migration().has(Fact.PHASE) || !tables.has(first.from())) {
      return CompletableFuture.completedFuture(tables.migration().phase());
    }
    return holdsTriples(tables, first.to(), Table.Role.INDEX)
        .thenCombine(
            holdsTriples(tables, first.from(), Table.Role.MANIFEST),
            (inNew, inOld) ->
                inNew || (!inOld && keyspace.mode() == WriteMode.FOUR_TABLE)
                    ? Phase.CUT_OVER
                    : Phase.MIGRATING);
  }

  /** The index is read first: a writer fills the manifest before it, so cannot look like a gap. */
  private CompletableFuture<Boolean> manifestMissing(KeyspaceState tables) {
    boolean recorded = tables.migration().has(Fact.MANIFEST_MISSING);
    Layout layout = first.to();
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
        .map(keyspace::holdsRows)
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
  private static long copiedUntil(
      Map<String, String> stored, long current, Map<Fact, String> facts) {
    boolean running =
        !facts.getOrDefault(Fact.PHASE, Phase.FINISHED.name()).equals(Phase.FINISHED.name());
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
    return backfill == null
        ? 0
        : Report.parse(backfill)
            .time()
            .map(time -> ChronoUnit.MICROS.between(Instant.EPOCH, time.plusSeconds(1)))
            .orElse(0L);
  }
}
