package io.triplesink.e2e.faults;

import static io.triplesink.e2e.harness.Shared.SITE;
import static io.triplesink.graph.testing.Triples.numbered;
import static io.triplesink.graph.testing.Triples.of;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.triplesink.e2e.harness.Sink;
import io.triplesink.graph.model.Triple;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class RecreatedTopicIT {
  @Test
  void topicMadeAgainWhileTheConnectorIsPausedIsReadFromItsStart() throws IOException {
    List<Triple> triples = numbered(0, 80);
    try (Sink sink = SITE.sink(1).start()) {
      triples.subList(0, 30).forEach(triple -> sink.insert("zoo", triple));
      sink.drain();
      sink.pause();
      recreate(sink);
      triples.subList(30, 80).forEach(triple -> sink.insert("zoo", triple));
      SITE.producer().flush();
      sink.resume();

      Flood.assertRecovers(sink, "zoo", triples);
      assertThat(SITE.workerLog()).containsPattern(sink.name + "-0 .*deleted and made again");
    }
  }

  /** The new topic is a restored copy, whose tombstone is older than what was stored since. */
  @Test
  void oldTopicsCheckpointsDoNotStampTheNewTopicsRecords() {
    Triple newer = of("is newer than");
    long hourAgo = System.currentTimeMillis() - 3_600_000;
    try (Sink sink = SITE.sink(1).start()) {
      sink.insert("zoo", newer);
      sink.drain();
      sink.stop();
      recreate(sink);
      sink.send(sink.name, 0, hourAgo, null, Sink.inserting("garden", List.of(newer)));
      sink.start().drain();
      sink.stop();
      sink.send(sink.name, 0, hourAgo, "zoo", null);

      Flood.assertRecovers(sink.start(), "zoo", List.of(newer));
    }
  }

  /** The second time, the record to be read once more has expired. */
  @Test
  void pauseOfTheSameTopicLosesAndRepeatsNothing() throws Exception {
    List<Triple> triples = numbered(0, 3);
    try (Sink sink = SITE.sink(1).start();
        Admin admin = Admin.create(Map.of("bootstrap.servers", SITE.kafka()))) {
      sink.insert("zoo", triples.get(0));
      sink.send(null, "bad");
      for (int round = 1; round <= 2; round++) {
        sink.drain();
        sink.pause();
        if (round == 2) {
          TopicPartition partition = new TopicPartition(sink.name, 0);
          admin.deleteRecords(Map.of(partition, RecordsToDelete.beforeOffset(3))).all().get();
        }
        sink.insert("zoo", triples.get(round));
        sink.resume();
      }
      sink.drain();

      sink.assertHolds("zoo", triples.toArray(Triple[]::new));
      assertThat(sink.deadLetters()).hasSize(1);
      assertThat(SITE.workerLog()).doesNotContain(sink.name + "-0 has another record");
    }
  }

  /** A client that asks after the missing topic may be the one to create it. */
  private static void recreate(Sink sink) {
    SITE.topics().delete(sink.name);
    await().until(() -> sink.committed() == 0);
    await().ignoreExceptions().untilAsserted(() -> SITE.topics().ensure(sink.name));
  }
}
