package io.triplesink.cli.kafka;

import static io.triplesink.e2e.harness.Shared.SITE;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class OutboxIT {
  private static final int RECORDS = 30;

  /** The broker has to learn of the topic between two batches, so it takes many topics. */
  @Test
  void topicThatWasJustCreatedGetsItsFirstRecordsToo() throws InterruptedException {
    Clients clients = new Clients(Map.of("bootstrap.servers", SITE.kafka(), "linger.ms", "0"));
    try (Outbox outbox = new Outbox(clients, "fresh")) {
      for (int n = 0; n < 100; n++) {
        String topic = "fresh-" + n;
        SITE.topics().create(topic, 2);
        for (int i = 0; i < RECORDS; i++) {
          outbox.send(new ProducerRecord<>(topic, i % 2, null, new byte[1000]), () -> "a record");
          Thread.sleep(1);
        }
        outbox.flush();
        assertThat(SITE.topics().size(topic)).isEqualTo(RECORDS);
        SITE.topics().delete(topic);
      }
    }
  }
}
