package io.triplesink.benchmarks.rig;

import com.datastax.oss.driver.api.core.ConsistencyLevel;
import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import io.triplesink.benchmarks.data.Dataset;
import io.triplesink.graph.GraphSettings;
import io.triplesink.graph.KnowledgeGraph;
import io.triplesink.graph.settings.StoreSettings;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The keyspace of one run, which closing drops. */
public final class Site implements AutoCloseable {
  /** TripleSink's default, which the baselines use too. */
  public static final ConsistencyLevel CONSISTENCY = ConsistencyLevel.LOCAL_QUORUM;

  private static final Duration DDL_TIMEOUT = Duration.ofMinutes(5);

  private final CqlSession session;
  private final String keyspace;
  private final Tables tables;
  private final Map<String, String> settings;

  Site(CqlSession session, String keyspace, Tables tables, Map<String, String> settings) {
    this.session = session;
    this.keyspace = keyspace;
    this.tables = tables;
    this.settings = new HashMap<>(settings);
    if (tables == Tables.SHARDED || tables == Tables.TRUSTGRAPH2) {
      this.settings.put(StoreSettings.LAYOUT.name(), tables.name());
    } else if (tables != Tables.FOUR) {
      this.settings.put(StoreSettings.WRITE_MODE.name(), tables.writeMode());
    }
  }

  public CqlSession session() {
    return session;
  }

  public String keyspace() {
    return keyspace;
  }

  public Tables tables() {
    return tables;
  }

  /** All that TripleSink is told: where the keyspace is, and which layouts to write. */
  public Map<String, String> settings() {
    return settings;
  }

  public KnowledgeGraph graph() {
    return graph(StoreSettings.USE_LEGACY.name(), "false");
  }

  public KnowledgeGraph graph(String setting, String value) {
    return KnowledgeGraph.over(session, GraphSettings.from(settings).with(setting, value));
  }

  /** Prepares a query in which {@code %s} stands for a table. */
  public PreparedStatement prepare(String query, Table table) {
    return session.prepare(
        SimpleStatement.newInstance(query.formatted(keyspace + "." + table.name()))
            .setConsistencyLevel(CONSISTENCY));
  }

  /** Stores data by the fastest way, for a run that needs it there. */
  public Site fill(Dataset data) {
    try (KnowledgeGraph graph = graph()) {
      data.forEachCollection(graph::insertAll);
    }
    return this;
  }

  @Override
  public void close() {
    change("DROP KEYSPACE " + keyspace);
  }

  void createSchema() {
    change(
        "CREATE KEYSPACE %s WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}"
            .formatted(keyspace));
    if (tables == Tables.BOTH) {
      change(
          "CREATE TABLE %s.triples (collection text, s text, p text, o text, PRIMARY KEY (collection, s, p, o))"
              .formatted(keyspace));
      for (String cell : List.of("s", "p", "o")) {
        change("CREATE INDEX triples_%1$s ON %2$s.triples (%1$s)".formatted(cell, keyspace));
      }
    }
    // A keyspace that a four-table writer meets first is cut over, so both layouts can be read.
    Tables first = tables == Tables.BOTH ? Tables.FOUR : tables;
    try (KnowledgeGraph graph = graph(StoreSettings.WRITE_MODE.name(), first.writeMode())) {
      graph.createSchema();
    }
  }

  private void change(String ddl) {
    session.execute(SimpleStatement.newInstance(ddl).setTimeout(DDL_TIMEOUT));
  }
}
