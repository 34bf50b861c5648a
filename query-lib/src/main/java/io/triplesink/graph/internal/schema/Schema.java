package io.triplesink.graph.internal.schema;

import io.triplesink.graph.failure.Futures;
import io.triplesink.graph.internal.engine.Layout;
import io.triplesink.graph.internal.engine.TableEngine;
import io.triplesink.graph.internal.toolkit.Keyspace;
import io.triplesink.graph.internal.toolkit.rows.Table;
import io.triplesink.graph.settings.Settings;
import io.triplesink.graph.settings.StoreSettings;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/** Follows what a keyspace stores of itself, gets it ready for writing, and opens its layouts. */
public final class Schema {
  private final Keyspace keyspace;
  private final Settings settings;
  private final Layouts layouts;
  private final Waits waits;
  private final StateCache states;
  private final Setup setup;
  private final Map<String, TableEngine> engines = new ConcurrentHashMap<>();

  public Schema(Keyspace keyspace, Settings settings, Layouts layouts, Waits waits) {
    this.keyspace = keyspace;
    this.settings = settings;
    this.layouts = layouts;
    this.waits = waits;
    this.states = new StateCache(new StateReader(this), waits.stateAge());
    this.setup = new Setup(this);
  }

  public Keyspace keyspace() {
    return keyspace;
  }

  public String name() {
    return keyspace.name();
  }

  public Settings settings() {
    return settings;
  }

  public Waits waits() {
    return waits;
  }

  public TableEngine engine(Layout layout) {
    return engines.computeIfAbsent(layout.toString(), name -> layout.open(keyspace));
  }

  public List<TableEngine> engines(List<Layout> some) {
    return some.stream().map(this::engine).toList();
  }

  /** A recent state. While the keyspace is in steady use, this never waits for Cassandra. */
  public CompletableFuture<KeyspaceState> recent() {
    return states.recent();
  }

  /** The state as it is now. */
  public KeyspaceState current() {
    return states.current();
  }

  /** Whether the table is there, and has any row. */
  public boolean holdsRows(KeyspaceState state, Table table) {
    return state.has(table) && Futures.await(keyspace.holdsRows(table));
  }

  public boolean isWritable() {
    return setup.isDone(Futures.await(recent()));
  }

  /** A recent state, once the keyspace has all that a writer needs. */
  public KeyspaceState writable() {
    return setup.complete(Futures.await(recent()));
  }

  /** Creates some tables, if that is allowed. The file is what creates them if it is not. */
  public void create(List<Table> tables, String file) {
    setup.create(tables, file);
  }

  public Facts facts(Migration migration) {
    return new Facts(keyspace, migration.id());
  }

  Layouts layouts() {
    return layouts;
  }

  /** The layout that the settings ask a new keyspace to have. */
  Layout wantedLayout() {
    return Layouts.of(settings.get(StoreSettings.LAYOUT), settings.get(StoreSettings.SHARDS));
  }
}
