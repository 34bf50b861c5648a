package io.triplesink.e2e.sink;

import static io.triplesink.e2e.harness.Shared.SITE;
import static io.triplesink.graph.testing.Database.FOUR;
import static io.triplesink.graph.testing.Triples.of;
import static org.assertj.core.api.Assertions.assertThat;

import io.triplesink.e2e.harness.Sink;
import io.triplesink.graph.model.Triple;
import java.util.List;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

@ParameterizedClass
@MethodSource("io.triplesink.e2e.harness.Shared#layouts")
class BadRecordsIT {
  private static final Triple A = of("a eats b");
  private static final Triple B = of("b eats c");

  @Parameter List<String> tables;

  @Test
  void badRecordFailsTheTaskAtItsOwnOffset() {
    try (Sink sink =
        SITE.sink(1).on(tables).with("errors.tolerance", null).with("deletes.enabled", "false")) {
      sink.insert("zoo", A);
      sink.tombstone("zoo");
      sink.insert("zoo", B);
      assertThat(sink.start().awaitFailure())
          .contains(sink.name + "-0 offset 1: the record deletes, and deletes.enabled is false");
      assertThat(sink.committed()).isEqualTo(1);
      sink.assertHolds("zoo", A);
    }
  }

  @Test
  void badRecordsGoToTheDeadLetterQueueOnceAndSpareTheirNeighbours() {
    Triple large = new Triple("otter", "says", "x".repeat(40_000));
    Triple tooLarge =
        new Triple("otter", "says", "é".repeat(tables.equals(FOUR) ? 33_000 : (2 << 20) + 1));
    try (Sink sink = SITE.sink(1).on(tables).start()) {
      sink.insert("zoo", large, tooLarge, A);
      sink.send(null, "{\"collection\": \"zoo\", \"s\": ");
      sink.send(null, "[".repeat(100_000));
      sink.send(null, "<urn:a> <urn:b> " + "(".repeat(100_000), "Content-Type", "text/turtle");
      sink.send("zoo", "");
      sink.send("zoo", "null");
      sink.send(null, null);
      sink.send("{\"collection\": \"zoo\", \"id\": 7}", null);
      SITE.producer()
          .send(
              new ProducerRecord<>(
                  sink.name,
                  "[[\"café\", \"is\", \"open\"]]"
                      .getBytes(java.nio.charset.StandardCharsets.ISO_8859_1)));
      sink.send("zoo", "[[\"a\", \"b\", \"c\"]]" + " ".repeat(16 << 20));
      sink.insert("zoo", B);
      sink.drain();

      sink.assertHolds("zoo", large, A, B);
      sink.assertHolds("default");
      List<String> causes =
          List.of(
              tables.equals(FOUR) ? "triple 2.*key limit" : "triple 2.*limit of 4,194,304",
              "JSON",
              "nest",
              "nest",
              "empty",
              "null",
              "no key",
              "id",
              "UTF-8",
              "16 MiB");
      List<String> letters = sink.deadLetters();
      assertThat(letters).hasSameSizeAs(causes);
      for (int i = 0; i < causes.size(); i++) {
        assertThat(letters.get(i))
            .containsPattern(sink.name + "-0 offset " + i + ": .*" + causes.get(i));
      }
    }
  }

  @Test
  void valueThatAConverterOrTransformTurnsToNullIsNoTombstone() {
    try (Sink sink = SITE.sink(1).on(tables)) {
      sink.with("value.converter", "org.apache.kafka.connect.json.JsonConverter")
          .with("value.converter.schemas.enable", "false")
          .with("transforms", "unwrap")
          .with("transforms.unwrap.type", "org.apache.kafka.connect.transforms.ExtractField$Value")
          .with("transforms.unwrap.field", "data");
      for (String collection : List.of("zoo", "gone")) {
        sink.send(collection, "{\"data\": [[\"a\", \"eats\", \"b\"]]}");
      }
      List<String> nothings = List.of("", " \n", "null", "{}", "{\"data\": null}");
      nothings.forEach(value -> sink.send("zoo", value));
      sink.tombstone("gone");
      sink.start().drain();

      sink.assertHolds("zoo", A);
      sink.assertHolds("gone");
      assertThat(sink.deadLetters())
          .hasSameSizeAs(nothings)
          .allSatisfy(cause -> assertThat(cause).contains("not a tombstone"));
    }
  }

  @Test
  void deadLetterThatKafkaRefusesFailsTheTask() {
    try (Sink sink =
        SITE.sink(1).on(tables).with("producer.override.max.request.size", null).start()) {
      sink.send(null, "x".repeat(2 << 20));
      assertThat(sink.awaitFailure())
          .contains(
              "offset 0", "could not be written to the dead-letter queue", "max.request.size");
      assertThat(sink.committed()).isZero();
    }
  }
}
