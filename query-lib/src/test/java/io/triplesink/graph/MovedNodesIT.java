package io.triplesink.graph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.triplesink.devstack.CassandraNode;
import io.triplesink.devstack.Ports;
import io.triplesink.graph.model.GraphException;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.testing.Database;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.assertj.core.api.SoftAssertions;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.Test;

/** A JVM takes its hosts file as it starts, so the clients run in a JVM of their own. */
class MovedNodesIT {
  private static final String NAME = "cassandra.test";

  @Test
  void writerAndReaderFindTheClusterAfterEveryNodeMovesBehindOneName() throws Exception {
    Path folder = Files.createDirectories(Database.folder("moved-nodes"));
    Path log = folder.resolve("clients.log");
    Process clients =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-Djdk.net.hosts.file=" + folder.resolve("hosts"),
                "-Dsun.net.inetaddr.ttl=0",
                "-Dtriplesink.home=" + System.getProperty("triplesink.home"),
                "-Ddevstack.options=" + System.getProperty("devstack.options", ""),
                "-cp",
                System.getProperty("java.class.path"),
                MovedNodesIT.class.getName(),
                folder.toString())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    try {
      assertThat(clients.waitFor(15, TimeUnit.MINUTES)).as("ended: see %s", log).isTrue();
      assertThat(clients.exitValue()).as("exit code: see %s", log).isZero();
    } finally {
      clients.destroyForcibly();
    }
  }

  public static void main(String[] arguments) throws IOException {
    Path folder = Path.of(arguments[0]);
    pointNameAt("127.0.0.1", folder);
    List<CassandraNode> nodes = CassandraNode.startCluster(folder, 2);
    int port = Integer.parseInt(nodes.get(0).address().replace("127.0.0.1:", ""));
    try (Database writing = new Database(NAME + ":" + port);
        Database reading = new Database(NAME + ":" + port);
        KnowledgeGraph writer = writing.graph("moved", "schema.replication", "2");
        KnowledgeGraph reader = reading.graph("moved")) {
      writer.createSchema();
      writer.insert("zoo", "cat", "eats", "fish");
      assertThat(reader.getS("zoo", "cat")).hasSize(1);

      // The driver knows the first node by the name, until that node leaves the name and stops.
      pointNameAt("127.0.0.2", folder);
      nodes.get(0).stop();
      await().atMost(Duration.ofMinutes(1)).until(() -> !usesName(writing) && !usesName(reading));
      nodes.get(1).stop();

      pointNameAt("127.0.0.3", folder);
      int storagePort = Ports.free();
      startAt("127.0.0.3", port, storagePort, nodes.get(0));
      startAt("127.0.0.4", port, storagePort, nodes.get(1));

      // A quorum is both nodes.
      ThrowingRunnable write = () -> writer.insert("zoo", "dog", "eats", "meat");
      ThrowingRunnable read =
          () ->
              assertThat(reader.getS("zoo", "cat"))
                  .containsExactly(new Triple("cat", "eats", "fish"));
      SoftAssertions.assertSoftly(
          softly -> {
            softly.assertThatCode(() -> soon(write)).as("writer").doesNotThrowAnyException();
            softly.assertThatCode(() -> soon(read)).as("reader").doesNotThrowAnyException();
          });
      assertThat(reader.getS("zoo", "dog")).containsExactly(new Triple("dog", "eats", "meat"));
    } finally {
      nodes.forEach(CassandraNode::close);
    }
  }

  private static void pointNameAt(String host, Path folder) throws IOException {
    Files.write(folder.resolve("hosts"), List.of(host + " " + NAME));
  }

  private static boolean usesName(Database client) {
    return client.session().getMetadata().getNodes().values().stream()
        .anyMatch(node -> node.getEndPoint().toString().contains(NAME));
  }

  private static void startAt(String host, int port, int storagePort, CassandraNode node) {
    node.set("listen_address", host)
        .set("rpc_address", host)
        .set("storage_port", Integer.toString(storagePort))
        .set(
            "seed_provider",
            "[{class_name: org.apache.cassandra.locator.SimpleSeedProvider,"
                + " parameters: [{seeds: '127.0.0.3:%s'}]}]".formatted(storagePort));
    node.addJvmOptions("-Dcassandra.skip_wait_for_gossip_to_settle=0");
    node.launch();
    await()
        .atMost(Duration.ofMinutes(4))
        .failFast(() -> !node.isRunning())
        .ignoreExceptionsInstanceOf(IOException.class)
        .untilAsserted(() -> new Socket(host, port).close());
  }

  private static void soon(ThrowingRunnable request) {
    await()
        .atMost(Duration.ofSeconds(45))
        .ignoreExceptionsInstanceOf(GraphException.class)
        .untilAsserted(request);
  }
}
