package io.triplesink.e2e.harness;

import io.triplesink.devstack.Checkout;
import io.triplesink.devstack.Ports;
import io.triplesink.devstack.Releases;
import io.triplesink.devstack.Stack;
import io.triplesink.graph.testing.Database;
import java.net.URI;
import java.util.List;

/** The one stack of these tests. It starts on first use, and ends with their JVM. */
public final class Shared {
  /** Whether Kafka and Cassandra run in Testcontainers, where no test can kill them. */
  public static final boolean IN_CONTAINERS = Boolean.getBoolean("containers");

  /** Where the JMX exporter serves the worker's metrics, unless the stack is in containers. */
  public static final URI WORKER_METRICS =
      URI.create("http://127.0.0.1:" + Ports.free() + "/metrics");

  public static final Site SITE = IN_CONTAINERS ? Containers.start() : local();
  public static final Database DB = SITE.db();

  private Shared() {}

  private static Site local() {
    Stack stack = Site.stack("shared", Releases.CURRENT);
    stack.cassandra().disposable();
    stack
        .connect()
        .addJvmOptions(
            "-javaagent:%s=%s:%s"
                .formatted(
                    Checkout.root().resolve("e2e/target/jmx_prometheus_javaagent.jar"),
                    WORKER_METRICS.getAuthority(),
                    Checkout.root().resolve("config/jmx-exporter.yml")));
    return Site.of(stack.start());
  }

  /**
   * The engines' contract has a test of its own, so only {@code -Pslow} repeats these on shards.
   */
  public static List<List<String>> layouts() {
    return Database.SLOW ? List.of(Database.FOUR, Database.SHARDED) : List.of(Database.FOUR);
  }
}
