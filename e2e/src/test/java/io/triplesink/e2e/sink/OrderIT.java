package io.triplesink.e2e.sink;

import static io.triplesink.e2e.harness.Shared.DB;
import static io.triplesink.e2e.harness.Shared.SITE;
import static io.triplesink.graph.testing.Triples.of;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.triplesink.devstack.CheckedProducer;
import io.triplesink.e2e.harness.Sink;
import io.triplesink.graph.KnowledgeGraph;
import io.triplesink.graph.model.Triple;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.config.ConfigResource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

@ParameterizedClass
@MethodSource("io.triplesink.e2e.harness.Shared#layouts")
class OrderIT {
  private static final Triple OLD = of("a is old");
  private static final Triple NEW = of("a is new");
  private static final Triple LATE = of("b is late");

  private final long time = System.currentTimeMillis() - 60_000;

  @Parameter List<String> tables;

  /** Partition k has its commit, and a new task, after its first k records. */
  @Test
  void insertTombstoneInsertInOneMillisecondKeepsOnlyTheLast() {
    try (Sink sink = SITE.sink(4).on(tables)) {
      for (boolean beforeCommit : List.of(true, false)) {
        for (int k = 0; k <= 3; k++) {
          String collection = "zoo" + k;
          List<String> values =
              Arrays.asList(
                  Sink.inserting(collection, List.of(OLD)),
                  null,
                  Sink.inserting(collection, List.of(NEW)));
          for (String value : beforeCommit ? values.subList(0, k) : values.subList(k, 3)) {
            sink.send(sink.name, k, time, collection, value);
          }
        }
        sink.start().drain();
        sink.stop();
      }
      IntStream.rangeClosed(0, 3).forEach(k -> sink.assertHolds("zoo" + k, NEW));
    }
  }

  @Test
  void replayedTombstoneSparesNewerTriplesAndStopsOlderOnes() {
    try (Sink sink = SITE.sink(3).on(tables).start()) {
      insert(sink, 0, time, OLD);
      sink.send(sink.name, 0, time + 10, "zoo", null);
      sink.drain();
      insert(sink, 1, time + 20, NEW);
      sink.drain();

      sink.stop();
      SITE.rest()
          .call(
              "PATCH",
              "/connectors/" + sink.name + "/offsets",
              Map.of(
                  "offsets",
                  List.of(
                      Map.of(
                          "partition",
                          Map.of("kafka_topic", sink.name, "kafka_partition", 0),
                          "offset",
                          Map.of("kafka_offset", 1)))));
      assertThat(sink.committed()).isEqualTo(2);
      insert(sink, 2, time + 5, LATE);
      sink.start().drain();

      sink.assertHolds("zoo", NEW);
    }
  }

  @Test
  void replayFromOffsetZeroChangesNothing() {
    try (Sink sink = SITE.sink(1).on(tables).start();
        KnowledgeGraph graph = DB.graph(sink.name)) {
      insert(sink, 0, time, OLD);
      sink.send(sink.name, 0, time, "zoo", null);
      insert(sink, 0, time - 5, NEW);
      insert(sink, 0, time, LATE);
      sink.send("blank", "[] <urn:p> [] .", "Content-Type", "text/turtle");
      sink.drain();
      graph.remove("zoo", LATE.s(), LATE.p(), LATE.o());
      graph.insert("zoo", "c", "is", "direct");
      Triple blank = graph.getAll("blank").get(0);

      sink.rewind();
      sink.drain();

      sink.assertHolds("zoo", NEW, of("c is direct"));
      sink.assertHolds("blank", blank);
    }
  }

  @Test
  void recordFromTheFutureIsRefusedAndLeavesTheClockAlone() throws Exception {
    try (Sink sink = SITE.sink(2).on(tables).start();
        Admin admin = Admin.create(Map.of("bootstrap.servers", SITE.kafka()))) {
      String future = Sink.inserting("zoo", List.of(LATE));
      // From Kafka 4 on, a topic refuses such a record unless it is told not to.
      AlterConfigOp anyDate =
          new AlterConfigOp(
              new ConfigEntry("message.timestamp.after.max.ms", "" + Long.MAX_VALUE),
              AlterConfigOp.OpType.SET);
      admin
          .incrementalAlterConfigs(
              Map.of(new ConfigResource(ConfigResource.Type.TOPIC, sink.name), List.of(anyDate)))
          .all()
          .get();
      long tomorrow = time + Duration.ofDays(1).toMillis();
      try (CheckedProducer own = new CheckedProducer(SITE.kafka())) {
        await()
            .ignoreExceptions()
            .untilAsserted(
                () -> {
                  own.send(
                      new ProducerRecord<>(sink.name, 0, tomorrow, null, future.getBytes(UTF_8)));
                  own.flush();
                });
      }

      insert(sink, 0, time, OLD);
      sink.send(sink.name, 1, time + 10, "zoo", null);
      insert(sink, 0, time + 20, NEW);
      sink.drain();

      sink.assertHolds("zoo", NEW);
      assertThat(sink.deadLetters()).singleElement().asString().contains("over an hour ahead");
      SITE.topics()
          .read(
              sink.name + ".dead",
              letter -> assertThat(letter.value()).asString(UTF_8).isEqualTo(future));
    }
  }

  @Test
  void arrivalTimeReloadsADeletedCollection() {
    try (Sink sink = SITE.sink(1).on(tables).with("write.timestamp", "arrival");
        KnowledgeGraph graph = DB.graph(sink.name)) {
      DB.create(sink.name, tables);
      graph.deleteCollection("zoo");
      insert(sink, 0, time, OLD);
      sink.start().drain();
      sink.assertHolds("zoo", OLD);
    }
  }

  private static void insert(Sink sink, int partition, long time, Triple triple) {
    sink.send(sink.name, partition, time, null, Sink.inserting("zoo", List.of(triple)));
  }
}
