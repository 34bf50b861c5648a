package io.triplesink.graph.internal.schema;

import static io.triplesink.graph.failure.Failures.refusal;

import com.datastax.oss.driver.api.core.NoNodeAvailableException;
import com.datastax.oss.driver.api.core.loadbalancing.NodeDistance;
import com.datastax.oss.driver.api.core.metadata.Node;
import com.datastax.oss.driver.api.core.metadata.NodeState;
import io.triplesink.graph.failure.Failures;
import io.triplesink.graph.failure.Futures;
import io.triplesink.graph.failure.Retries;
import io.triplesink.graph.internal.engine.Layout;
import io.triplesink.graph.internal.engine.SourcedLayout;
import io.triplesink.graph.internal.toolkit.Bookkeeping;
import io.triplesink.graph.internal.toolkit.cql.Cql;
import io.triplesink.graph.internal.toolkit.rows.Column;
import io.triplesink.graph.internal.toolkit.rows.Table;
import io.triplesink.graph.model.GraphException;
import io.triplesink.graph.settings.LayoutKind;
import io.triplesink.graph.settings.Settings;
import io.triplesink.graph.settings.StoreSettings;
import io.triplesink.graph.settings.WriteMode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Gets a keyspace ready for writing: creates what is missing and records the first facts. */
final class Setup {
  private static final Logger LOG = LoggerFactory.getLogger(Setup.class);
  private static final Duration DDL_TIMEOUT = Duration.ofMinutes(1);

  private final Schema schema;
  private final Cql cql;
  private final WriteMode mode;
  private final Settings settings;
  private final AtomicBoolean compared = new AtomicBoolean();
  private final Semaphore running = new Semaphore(1);
  private volatile @Nullable KeyspaceState ready;

  Setup(Schema schema) {
    this.schema = schema;
    this.cql = schema.keyspace().cql();
    this.settings = schema.settings();
    this.mode = settings.get(StoreSettings.WRITE_MODE);
  }

  /**
   * A node can be seconds late in hearing of a new table, and the driver's wait for agreement
   * misses that when it asks the late node. So the steps are repeated for about ten seconds.
   */
  KeyspaceState complete(KeyspaceState recent) {
    if (recent.equals(ready) || isDone(recent)) {
      ready = recent;
      return warnIfUnwanted(recent);
    }
    Futures.acquire(running);
    try {
      GraphException late =
          new GraphException("the nodes do not yet agree on the schema", null, true);
      return new Retries(Retries.BRIEFLY, late::equals, failure -> {}).call(() -> attempt(late));
    } finally {
      running.release();
    }
  }

  private KeyspaceState attempt(GraphException late) {
    KeyspaceState state = schema.current();
    if (!isDone(state) && noneWasDropped(state)) {
      run(state);
      state = schema.current();
    }
    if (!isDone(state)) {
      throw late;
    }
    return warnIfUnwanted(state);
  }

  /** Creates some tables, if that is allowed. The file is what creates them if it is not. */
  void create(List<Table> tables, String file) {
    KeyspaceState state = schema.current();
    checkBeforeCreating(state, tables, file);
    tables.forEach(table -> create(state, table));
  }

  /**
   * Throws if a table is gone from a keyspace that has had triples: made again, it would answer as
   * if it were whole. Returns false while a node may only be late in hearing of it.
   */
  private boolean noneWasDropped(KeyspaceState state) {
    Migration migration = state.migration();
    List<Table> made = new ArrayList<>(List.of(Bookkeeping.FENCES));
    made.addAll(Layout.tablesOf(state.stage().inUse()));
    if (migration.to() instanceof SourcedLayout) {
      made.add(Bookkeeping.SOURCE_FENCES);
    }
    if (migration.has(Fact.SEARCH_READY)) {
      made.addAll(Bookkeeping.SEARCH);
    }
    made.removeIf(table -> state.keys().containsKey(table.name()));
    if (made.isEmpty() || !migration.has(Fact.FORMAT) || !mayHaveHadTriples(state)) {
      return true;
    }
    if (!cql.session().checkSchemaAgreement()) {
      return false;
    }
    throw refusal(
        "table %s.%s was dropped, and is not made again, since it would be empty. Restore it from a snapshot. Or create it as the files in config do, and run: triplesink verify --repair. A migration to it can also be abandoned.",
        schema.name(), made.get(0).name());
  }

  private boolean mayHaveHadTriples(KeyspaceState state) {
    return state.stage() instanceof Stage.Moving
        || schema.holdsRows(state, Bookkeeping.METADATA)
        || schema.holdsRows(state, Bookkeeping.FENCES);
  }

  private KeyspaceState warnIfUnwanted(KeyspaceState state) {
    if (!compared.getAndSet(true) && settings.has(StoreSettings.LAYOUT)) {
      Layout wanted = schema.wantedLayout();
      Layout has = state.migration().to();
      boolean anyShards =
          wanted.getClass() == has.getClass() && !settings.has(StoreSettings.SHARDS);
      if (!wanted.equals(has) && !anyShards) {
        String kept = "keyspace %s exists, and keeps %s".formatted(schema.name(), has);
        String fix = "To move it, run: triplesink migrate start --to " + wanted.option();
        LOG.warn("The settings ask for {}, but {}. {}", wanted, kept, fix);
      }
    }
    return state;
  }

  boolean isDone(KeyspaceState state) {
    Migration migration = state.migration();
    return migration.has(Fact.FORMAT)
        && Bookkeeping.ALL.stream().allMatch(state::has)
        && needed(migration).stream().allMatch(state::has)
        && state.stage().inUse().stream().allMatch(state::has)
        && (!migration.has(Fact.SEARCH) || Bookkeeping.SEARCH.stream().allMatch(state::has))
        && (!state.has(migration.from()) || migration.has(Fact.PHASE));
  }

  /** Each step can be run again, and format 1 is recorded last. */
  private void run(KeyspaceState state) {
    List<Table> needed = needed(state.migration());
    checkBeforeCreating(state, needed, state.migration().to().schemaFile());
    checkLayoutIsClear(state);
    if (!state.exists()) {
      createKeyspace();
    }
    Bookkeeping.ALL.forEach(table -> create(state, table));
    if (!state.migration().isImplied() && !state.migration().has(Fact.LAYOUTS)) {
      new Migrations(schema).found(state.migration());
      if (!new Migrations(schema).isCurrent(state.migration())) {
        return;
      }
    }
    Facts facts = schema.facts(state.migration());
    if (state.manifestMissing()) {
      facts.record(Fact.MANIFEST_MISSING);
    }
    needed.forEach(table -> create(state, table));
    if (settings.get(StoreSettings.CREATE_SCHEMA) && !state.migration().has(Fact.PHASE)) {
      needed.forEach(this::index);
    }
    if (state.migration().has(Fact.SEARCH)) {
      create(Bookkeeping.SEARCH, Bookkeeping.SEARCH_FILE);
    }
    KeyspaceState created = schema.current();
    if (created.has(created.migration().from()) && !created.migration().has(Fact.PHASE)) {
      facts.all().putFirst(facts.name(Fact.PHASE), created.migration().phase().name());
    }
    facts.all().putFirst(facts.name(Fact.FORMAT), Migrations.ONE);
  }

  /** The first writer's choice is for good, so it is not left to a default. */
  private void checkLayoutIsClear(KeyspaceState state) {
    boolean unchosen =
        state.migration().isImplied()
            && !state.migration().has(Fact.FORMAT)
            && !settings.has(StoreSettings.LAYOUT);
    for (LayoutKind kind : LayoutKind.values()) {
      Layout other = Layouts.of(kind, settings.get(StoreSettings.SHARDS));
      boolean beside = kind.mayLieBesideOlderTables() && state.has(other);
      if (unchosen && beside && schema.holdsRows(state, other.listing())) {
        throw refusal(
            "nothing was changed: keyspace %s has triples in %s, and older tables too. Say which to use from now on: set schema.layout to %s or four_table",
            schema.name(), other, kind.word());
      }
    }
  }

  /** The new layout is made in every mode, so that a removal never misses a backfilled row. */
  private List<Table> needed(Migration migration) {
    boolean wantsOld = mode == WriteMode.DUAL || mode == WriteMode.LEGACY;
    boolean both = wantsOld && migration.isImplied() && !migration.has(Fact.PHASE);
    return Layout.tablesToCreate(both ? migration.layouts() : List.of(migration.to()));
  }

  /** {@code CREATE TABLE IF NOT EXISTS} would accept a table with the wrong key. */
  private void checkBeforeCreating(KeyspaceState state, List<Table> needed, String file) {
    boolean mayCreate = settings.get(StoreSettings.CREATE_SCHEMA);
    String fix = "schema.create is false, so create it as config/" + file + " does.";
    if (!state.exists() && !mayCreate) {
      throw new GraphException("keyspace " + schema.name() + " does not exist. " + fix);
    }
    for (Table table : Stream.concat(needed.stream(), Bookkeeping.ALL.stream()).toList()) {
      if (!state.has(table) && (!mayCreate || state.keys().containsKey(table.name()))) {
        throw state.problemWith(table, fix);
      }
    }
  }

  private void createKeyspace() {
    int nodes = cql.session().getMetadata().getNodes().size();
    String replication = Replication.of(settings, schema.name(), localNodes(), nodes);
    LOG.info("Creating keyspace {} with replication {}", schema.name(), replication);
    change(
        "CREATE KEYSPACE IF NOT EXISTS \""
            + schema.name()
            + "\" WITH replication = "
            + replication);
  }

  private void create(KeyspaceState state, Table table) {
    if (!state.has(table)) {
      LOG.info("Creating table {}.{}", schema.name(), table.name());
      change(table.create(table.in(schema.name())));
    }
  }

  private void index(Table table) {
    String ddl = "CREATE INDEX IF NOT EXISTS %1$s_%2$s ON %3$s (%2$s)";
    for (Column column : table.indexed()) {
      change(ddl.formatted(table.name(), column.name(), table.in(schema.name())));
    }
  }

  /**
   * Every client picks the same node, because two nodes that create one table at the same time give
   * it two identities.
   */
  private void change(String ddl) {
    Node coordinator =
        localNodes().stream()
            .filter(node -> node.getState() == NodeState.UP)
            .min(Comparator.comparing(node -> String.valueOf(node.getHostId())))
            .orElse(null);
    cql.execute(cql.statement(ddl).setTimeout(DDL_TIMEOUT).setNode(coordinator));
  }

  private List<Node> localNodes() {
    Collection<Node> nodes = cql.session().getMetadata().getNodes().values();
    Node local =
        nodes.stream()
            .filter(node -> node.getDistance() == NodeDistance.LOCAL)
            .findFirst()
            .orElseThrow(() -> Failures.explain(new NoNodeAvailableException()));
    return nodes.stream()
        .filter(node -> Objects.equals(local.getDatacenter(), node.getDatacenter()))
        .toList();
  }
}
