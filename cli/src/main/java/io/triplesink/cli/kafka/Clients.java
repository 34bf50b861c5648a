package io.triplesink.cli.kafka;

import static java.util.Objects.requireNonNullElse;

import io.triplesink.cli.terminal.Failure;
import io.triplesink.formats.record.Limits;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** Makes Kafka's clients from the user's settings, and words their failures. */
record Clients(Map<String, String> settings) {
  private static final String LIMIT_MILLIS = "10000";

  KafkaProducer<byte[], byte[]> producer() {
    Map<String, String> defaults =
        Map.of(
            "max.block.ms",
            LIMIT_MILLIS,
            // With more, a new topic can take the second batch and then refuse the first.
            "max.in.flight.requests.per.connection",
            "1",
            "linger.ms",
            "10",
            "batch.size",
            Integer.toString(256 << 10),
            "max.request.size",
            Integer.toString(Limits.RECORD_BYTES + (1 << 20)));
    return new KafkaProducer<>(
        over(defaults), new ByteArraySerializer(), new ByteArraySerializer());
  }

  /** One that joins no group, commits nothing and creates no topic. */
  KafkaConsumer<byte[], byte[]> consumer() {
    Map<String, Object> all =
        over(Map.of("default.api.timeout.ms", LIMIT_MILLIS, "auto.offset.reset", "earliest"));
    all.putAll(Map.of("enable.auto.commit", "false", "allow.auto.create.topics", "false"));
    return new KafkaConsumer<>(all, new ByteArrayDeserializer(), new ByteArrayDeserializer());
  }

  Admin admin() {
    return Admin.create(over(Map.of()));
  }

  String describe(String topic) {
    return "topic " + topic + " at " + settings.get("bootstrap.servers");
  }

  /** Runs some work on a topic, and turns Kafka's failure into one line. */
  <T> T reach(String topic, Supplier<T> work) {
    try {
      return work.get();
    } catch (KafkaException e) {
      String why =
          e instanceof TimeoutException
              ? "Kafka is not answering there, or has no such topic"
              : requireNonNullElse(e.getCause(), e).getMessage();
      throw new Failure("cannot reach " + describe(topic) + ": " + why, e);
    }
  }

  private Map<String, Object> over(Map<String, String> defaults) {
    Map<String, Object> all = new HashMap<>(defaults);
    all.putAll(settings);
    return all;
  }
}
