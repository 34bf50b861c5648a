package io.triplesink.benchmarks.rig;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.config.DriverConfigLoader;
import com.typesafe.config.ConfigFactory;
import io.triplesink.devstack.CassandraNode;
import io.triplesink.graph.settings.Settings;
import io.triplesink.graph.settings.StoreSettings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Pattern;

/** Running Cassandra nodes, and the one session that baselines and library both use. */
public final class Database implements AutoCloseable {
  private static final String METRICS = "org.apache.cassandra.metrics:";
  private static final Pattern BATCH_WARNING =
      Pattern.compile("^WARN .*(Batch for|Unlogged batch covering)", Pattern.MULTILINE);

  /** What the library sets for a session of its own, as far as a run can notice it. */
  private static final Map<String, String> DRIVER_OPTIONS =
      Map.of(
          "basic.load-balancing-policy.class", "DcInferringLoadBalancingPolicy",
          "basic.request.timeout", "15 seconds",
          "advanced.connection.init-query-timeout", "10 seconds",
          "advanced.control-connection.timeout", "10 seconds",
          "advanced.metadata.schema.request-timeout", "15 seconds",
          "advanced.metadata.schema.debouncer.window", "50 milliseconds",
          "advanced.reconnection-policy.max-delay", "4 seconds",
          "advanced.netty.daemon", "true",
          "advanced.netty.io-group.shutdown.quiet-period", "0",
          "advanced.netty.admin-group.shutdown.quiet-period", "0");

  private final List<CassandraNode> nodes;
  private final List<Jvm> jvms;
  private final int replicas;
  private final Map<String, String> settings;
  private final CqlSession session;
  private int keyspaces;

  Database(List<CassandraNode> nodes, int replicas, Map<String, String> tried) {
    this.nodes = nodes;
    this.jvms = nodes.stream().map(Jvm::of).toList();
    this.replicas = replicas;
    this.settings = new HashMap<>(tried);
    settings.put(StoreSettings.CONTACT_POINTS.name(), nodes.get(0).address());
    settings.put(StoreSettings.KEYSPACE.name(), "benchmark");
    this.session = connect(Settings.checked(settings));
  }

  /** A new, empty keyspace. */
  public Site create(Tables tables) {
    keyspaces++;
    Map<String, String> own = new HashMap<>(settings);
    own.put(StoreSettings.KEYSPACE.name(), "benchmark_" + keyspaces);
    Site site = new Site(session, "benchmark_" + keyspaces, tables, own);
    site.createSchema(replicas);
    return site;
  }

  public List<Jvm> jvms() {
    return jvms;
  }

  /** Flushes a keyspace, and waits until no node is compacting. */
  public void settle(Site site) {
    for (Jvm node : jvms) {
      node.invoke(
          "org.apache.cassandra.db:type=StorageService",
          "forceKeyspaceFlush",
          site.keyspace(),
          new String[0]);
      Waiting.until(
          "compaction ends",
          Duration.ofMillis(200),
          () -> node.sum(METRICS + "type=Compaction,name=PendingTasks", "Value") == 0);
    }
  }

  /** The bytes of a table's files on all nodes, with those of its secondary indexes. */
  public long diskBytes(Site site, Table table) {
    String live = METRICS + "name=LiveDiskSpaceUsed,keyspace=" + site.keyspace();
    return jvms.stream()
        .mapToLong(
            node ->
                node.sum(live + ",type=Table,scope=" + table.name(), "Count")
                    + node.sum(live + ",type=IndexTable,scope=" + table.name() + ".*", "Count"))
        .sum();
  }

  /** How many files a table has on the first node. */
  public long files(Site site, Table table) {
    String count = METRICS + "type=Table,name=LiveSSTableCount,keyspace=" + site.keyspace();
    return jvms.get(0).sum(count + ",scope=" + table.name(), "Value");
  }

  /** The bytes of a keyspace's files on one node. */
  public long diskBytes(Site site, Jvm node) {
    return node.sum(
        METRICS + "type=Table,name=LiveDiskSpaceUsed,scope=*,keyspace=" + site.keyspace(), "Count");
  }

  /** How many warnings about batches the nodes have logged. */
  public long batchWarnings() {
    long count = 0;
    for (CassandraNode node : nodes) {
      try {
        count += BATCH_WARNING.matcher(Files.readString(node.log())).results().count();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return count;
  }

  @Override
  public void close() {
    session.close();
    nodes.forEach(CassandraNode::close);
  }

  private static CqlSession connect(Settings settings) {
    Properties options = new Properties();
    DRIVER_OPTIONS.forEach((name, value) -> options.put(StoreSettings.DRIVER_PREFIX + name, value));
    settings.values().entrySet().stream()
        .filter(entry -> entry.getKey().startsWith(StoreSettings.DRIVER_PREFIX))
        .forEach(entry -> options.put(entry.getKey(), entry.getValue()));
    return CqlSession.builder()
        .withConfigLoader(
            DriverConfigLoader.fromString(ConfigFactory.parseProperties(options).root().render()))
        .addContactPoints(settings.get(StoreSettings.CONTACT_POINTS))
        .build();
  }
}
