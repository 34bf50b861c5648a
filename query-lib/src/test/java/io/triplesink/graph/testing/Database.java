package io.triplesink.graph.testing;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.BatchStatement;
import com.datastax.oss.driver.api.core.cql.BatchType;
import com.datastax.oss.driver.api.core.cql.BoundStatement;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.datastax.oss.driver.api.core.cql.ResultSet;
import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import com.datastax.oss.driver.api.core.cql.Statement;
import io.triplesink.devstack.RingSlice;
import io.triplesink.graph.GraphSettings;
import io.triplesink.graph.KnowledgeGraph;
import io.triplesink.graph.internal.engine.Layout;
import io.triplesink.graph.internal.graph.Store;
import io.triplesink.graph.internal.schema.Layouts;
import io.triplesink.graph.internal.schema.Schema;
import io.triplesink.graph.internal.schema.Waits;
import io.triplesink.graph.internal.toolkit.Keyspace;
import io.triplesink.graph.internal.toolkit.cql.Chunks;
import io.triplesink.graph.internal.toolkit.cql.Cql;
import io.triplesink.graph.internal.toolkit.cql.Sessions;
import io.triplesink.graph.model.GraphListener;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.settings.LayoutKind;
import io.triplesink.graph.settings.Settings;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** A real Cassandra, as a test sees it: through CQL of its own, not through the product. */
public final class Database implements AutoCloseable {
  public static final List<String> FOUR =
      List.of("triples_collection", "triples_s", "triples_p", "triples_o");
  public static final List<String> FIVE =
      Stream.concat(FOUR.stream(), Stream.of("triples")).toList();

  /** So few shards that a prefix is hot at three rows. */
  public static final List<String> SHARDED = List.of("sharded_3_s", "sharded_3_p", "sharded_3_o");

  /** The parts of TrustGraph's tables that hold a triple with no source. */
  public static final List<String> QUADS =
      List.of(
          "quads_by_collection", "quads_by_entity(S)", "quads_by_entity(P)", "quads_by_entity(O)");

  /** The product's layouts, and one that it has never heard of. */
  public static final Layouts LAYOUTS =
      new Layouts(List.of(Layouts.DEFAULT::named, BucketLayout::named));

  /** Whether {@code -Pslow} is on, under which tests take more triples and more layouts. */
  public static final boolean SLOW = "none".equals(System.getProperty("tests.excluded"));

  private static final AtomicInteger KEYSPACES = new AtomicInteger();

  private static final Executor WATCHERS = Executors.newCachedThreadPool();

  private final String address;
  private final Map<String, String> access;
  private final CqlSession session;

  public Database(String address) {
    this(address, Map.of());
  }

  public Database(String address, Map<String, String> more) {
    this.address = address;
    this.access = new HashMap<>(more);
    access.put("cassandra.contact.points", address);
    Map<String, String> values = new HashMap<>(access);
    values.put("datastax-java-driver.basic.request.consistency", "QUORUM");
    this.session = Sessions.open(new Settings(values));
  }

  /**
   * A lone node with many keyspaces. The driver would read the schema of them all after each
   * change, in every session, only to learn which node holds what.
   */
  public static Database crowded(String address) {
    return new Database(
        address, Map.of("datastax-java-driver.advanced.metadata.schema.enabled", "false"));
  }

  /** A new folder for a server, under the module's target. */
  public static Path folder(String name) {
    return Path.of("target", "servers", name + "-" + System.currentTimeMillis());
  }

  /** A name that no test has used. */
  public static String newName() {
    return "t" + KEYSPACES.incrementAndGet();
  }

  /** The settings that give a new keyspace one of those lists of tables. */
  public static Map<String, String> asking(List<String> tables) {
    if (tables.equals(SHARDED)) {
      return Map.of("schema.layout", "sharded", "schema.shards", "3");
    }
    if (tables.equals(QUADS)) {
      return Map.of("schema.layout", "trustgraph2");
    }
    return tables.equals(FIVE) ? Map.of("write.mode", "dual") : Map.of();
  }

  /** Has the product make a keyspace with those tables, which any client then follows. */
  public String create(String keyspace, List<String> tables) {
    store(session, keyspace, LAYOUTS, asking(tables)).prepare();
    return keyspace;
  }

  public String address() {
    return address;
  }

  /** The settings with which a client of the product's connects as this one did. */
  public Map<String, String> access() {
    return access;
  }

  public CqlSession session() {
    return session;
  }

  public GraphSettings settings(String keyspace) {
    Map<String, String> values = new HashMap<>(access);
    values.put("cassandra.keyspace", keyspace);
    values.put("cassandra.use.legacy", "false");
    return GraphSettings.from(values);
  }

  public KnowledgeGraph graph(String keyspace) {
    return KnowledgeGraph.over(session, settings(keyspace));
  }

  public KnowledgeGraph graph(String keyspace, String setting, String value) {
    return KnowledgeGraph.over(session, settings(keyspace).with(setting, value));
  }

  public Store store(String keyspace) {
    return store(session, keyspace);
  }

  public static Store store(CqlSession session, String keyspace) {
    return store(session, keyspace, LAYOUTS);
  }

  /** A store that waits only briefly for other programs, so it is not for tests with live ones. */
  public static Store store(CqlSession session, String keyspace, Layouts layouts) {
    return store(session, keyspace, layouts, Map.of());
  }

  public static Store store(
      CqlSession session, String keyspace, Layouts layouts, Map<String, String> values) {
    Settings settings = new Settings(values);
    GraphListener listener = new GraphListener() {};
    Waits brief = new Waits(Duration.ofMillis(400), List.of(Duration.ZERO), Duration.ofMillis(200));
    return Store.of(
        new Schema(
            new Keyspace(new Cql(session, settings, listener), keyspace, listener),
            settings,
            layouts,
            brief));
  }

  public ResultSet run(String cql, Object... values) {
    return session.execute(
        SimpleStatement.newInstance(cql, values).setTimeout(Duration.ofMinutes(1)));
  }

  /** A new keyspace with the given tables, in which {@code $} stands for its name. */
  public String keyspaceWith(String... ddl) {
    String keyspace = newName();
    run(
        "CREATE KEYSPACE "
            + keyspace
            + " WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}");
    Stream.of(ddl).forEach(each -> run(each.replace("$", keyspace)));
    return keyspace;
  }

  /** A new keyspace with only the legacy table and its indexes. */
  public String legacyKeyspace() {
    return keyspaceWith(
        "CREATE TABLE $.triples (collection text, s text, p text, o text, PRIMARY KEY (collection, s, p, o))",
        "CREATE INDEX triples_s ON $.triples (s)",
        "CREATE INDEX triples_p ON $.triples (p)",
        "CREATE INDEX triples_o ON $.triples (o)");
  }

  /** Writes rows as another program would. */
  public void put(String keyspace, String table, String collection, Collection<Triple> triples) {
    if (!table.startsWith("triples")) {
      triples.forEach(t -> put(keyspace, table, collection, t, System.currentTimeMillis() * 1000));
      return;
    }
    PreparedStatement insert =
        session.prepare(
            "INSERT INTO " + keyspace + "." + table + " (collection, s, p, o) VALUES (?, ?, ?, ?)");
    for (List<Triple> chunk : Chunks.of(List.copyOf(triples), table.equals("triples") ? 500 : 10)) {
      BatchStatement batch = BatchStatement.newInstance(BatchType.UNLOGGED);
      session.execute(
          batch.addAll(
              chunk.stream().map(t -> insert.bind(collection, t.s(), t.p(), t.o())).toList()));
    }
  }

  public void put(String keyspace, String table, String collection, Triple t, long stamp) {
    Optional<LayoutRows> other = LayoutRows.of(this, keyspace, table);
    if (other.isPresent()) {
      other.get().put(collection, t, stamp);
      return;
    }
    if (QuadRows.isQuads(table)) {
      new QuadRows(this, keyspace, table).put(collection, t, stamp);
      return;
    }
    if (ShardedRows.isSharded(table)) {
      new ShardedRows(this, keyspace, table).put(collection, t, stamp);
      return;
    }
    run(
        "INSERT INTO %s.%s (collection, s, p, o) VALUES (?, ?, ?, ?) USING TIMESTAMP ?"
            .formatted(keyspace, table),
        collection,
        t.s(),
        t.p(),
        t.o(),
        stamp);
  }

  /** How many of a collection's prefixes are hot in a sharded table. */
  public long markers(String keyspace, String table, String collection) {
    return new ShardedRows(this, keyspace, table).markers(collection);
  }

  public void deleteRow(String keyspace, String table, String collection, Triple t) {
    Optional<LayoutRows> other = LayoutRows.of(this, keyspace, table);
    if (other.isPresent()) {
      other.get().delete(collection, t);
      return;
    }
    if (QuadRows.isQuads(table)) {
      new QuadRows(this, keyspace, table).delete(collection, t);
      return;
    }
    if (ShardedRows.isSharded(table)) {
      new ShardedRows(this, keyspace, table).delete(collection, t);
      return;
    }
    run(
        "DELETE FROM "
            + keyspace
            + "."
            + table
            + " WHERE collection = ? AND s = ? AND p = ? AND o = ?",
        collection,
        t.s(),
        t.p(),
        t.o());
  }

  /** Every triple of a collection that a table holds. */
  public Set<Triple> triples(String keyspace, String table, String collection) {
    Optional<LayoutRows> other = LayoutRows.of(this, keyspace, table);
    if (other.isPresent()) {
      return other.get().triples(collection);
    }
    if (QuadRows.isQuads(table)) {
      return new QuadRows(this, keyspace, table).triples(collection);
    }
    if (ShardedRows.isSharded(table)) {
      return new ShardedRows(this, keyspace, table).triples(collection);
    }
    String select =
        "SELECT collection, s, p, o FROM %s.%s WHERE token(%3$s) >= ? AND token(%3$s) <= ?"
            .formatted(keyspace, table, partitionKey(keyspace, table));
    Set<Triple> triples = new HashSet<>();
    for (RingSlice slice : RingSlice.ALL) {
      for (Row row : run(select, slice.first(), slice.last())) {
        if (collection.equals(row.getString(0))) {
          triples.add(new Triple(row.getString(1), row.getString(2), row.getString(3)));
        }
      }
    }
    return triples;
  }

  private String partitionKey(String keyspace, String table) {
    return run(
            "SELECT column_name, kind, position FROM system_schema.columns"
                + " WHERE keyspace_name = ? AND table_name = ?",
            keyspace,
            table)
        .all()
        .stream()
        .filter(column -> column.getString(1).equals("partition_key"))
        .sorted(comparingInt(column -> column.getInt(2)))
        .map(column -> column.getString(0))
        .collect(joining(", "));
  }

  /** Asserts that each table holds exactly these triples of a collection. */
  public void assertHolds(
      String keyspace, List<String> tables, String collection, Collection<Triple> expected) {
    Set<Triple> wanted = new HashSet<>(expected);
    for (String table : tables) {
      Set<Triple> held = triples(keyspace, table, collection);
      assertThat(held.stream().filter(t -> !wanted.contains(t)).limit(5))
          .as("surplus in %s of %s", table, collection)
          .isEmpty();
      assertThat(wanted.stream().filter(t -> !held.contains(t)).limit(5))
          .as("missing from %s of %s", table, collection)
          .isEmpty();
    }
  }

  public Set<String> tables(String keyspace) {
    return run("SELECT table_name FROM system_schema.tables WHERE keyspace_name = ?", keyspace)
        .all()
        .stream()
        .map(row -> row.getString(0))
        .collect(toSet());
  }

  @Override
  public void close() {
    session.close();
  }

  /**
   * The real session, with an action run before each statement goes out. The action may wait, so it
   * never runs on a thread of the driver's.
   */
  public CqlSession watched(Consumer<Statement<?>> before) {
    return (CqlSession)
        Proxy.newProxyInstance(
            CqlSession.class.getClassLoader(),
            new Class<?>[] {CqlSession.class},
            (proxy, method, arguments) -> {
              if (method.getName().equals("executeAsync")) {
                Statement<?> statement = (Statement<?>) arguments[0];
                boolean driver =
                    Thread.currentThread().getName().matches("s\\d+-(io|admin|timer)-.*");
                return CompletableFuture.runAsync(
                        () -> before.accept(statement), driver ? WATCHERS : Runnable::run)
                    .thenCompose(done -> session.executeAsync(statement));
              }
              try {
                return method.invoke(session, arguments);
              } catch (InvocationTargetException e) {
                throw e.getCause();
              }
            });
  }

  public static String cqlOf(Statement<?> statement) {
    if (statement instanceof BatchStatement batch) {
      return StreamSupport.stream(batch.spliterator(), false)
          .map(Database::cqlOf)
          .collect(joining("; "));
    }
    return statement instanceof BoundStatement bound
        ? bound.getPreparedStatement().getQuery()
        : ((SimpleStatement) statement).getQuery();
  }

  /** One of each engine, with so few shards that a prefix is hot at three rows. */
  public static List<Layout> engines() {
    return Stream.concat(
            Stream.of(LayoutKind.values()).map(kind -> Layouts.of(kind, 3)),
            Stream.of(new BucketLayout()))
        .toList();
  }
}
