package io.triplesink.e2e.faults;

import static io.triplesink.e2e.harness.Shared.DB;
import static io.triplesink.e2e.harness.Shared.SITE;
import static io.triplesink.graph.testing.Triples.numbered;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.triplesink.e2e.harness.Cli;
import io.triplesink.e2e.harness.Shared;
import io.triplesink.e2e.harness.Sink;
import io.triplesink.graph.model.Triple;
import java.io.InputStream;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** What a connector does when its consumer is moved, or the log changes under it. */
class ChangedLogIT {
  private static final String RESET = "consumer.override.auto.offset.reset";

  private final Admin admin = Admin.create(Map.of("bootstrap.servers", SITE.kafka()));
  private final Sink sink = SITE.sink(1);
  private final List<Triple> triples = numbered(0, 8);

  @AfterEach
  void close() {
    sink.close();
    admin.close();
  }

  @Test
  void recordsThatKafkaDeletedUnreadAreCountedAndTheRestAreStored() throws Exception {
    send(0, 1);
    sink.start().drain();
    sink.stop();
    send(1, 4);
    TopicPartition partition = new TopicPartition(sink.name, 0);
    admin.deleteRecords(Map.of(partition, RecordsToDelete.beforeOffset(3))).all().get();

    sink.with(RESET, "latest").start();

    awaitCommitted(4);
    sink.assertHolds("zoo", triples.get(0), triples.get(3));
    if (!Shared.IN_CONTAINERS) {
      try (InputStream metrics = Shared.WORKER_METRICS.toURL().openStream()) {
        assertThat(new String(metrics.readAllBytes(), UTF_8))
            .contains(
                "triplesink_lost_records_total{connector=\"%s\",task=\"0\"} 2.0"
                    .formatted(sink.name));
      }
    }
    sink.restart();
    send(4, 5);
    sink.drain();
    Cli.Result status =
        Cli.on(DB, sink.name)
            .run("status", "--connect", SITE.rest().address(), "--bootstrap-server", SITE.kafka());
    assertThat(status.out()).contains("Kafka deleted 2 records of " + partition);
    assertThat(status.exit()).isOne();
  }

  @Test
  void nextTaskDoesNotStartAtTheEndAgain() {
    sink.with(RESET, "latest").start();
    pauseOnceAssigned();
    send(0, 1);

    sink.restart();

    awaitCommitted(1);
    sink.assertHolds("zoo", triples.get(0));
  }

  /** A task that has not yet heard of the new topic can commit the old one's offset for it. */
  @Test
  void offsetInATopicThatHasBeenMadeAgainDoesNotCount() throws Exception {
    send(0, 3);
    sink.start().drain();
    sink.stop();
    String group = "connect-" + sink.name;
    var old = admin.listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata().get();
    makeAgainWith(3, 8);
    admin.alterConsumerGroupOffsets(group, old).all().get();

    sink.start();

    awaitCommitted(5);
    sink.assertHolds("zoo", triples.toArray(Triple[]::new));
  }

  @Test
  void topicMadeAgainUnderATaskIsReadFromItsStartThoughTheConsumerResetsToTheEnd() {
    sink.with(RESET, "latest").start();
    pauseOnceAssigned();
    sink.resume();
    send(0, 3);
    awaitCommitted(3);
    sink.pause();
    makeAgainWith(3, 8);

    sink.resume();

    awaitCommitted(5);
    sink.assertHolds("zoo", triples.toArray(Triple[]::new));
  }

  private void makeAgainWith(int from, int to) {
    SITE.topics().delete(sink.name);
    await().until(() -> sink.committed() == 0);
    await().ignoreExceptions().untilAsserted(() -> SITE.topics().ensure(sink.name));
    send(from, to);
  }

  private void send(int from, int to) {
    triples.subList(from, to).forEach(triple -> sink.insert("zoo", triple));
    SITE.producer().flush();
  }

  private void pauseOnceAssigned() {
    String group = "connect-" + sink.name;
    await()
        .ignoreExceptions()
        .until(
            () ->
                admin
                    .describeConsumerGroups(List.of(group))
                    .all()
                    .get()
                    .get(group)
                    .members()
                    .stream()
                    .anyMatch(member -> !member.assignment().topicPartitions().isEmpty()));
    sink.pause();
  }

  private void awaitCommitted(long offset) {
    await().atMost(Duration.ofMinutes(1)).until(sink::committed, committed -> committed == offset);
  }
}
