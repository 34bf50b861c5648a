package io.triplesink.graph.internal.schema;

import io.triplesink.graph.internal.api.failure.Futures;
import io.triplesink.graph.internal.api.settings.Settings;
import io.triplesink.graph.internal.api.settings.StoreSettings;
import io.triplesink.graph.internal.api.settings.WriteMode;
import io.triplesink.graph.internal.cql.Cql;
import io.triplesink.graph.internal.cql.LongRows;
import io.triplesink.graph.internal.cql.Names;
import io.triplesink.graph.internal.cql.Pages;
import io.triplesink.graph.internal.cql.Position;
import io.triplesink.graph.internal.cql.Room;
import io.triplesink.graph.internal.cql.Rows;
import io.triplesink.graph.internal.layout.Layout;
import io.triplesink.graph.internal.layout.Layouts;
import io.triplesink.graph.internal.layout.Plan;
import io.triplesink.graph.internal.table.Select;
import io.triplesink.graph.internal.table.Table;
import io.triplesink.graph.internal.table.TableRow;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One keyspace: what the writer, the reader and the rest share. */
public final class Keyspace {
  private final Cql cql;
  private final Names names;
  private final Settings settings;
  private final Layouts layouts;
  private final Waits waits;
  private final WriteMode mode;
  private final StateCache states;
  private final Setup setup;
  private final LongRows longRows = new LongRows(plan -> first(plan, 1, false));

  public Keyspace(Cql cql, String name, Settings settings, Layouts layouts, Waits waits) {
    this.cql = cql;
    this.names = new Names(name);
    this.settings = settings;
    this.layouts = layouts;
    this.waits = waits;
    this.mode = settings.get(StoreSettings.WRITE_MODE);
    this.states = new StateCache(new StateReader(this), waits.stateAge());
    this.setup = new Setup(this);
  }

  public Cql cql() {
    return cql;
  }

  public String name() {
    return names.keyspace();
  }

  public Names names() {
    return names;
  }

  public Settings settings() {
    return settings;
  }

  /** The layout that the settings ask a new keyspace to have. */
  Layout wantedLayout() {
    return Layouts.of(settings.get(StoreSettings.LAYOUT), settings.get(StoreSettings.SHARDS));
  }

  /** The layouts of a keyspace in format 1. */
  public Layouts firstLayouts() {
    return layouts;
  }

  public Waits waits() {
    return waits;
  }

  public WriteMode mode() {
    return mode;
  }

  public StateTable stateTable(Migration migration) {
    return stateTable(migration.id());
  }

  StateTable stateTable(long id) {
    return new StateTable(cql, names.of(Bookkeeping.STATE), id);
  }

  /** A recent state. While the keyspace is in steady use, this never waits for Cassandra. */
  public CompletableFuture<KeyspaceState> recent() {
    return states.recent();
  }

  /** The state as it is now. */
  public KeyspaceState current() {
    return states.current();
  }

  public boolean isWritable() {
    return setup.isDone(Futures.await(recent()));
  }

  /** A recent state, once the keyspace has all that a writer needs. */
  public KeyspaceState writable() {
    return setup.complete(Futures.await(recent()));
  }

  /** Creates a layout's tables, if that is allowed. */
  public void create(Layout layout) {
    setup.create(Bookkeeping.with(layout), layout.schemaFile());
  }

  void createSearchTables() {
    setup.create(Bookkeeping.SEARCH, "schema-search.cql");
  }

  public LongRows longRows() {
    return longRows;
  }

  /**
   * A plan's rows for a lookup, whose caller does not wait for a second try.
   *
   * @param limit the most that will be wanted
   * @param from where to start, or null if they may come in any order and no position is needed
   */
  public Rows lookUp(Plan plan, int limit, @Nullable Position from) {
    return new Rows(pages(false), plan, limit, from);
  }

  /** All of a plan's rows, with further tries after a failure. */
  public Rows scan(Plan plan) {
    return scan(plan, Position.START);
  }

  public Rows scan(Plan plan, Position from) {
    return new Rows(pages(true), plan, Integer.MAX_VALUE, from);
  }

  /** Reads many plans side by side, and passes on their rows in pages that mix them. */
  public void scan(Stream<Plan> plans, Consumer<List<TableRow>> action) {
    Rows.forEachPage(plans.map(this::scan), action);
  }

  /** A plan's first few rows, in any order. */
  public CompletableFuture<List<TableRow>> first(Plan plan, int limit, boolean retries) {
    return new Rows(pages(retries), plan, limit, null).take(limit, Room.endless());
  }

  private Pages pages(boolean retries) {
    return new Pages(cql, names, longRows, retries);
  }

  public boolean findsAny(Plan plan) {
    return !Futures.await(first(plan, 1, true)).isEmpty();
  }

  public CompletableFuture<Boolean> holdsRows(Table table) {
    Plan any = Plan.of(new Select(table, Map.of()).reading(Select.Extent.KEYS));
    return first(any, 1, false).thenApply(rows -> !rows.isEmpty());
  }
}
