package io.triplesink.cli.kafka;

import io.triplesink.cli.store.StoreOptions;
import io.triplesink.cli.terminal.Failure;
import io.triplesink.cli.terminal.Terminal;
import io.triplesink.graph.GraphSettings;
import io.triplesink.graph.KnowledgeGraph;
import io.triplesink.graph.admin.Admin.Health;
import io.triplesink.graph.settings.Settings;
import io.triplesink.graph.settings.StoreSettings;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code triplesink status}. */
@Command(
    name = "status",
    description = {
      "Tells whether a keyspace's connectors have caught up, and whether anything is wrong.",
      "Exits 0 if all is well, and 1 if they are behind, something is wrong, or it cannot tell."
    })
public final class StatusCommand implements Callable<Integer> {
  private static final int KAFKA_LIMIT_MILLIS = 10_000;

  @Option(
      names = "--connect",
      paramLabel = "URL",
      defaultValue = "${env:TRIPLESINK_CONNECT}",
      description =
          "Kafka Connect's REST API. Default: TRIPLESINK_CONNECT. Without it, only the keyspace is checked.")
  private @Nullable String url;

  @Mixin private StoreOptions store = new StoreOptions();
  @Mixin private KafkaOptions kafka = new KafkaOptions();

  @Override
  public Integer call() {
    Settings settings = Settings.checked(store.values());
    String keyspace = settings.get(StoreSettings.KEYSPACE);
    ConnectApi connect = url == null ? null : new ConnectApi(url);
    Findings findings = new Findings();
    findings.fact("Keyspace", keyspace);
    findings.check(() -> checkKeyspace(settings, findings));
    if (connect == null) {
      findings.fact("Connectors", "not checked. For their state and lag, add --connect URL");
    } else {
      findings.check(() -> checkConnectors(connect, settings, findings));
    }
    Terminal.printAll(findings.lines());
    return findings.isWell() ? 0 : 1;
  }

  private static void checkKeyspace(Settings settings, Findings findings) {
    try (KnowledgeGraph graph = KnowledgeGraph.connect(GraphSettings.from(settings.values()))) {
      Health health = graph.admin().health();
      findings.fact("Layout", health.layout());
      findings.fact("Migration", health.migration());
      findings.fact("Word index", health.search());
      health.problems().forEach(findings::problem);
    }
  }

  private void checkConnectors(ConnectApi connect, Settings settings, Findings findings) {
    String keyspace = settings.get(StoreSettings.KEYSPACE);
    String workersCluster = connect.kafkaClusterId();
    List<ConnectorStatus> connectors = ConnectorStatus.writing(keyspace, connect);
    if (connectors.isEmpty()) {
      throw new Failure(
          "no TripleSink connector at " + connect.address() + " writes keyspace " + keyspace);
    }
    Clients clients = new Clients(kafka.settings());
    String servers = "Kafka at " + clients.settings().get("bootstrap.servers");
    AtomicReference<String> cluster = new AtomicReference<>();
    findings.check(() -> cluster.set(clusterId(clients, servers)));
    for (ConnectorStatus connector : connectors) {
      connector.reportState(findings);
      if (cluster.get() != null) {
        findings.check(
            () -> {
              if (connector.usesWorkersKafka() && !workersCluster.equals(cluster.get())) {
                throw new Failure(
                    servers + " is not the cluster that Connect reads. Give --bootstrap-server");
              }
              try {
                connector.reportLag(connect, clients, findings);
                connector.reportDeadLetters(clients, settings, findings);
              } catch (KafkaException e) {
                throw new Failure("cannot ask " + servers + ": " + e.getMessage(), e);
              }
            });
      }
    }
  }

  private static String clusterId(Clients clients, String servers) {
    try (Admin admin = clients.admin()) {
      DescribeClusterOptions soon = new DescribeClusterOptions().timeoutMs(KAFKA_LIMIT_MILLIS);
      return String.valueOf(admin.describeCluster(soon).clusterId().get());
    } catch (KafkaException | ExecutionException | InterruptedException e) {
      Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
      String why =
          cause instanceof TimeoutException
              ? "it is not answering there. Give --bootstrap-server"
              : cause.getMessage();
      throw new Failure("cannot reach " + servers + ": " + why, e);
    }
  }
}
