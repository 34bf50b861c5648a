package io.triplesink.e2e.deploy;

import static io.triplesink.e2e.harness.Shared.DB;
import static io.triplesink.e2e.harness.Shared.SITE;
import static io.triplesink.graph.testing.Triples.numbered;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.triplesink.e2e.harness.Shared;
import io.triplesink.e2e.harness.Sink;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.testing.Database;
import io.triplesink.server.serve.GraphServer;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class MonitoringIT {
  @BeforeEach
  void needsTheExporter() {
    assumeFalse(Shared.IN_CONTAINERS, "only the local stack's worker has the exporter");
  }

  @Test
  void workerAndServerShowEveryMetricThatTheConfigurationNames() throws Exception {
    try (Sink sink = SITE.sink(1).start()) {
      sink.insert("zoo", numbered(0, 30).toArray(Triple[]::new));
      sink.send(null, "not JSON");
      sink.drain();

      String task = "connector=\"" + sink.name + "\",task=\"0\"";
      String table = "connector=\"" + sink.name + "\",table=\"triples_p\",task=\"0\"";
      List<String> worker = samples(Shared.WORKER_METRICS);
      List<String> server = samplesOfServerAfterALookup(sink.name);

      assertThat(Stream.concat(worker.stream(), server.stream()).map(line -> line.split("[{ ]")[0]))
          .containsAll(
              Queries.metricsIn(
                  Queries.ALERTS,
                  Queries.DASHBOARD,
                  Manual.file("config/jmx-exporter.yml"),
                  Manual.file("docs/reference/monitoring.md")));
      assertThat(worker)
          .contains(
              "triplesink_changes_total{" + task + "} 30.0",
              "triplesink_bad_records_total{" + task + "} 1.0",
              "triplesink_table_rows_total{" + table + "} 30.0");
      assertThat(server)
          .contains("triplesink_lookup_seconds_count{pattern=\"p\",table=\"triples_p\"} 1");
    }
  }

  @Test
  void shardedTablesAndTheirLargestPartitionAreShown() throws IOException {
    try (Sink sink = SITE.sink(1).on(Database.SHARDED)) {
      DB.graph(DB.create(sink.name, Database.SHARDED)).insert("zoo", "on", "the", "disk");
      DB.run("ALTER TABLE " + sink.name + ".sharded_3_s WITH memtable_flush_period_in_ms = 100");
      String size =
          "SELECT mebibytes FROM system_views.max_partition_size"
              + " WHERE keyspace_name = ? AND table_name = 'sharded_3_s'";
      await().until(() -> DB.run(size, sink.name).one().getLong(0) > 0);
      sink.insert("zoo", new Triple("otter", "eats", "clams"));
      sink.start().drain();

      assertThat(samples(Shared.WORKER_METRICS))
          .contains(
              "triplesink_table_rows_total{connector=\"%s\",table=\"sharded_3_p\",task=\"0\"} 1.0"
                  .formatted(sink.name));
      await()
          .untilAsserted(
              () ->
                  assertThat(valueOf("triplesink_largest_partition_bytes", sink.name))
                      .hasValue(1 << 20));
    }
  }

  @Test
  void dashboardCountsTheLagOfATopicWithADotInItsNameOnce(@TempDir Path folder) throws Exception {
    assumeTrue(Programs.isOnPath("promtool"), "promtool is not on PATH");
    try (Sink sink = SITE.sink(1)) {
      String dotted = sink.name + ".east.v1";
      sink.topic(dotted, 1).with("topics", sink.name + "," + dotted).start();
      sink.send(null, "[]");
      sink.send(dotted, 0, null, null, "[]");
      sink.drain();
      List<String> series =
          samples(Shared.WORKER_METRICS).stream()
              .filter(line -> line.contains("connector=\"" + sink.name + "\""))
              .map(line -> line.substring(0, line.lastIndexOf(' ')))
              .toList();
      List<String> panels =
          Queries.ofDashboard().stream().filter(query -> query.contains("_task_lag")).toList();

      assertThat(panels).hasSize(1);
      Queries.assertAnswer(folder, series, 7, panels.get(0), 2 * 7);
    }
  }

  @Test
  void failedTaskShowsUnderItsConnectorsName() {
    try (Sink sink = SITE.sink(1).with("errors.tolerance", "none").start()) {
      sink.send(null, "not JSON");
      sink.awaitFailure();

      String connector = "connector=\"" + sink.name + "\"";
      await()
          .untilAsserted(
              () ->
                  assertThat(samples(Shared.WORKER_METRICS))
                      .contains(
                          "triplesink_connector{" + connector + "} 1.0",
                          "kafka_connect_task_status{"
                              + connector
                              + ",status=\"failed\",task=\"0\"} 1.0"));
    }
  }

  @Test
  void insertOlderThanADeletionCountsAsDropped() throws IOException {
    try (Sink sink = SITE.sink(2).start()) {
      sink.tombstone("zoo");
      sink.drain();
      long anHourAgo = System.currentTimeMillis() - 3_600_000;
      sink.send(sink.name, 1, anHourAgo, null, Sink.inserting("zoo", numbered(0, 7)));
      sink.drain();

      assertThat(valueOf("triplesink_dropped_at_fence_total", sink.name)).hasValue(7);
      assertThat(valueOf("triplesink_deletions_under_way", sink.name)).hasValue(0);
      assertThat(valueOf("triplesink_stalled_seconds", sink.name)).hasValue(0);
      assertThat(valueOf("triplesink_record_age_seconds", sink.name).orElseThrow())
          .isGreaterThanOrEqualTo(3600);
    }
  }

  @Test
  void taskCutOffFromCassandraShowsAsStalledUntilItIsDeleted() throws IOException {
    // JMX has to quote this name.
    String name = "cut off, east:1";
    String path = name.replace(" ", "%20");
    try (DeadEnd cassandra = new DeadEnd();
        Sink sink = SITE.sink(1).with("cassandra.contact.points", cassandra.address())) {
      SITE.rest().register(path, sink.settings());
      sink.insert("zoo", new Triple("otter", "eats", "clams"));

      await().until(() -> valueOf("triplesink_stalled_seconds", name).orElse(0) > 0);
      assertThat(samples(Shared.WORKER_METRICS))
          .contains("triplesink_connector{connector=\"" + name + "\"} 1.0");

      SITE.rest().delete(path);
      await().until(() -> valueOf("triplesink_stalled_seconds", name).isEmpty());
    }
  }

  private static OptionalDouble valueOf(String metric, String connector) throws IOException {
    String series = metric + "{connector=\"" + connector + "\",task=\"0\"} ";
    return samples(Shared.WORKER_METRICS).stream()
        .filter(line -> line.startsWith(series))
        .mapToDouble(line -> Double.parseDouble(line.substring(series.length())))
        .findFirst();
  }

  private static List<String> samplesOfServerAfterALookup(String keyspace) throws IOException {
    try (GraphServer server =
        GraphServer.start(DB.settings(keyspace), new InetSocketAddress("127.0.0.1", 0), null)) {
      assertThat(get(server.address().resolve("/collections/zoo/triples?p=p1"))).contains("o10");
      return samples(server.address().resolve("/metrics"));
    }
  }

  private static List<String> samples(URI address) throws IOException {
    return get(address).lines().filter(line -> line.matches("(triplesink|kafka)_.*")).toList();
  }

  private static String get(URI address) throws IOException {
    try (InputStream in = address.toURL().openStream()) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    }
  }
}
