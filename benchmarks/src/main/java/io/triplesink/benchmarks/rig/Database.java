package io.triplesink.benchmarks.rig;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.config.DriverConfigLoader;
import com.typesafe.config.ConfigFactory;
import io.triplesink.devstack.CassandraNode;
import io.triplesink.graph.settings.Settings;
import io.triplesink.graph.settings.StoreSettings;
import java.nio.file.Files;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Pattern;
import org.apache.commons.io.function.Uncheck;

/** A running Cassandra node, and the one session that baselines and library both use. */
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

  private final CassandraNode node;
  private final Jvm jvm;
  private final Map<String, String> settings;
  private final CqlSession session;
  private int keyspaces;

  Database(CassandraNode node, Map<String, String> tried) {
    this.node = node;
    this.jvm = Jvm.of(node);
    this.settings = new HashMap<>(tried);
    settings.put(StoreSettings.CONTACT_POINTS.name(), node.address());
    settings.put(StoreSettings.KEYSPACE.name(), "benchmark");
    this.session = connect(Settings.checked(settings));
  }

  /** A new, empty keyspace. */
  public Site create(Tables tables) {
    keyspaces++;
    Map<String, String> own = new HashMap<>(settings);
    own.put(StoreSettings.KEYSPACE.name(), "benchmark_" + keyspaces);
    Site site = new Site(session, "benchmark_" + keyspaces, tables, own);
    site.createSchema();
    return site;
  }

  public Jvm jvm() {
    return jvm;
  }

  /** Flushes a keyspace, and waits until nothing is being compacted. */
  public void settle(Site site) {
    jvm.invoke(
        "org.apache.cassandra.db:type=StorageService",
        "forceKeyspaceFlush",
        site.keyspace(),
        new String[0]);
    Waiting.until(
        "compaction ends",
        Duration.ofMillis(200),
        () -> jvm.sum(METRICS + "type=Compaction,name=PendingTasks", "Value") == 0);
  }

  /** How many files a table has. */
  public long files(Site site, Table table) {
    String count = METRICS + "type=Table,name=LiveSSTableCount,keyspace=" + site.keyspace();
    return jvm.sum(count + ",scope=" + table.name(), "Value");
  }

  /** The bytes of a keyspace's files. */
  public long diskBytes(Site site) {
    return jvm.sum(
        METRICS + "type=Table,name=LiveDiskSpaceUsed,scope=*,keyspace=" + site.keyspace(), "Count");
  }

  /** How many warnings about batches the node has logged. */
  public long batchWarnings() {
    return BATCH_WARNING.matcher(Uncheck.get(() -> Files.readString(node.log()))).results().count();
  }

  @Override
  public void close() {
    session.close();
    node.close();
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
