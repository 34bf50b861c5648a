package io.triplesink.cli.kafka;

import io.triplesink.cli.terminal.Failure;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;

/** Sends records, and stops at the first that Kafka refuses. */
final class Outbox implements AutoCloseable {
  private final Clients clients;
  private final KafkaProducer<byte[], byte[]> producer;
  private final AtomicReference<Failure> failure = new AtomicReference<>();
  private final SentOffsets offsets = new SentOffsets();
  private long records;

  /** The topic is only for the message if Kafka cannot be reached. */
  Outbox(Clients clients, String topic) {
    this.clients = clients;
    this.producer = clients.reach(topic, clients::producer);
  }

  int partitions(String topic) {
    return clients.reach(topic, () -> producer.partitionsFor(topic).size());
  }

  void send(ProducerRecord<byte[], byte[]> record, Supplier<String> what) {
    check();
    String topic = record.topic();
    var unused =
        producer.send(
            record,
            (sent, e) -> {
              if (e != null) {
                String message = what.get() + " did not reach " + clients.describe(topic);
                failure.compareAndSet(null, new Failure(message + ": " + e.getMessage(), e));
              } else if (sent.hasOffset()) {
                offsets.add(sent.offset());
              }
            });
    records++;
  }

  /** Waits until Kafka has every record, and returns how many have been sent. */
  long flush() {
    producer.flush();
    check();
    return records;
  }

  /** The offsets that Kafka has named, which mean something if all went to one partition. */
  SentOffsets offsets() {
    return offsets;
  }

  @Override
  public void close() {
    producer.close(Duration.ofSeconds(10));
  }

  private void check() {
    Failure first = failure.get();
    if (first != null) {
      throw first;
    }
  }
}
