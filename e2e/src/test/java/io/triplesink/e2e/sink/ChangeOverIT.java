package io.triplesink.e2e.sink;

import static io.triplesink.e2e.harness.Shared.DB;
import static io.triplesink.e2e.harness.Shared.SITE;
import static io.triplesink.graph.testing.Database.FOUR;
import static io.triplesink.graph.testing.Triples.of;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.triplesink.e2e.harness.Cli;
import io.triplesink.e2e.harness.Sink;
import io.triplesink.graph.testing.Database;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.junit.jupiter.api.Test;

/** The connector beside a TrustGraph that has been running. */
class ChangeOverIT {
  private final String workspace = Database.newName();
  private final String topic = "tg.flow.triples-store." + workspace + ".v2";

  /** In v2.3 the topic has only the flow, which here is named like another tenant and a dot. */
  @Test
  void recordOfOneTenantOnATopicThatSeemsAnothersIsRefused() {
    try (Sink sink = sink()) {
      sink.send(topic, 0, null, null, record("globex", "secret"));
      sink.send(topic, 0, null, null, record(workspace, "own"));
      sink.start().drain();

      DB.assertHolds(workspace, FOUR, "zoo", List.of(of("x is own")));
      assertThat(sink.deadLetters())
          .singleElement()
          .asString()
          .contains("globex", workspace, "tenant.source=record");
    }
  }

  /** What the old writer had stored, TrustGraph may since have deleted. */
  @Test
  void connectorGoesOnWhereTheOldWriterStoppedAndTheReverse() throws Exception {
    String writer = "triples-write--" + workspace + "--v2--input";
    TopicPartition partition = new TopicPartition(topic, 0);
    Map<String, Object> client =
        Map.of("bootstrap.servers", SITE.kafka(), "group.id", writer, "enable.auto.commit", false);
    ByteArrayDeserializer bytes = new ByteArrayDeserializer();
    try (Sink sink = sink();
        KafkaConsumer<byte[], byte[]> old = new KafkaConsumer<>(client, bytes, bytes)) {
      sink.send(topic, 0, null, null, record(workspace, "deleted"));
      sink.send(topic, 0, null, null, record(workspace, "unwritten"));
      SITE.producer().flush();
      old.subscribe(List.of(topic));
      await()
          .pollInSameThread()
          .until(() -> old.poll(Duration.ofMillis(100)).isEmpty() && !old.assignment().isEmpty());
      assertThat(takeOver(sink).err()).contains(writer, "still reading");
      old.commitSync(Map.of(partition, new OffsetAndMetadata(1)));
      old.unsubscribe();

      Object[] checked = {"--connect", SITE.rest().address()};
      assertThat(takeOver(sink, checked).err()).contains("no connector named");
      await().until(() -> takeOver(sink).exit() == 0);
      sink.start().drain();

      DB.assertHolds(workspace, FOUR, "zoo", List.of(of("x is unwritten")));
      sink.stop();
      await().until(() -> takeOver(sink, "--back", checked[0], checked[1]).exit() == 0);
      assertThat(old.committed(Set.of(partition)).get(partition).offset()).isEqualTo(2);
    }
  }

  private Sink sink() {
    return SITE.sink(1).from("trustgraph").topic(topic, 1).with("topics.regex", topic);
  }

  private static String record(String user, String object) {
    return "{'metadata': {'user': '%s', 'collection': 'zoo'}, 'triples': [['x', 'is', '%s']]}"
        .formatted(user, object)
        .replace('\'', '"');
  }

  private static Cli.Result takeOver(Sink sink, Object... more) throws Exception {
    Stream<Object> usual =
        Stream.of("take-over", "--connector", sink.name, "--bootstrap-server", SITE.kafka());
    return new Cli().run(Stream.concat(usual, Stream.of(more)).toArray());
  }
}
