package io.triplesink.e2e.faults;

import static io.triplesink.e2e.harness.Shared.SITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.triplesink.devstack.CassandraNode;
import io.triplesink.devstack.Ports;
import io.triplesink.devstack.Releases;
import io.triplesink.e2e.harness.Sink;
import io.triplesink.e2e.harness.Site;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.testing.Database;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.kafka.clients.consumer.CooperativeStickyAssignor;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class OutageIT {
  private static final CassandraNode NODE =
      new CassandraNode(Database.folder("outage"), Releases.CURRENT, Ports.free()).syncEveryWrite();
  private static final String COOPERATIVE = CooperativeStickyAssignor.class.getName();
  private static Site site;

  @BeforeAll
  static void start() {
    NODE.start();
    site = new Site(new Database(NODE.address()), SITE.kafka(), SITE.worker());
  }

  @AfterAll
  static void stop() {
    site.close();
    NODE.close();
  }

  @AfterEach
  void revive() {
    if (!NODE.isRunning()) {
      NODE.start();
    }
  }

  @ParameterizedTest
  @MethodSource("io.triplesink.e2e.harness.Shared#layouts")
  void killOfCassandraLosesNothingAndEvictsNoTask(List<String> tables) throws IOException {
    try (Sink sink =
        Flood.paced(site.sink(2).on(tables))
            .with("consumer.override.max.poll.interval.ms", "10000")) {
      int logged = site.workerLog().length();
      List<Triple> triples = Flood.send(sink, "zoo", 0, Flood.size(120_000));
      Flood.killMidway(site, sink.start(), NODE);
      awaitLog(sink, logged, "Waiting for Cassandra for \\d\\d+ s");
      NODE.start();
      Flood.assertRecovers(sink, "zoo", triples);
      assertThat(site.workerLog().substring(logged))
          .contains("Cassandra is answering again")
          .doesNotContain("poll timeout has expired");
    }
  }

  @Test
  @Tag("slow")
  void rebalancesWhileCassandraIsStoppedLoseNothing() throws IOException {
    try (Sink sink =
        site.sink(2).with("consumer.override.partition.assignment.strategy", COOPERATIVE)) {
      List<Triple> triples = new ArrayList<>(Flood.send(sink, "zoo", 0, 1000));
      sink.start().drain();
      long committed = sink.committed();
      NODE.stop();
      int logged = site.workerLog().length();
      triples.addAll(Flood.send(sink, "zoo", 1000, 100_000));
      awaitLog(sink, logged, "Trying again|Waiting for Cassandra");

      takeOnePartitionAndGiveItBack(sink);
      logged = site.workerLog().length();
      sink.with("tasks.max", "2").start();
      awaitLog(sink, logged, "task-1.*Waiting for Cassandra");
      assertThat(sink.committed()).isEqualTo(committed);

      NODE.start();
      Flood.assertRecovers(sink, "zoo", triples);
    }
  }

  private static void takeOnePartitionAndGiveItBack(Sink sink) {
    Map<String, Object> member =
        Map.of(
            "bootstrap.servers",
            site.kafka(),
            "group.id",
            "connect-" + sink.name,
            "enable.auto.commit",
            false,
            "partition.assignment.strategy",
            COOPERATIVE);
    try (var other =
        new KafkaConsumer<>(member, new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
      other.subscribe(List.of(sink.name));
      await().pollInSameThread().until(() -> !other.poll(Duration.ofMillis(100)).isEmpty());
      assertThat(other.assignment()).hasSize(1);
    }
  }

  private static void awaitLog(Sink sink, int from, String regex) {
    await()
        .failFast(() -> assertThat(site.rest().failure(sink.name)).isEmpty())
        .until(() -> Pattern.compile(regex).matcher(site.workerLog().substring(from)).find());
  }
}
