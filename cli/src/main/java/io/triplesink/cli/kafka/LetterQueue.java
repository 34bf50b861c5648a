package io.triplesink.cli.kafka;

import io.triplesink.cli.terminal.Failure;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;

/** Reads a dead-letter topic. */
record LetterQueue(Clients clients, String topic) {
  private static final Duration FETCH_LIMIT = Duration.ofSeconds(30);

  /** Passes on the letters that the topic holds now, and counts them. */
  long read(Consumer<DeadLetter> action) {
    return read(consumer -> consumer.seekToBeginning(consumer.assignment()), action);
  }

  /** The same, from the first letter that is dated at or after a time. */
  long readSince(Instant time, Consumer<DeadLetter> action) {
    return read(consumer -> seek(consumer, time), action);
  }

  private static void seek(KafkaConsumer<?, ?> consumer, Instant time) {
    Map<TopicPartition, Long> times = new HashMap<>();
    consumer.assignment().forEach(partition -> times.put(partition, time.toEpochMilli()));
    consumer.seekToEnd(times.keySet());
    consumer
        .offsetsForTimes(times)
        .forEach(
            (partition, found) -> {
              if (found != null) {
                consumer.seek(partition, found.offset());
              }
            });
  }

  private long read(Consumer<KafkaConsumer<?, ?>> start, Consumer<DeadLetter> action) {
    try (KafkaConsumer<byte[], byte[]> consumer = clients.consumer()) {
      Map<TopicPartition, Backlog.Span> spans = new Backlog(consumer).spans(topic);
      if (spans.isEmpty()) {
        throw new Failure("there is no " + clients.describe(topic));
      }
      consumer.assign(spans.keySet());
      start.accept(consumer);
      long count = 0;
      long due = System.nanoTime() + FETCH_LIMIT.toNanos();
      while (spans.entrySet().stream()
          .anyMatch(span -> consumer.position(span.getKey()) < span.getValue().end())) {
        if (System.nanoTime() - due > 0) {
          throw new TimeoutException();
        }
        for (var letter : consumer.poll(Duration.ofSeconds(1))) {
          action.accept(DeadLetter.of(letter));
          count++;
          due = System.nanoTime() + FETCH_LIMIT.toNanos();
        }
      }
      return count;
    }
  }
}
