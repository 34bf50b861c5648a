package io.triplesink.graph.internal.graph;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.Row;
import io.triplesink.graph.failure.Futures;
import io.triplesink.graph.internal.engine.Layout;
import io.triplesink.graph.internal.schema.Layouts;
import io.triplesink.graph.internal.schema.Schema;
import io.triplesink.graph.internal.schema.Waits;
import io.triplesink.graph.internal.toolkit.Keyspace;
import io.triplesink.graph.internal.toolkit.cql.Cql;
import io.triplesink.graph.internal.toolkit.rows.Table;
import io.triplesink.graph.model.GraphListener;
import io.triplesink.graph.settings.Parsers;
import io.triplesink.graph.settings.Settings;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/** The stores of any number of keyspaces, over one driver session. */
public final class Cluster {
  private final Cql cql;
  private final Settings settings;
  private final GraphListener listener;
  private final Map<String, Store> stores = new ConcurrentHashMap<>();

  public Cluster(CqlSession session, Settings settings, GraphListener listener) {
    this.cql = new Cql(session, settings, listener);
    this.settings = settings;
    this.listener = listener;
  }

  public Store store(String keyspace) {
    Store known = stores.get(keyspace);
    return known != null ? known : stores.computeIfAbsent(Parsers.keyspace(keyspace), this::open);
  }

  private Store open(String name) {
    Keyspace keyspace = new Keyspace(cql, name, listener);
    return Store.of(new Schema(keyspace, settings, Layouts.DEFAULT, Waits.DEFAULT));
  }

  /** The keyspaces that have a table of any layout's, in order of name. */
  public List<String> keyspaces() {
    String tables = "SELECT keyspace_name, table_name FROM system_schema.tables";
    List<Row> rows = Futures.await(cql.rows(cql.statement(tables)));
    List<String> plain = Layout.tablesOf(Layouts.UNRECORDED).stream().map(Table::name).toList();
    Predicate<String> ours =
        name -> plain.contains(name) || Layouts.DEFAULT.named(name).isPresent();
    Set<String> found = new TreeSet<>();
    rows.stream()
        .filter(row -> ours.test(Cql.text(row, 1)))
        .forEach(row -> found.add(Cql.text(row, 0)));
    // A name with capitals can only have been quoted, and no setting can give it.
    return found.stream().filter(name -> name.equals(name.toLowerCase(Locale.ROOT))).toList();
  }
}
