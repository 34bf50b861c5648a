package io.triplesink.graph.internal.graph;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.Row;
import io.triplesink.graph.failure.Futures;
import io.triplesink.graph.internal.cql.Cql;
import io.triplesink.graph.internal.cql.Sessions;
import io.triplesink.graph.internal.engine.Layout;
import io.triplesink.graph.internal.keyspace.Keyspace;
import io.triplesink.graph.internal.schema.Layouts;
import io.triplesink.graph.internal.schema.Schema;
import io.triplesink.graph.internal.schema.Waits;
import io.triplesink.graph.internal.table.Table;
import io.triplesink.graph.model.GraphListener;
import io.triplesink.graph.settings.Parsers;
import io.triplesink.graph.settings.Settings;
import io.triplesink.graph.settings.StoreSettings;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The stores of any number of keyspaces, over one driver session. */
public final class Cluster implements AutoCloseable {
  private final Cql cql;
  private final Settings settings;
  private final GraphListener listener;
  private final Runnable onClose;
  private final Map<String, Store> stores = new ConcurrentHashMap<>();

  private Cluster(CqlSession session, Settings settings, GraphListener listener, Runnable onClose) {
    this.cql = new Cql(session, settings, listener);
    this.settings = settings;
    this.listener = listener;
    this.onClose = onClose;
  }

  /** Opens a session, which {@link #close} closes. */
  public static Cluster connect(Settings settings, GraphListener listener) {
    CqlSession session = Sessions.open(settings);
    return new Cluster(
        session, settings, listener, () -> session.forceCloseAsync().toCompletableFuture().join());
  }

  /** Uses a session that stays the caller's to close. */
  public static Cluster over(CqlSession session, Settings settings, GraphListener listener) {
    return new Cluster(session, settings, listener, () -> {});
  }

  /** The store in {@code cassandra.keyspace}. */
  public Store store() {
    return store(settings.get(StoreSettings.KEYSPACE));
  }

  public Store store(String keyspace) {
    Store known = stores.get(keyspace);
    return known != null
        ? known
        : stores.computeIfAbsent(
            Parsers.keyspace(keyspace),
            name ->
                Store.of(
                    new Schema(
                        new Keyspace(cql, name, listener),
                        settings,
                        Layouts.DEFAULT,
                        Waits.DEFAULT)));
  }

  /** The keyspaces that have a table of any layout's, in order of name. */
  public List<String> keyspaces() {
    String tables = "SELECT keyspace_name, table_name FROM system_schema.tables";
    List<Row> rows = Futures.await(cql.rows(cql.statement(tables)));
    List<String> plain = Layout.tablesOf(Layouts.UNRECORDED).stream().map(Table::name).toList();
    return rows.stream()
        .filter(
            row ->
                plain.contains(Cql.text(row, 1))
                    || Layouts.DEFAULT.named(Cql.text(row, 1)).isPresent())
        .map(row -> Cql.text(row, 0))
        // A name with capitals can only have been quoted, and no setting can give it.
        .filter(name -> name.equals(name.toLowerCase(Locale.ROOT)))
        .distinct()
        .sorted()
        .toList();
  }

  @Override
  public void close() {
    onClose.run();
  }
}
