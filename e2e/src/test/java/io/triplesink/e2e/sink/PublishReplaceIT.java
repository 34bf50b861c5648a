package io.triplesink.e2e.sink;

import static io.triplesink.e2e.harness.Shared.DB;
import static io.triplesink.e2e.harness.Shared.SITE;
import static io.triplesink.graph.testing.Database.SHARDED;
import static io.triplesink.graph.testing.Triples.of;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.triplesink.e2e.harness.Claims;
import io.triplesink.e2e.harness.Cli;
import io.triplesink.e2e.harness.Sink;
import io.triplesink.graph.model.Sources;
import io.triplesink.graph.testing.Database;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * {@code publish --replace}. To stop it or overlap it at a chosen record, a test has it publish to
 * a topic that nobody reads, and passes the records on.
 */
class PublishReplaceIT {
  @TempDir Path folder;

  /** The old version is dated ahead, as by a producer whose clock is. */
  @Test
  void replacementThatStopsAnywhereTakesNothingAway() throws Exception {
    try (Sink sink = SITE.sink(1).on(SHARDED)) {
      String old = Sink.batch("insert", "doc", List.of(of("x is old"), of("x is b")));
      sink.send(sink.name, 0, System.currentTimeMillis() + 600_000, "zoo", old);
      List<ProducerRecord<byte[], byte[]>> records = recordsOf(sink, "a", "b");
      records.subList(0, records.size() - 1).forEach(SITE.producer()::send);
      sink.start().drain();
      Sources sources = DB.graph(sink.name).sources("zoo");
      Claims.assertHeld(sources, "doc: x is old", "doc: x is a", "doc: x is b");

      sink.restart();
      SITE.producer().send(records.get(records.size() - 1));
      sink.drain();
      Claims.assertHeld(sources, "doc: x is a", "doc: x is b");

      sink.rewind();
      sink.drain();
      Claims.assertHeld(sources, "doc: x is a", "doc: x is b");
    }
  }

  @Test
  void ofTwoReplacementsThatOverlapTheLaterIsLeftWhole() throws Exception {
    try (Sink sink = SITE.sink(1).on(SHARDED)) {
      List<ProducerRecord<byte[], byte[]>> first = recordsOf(sink, "a", "b");
      List<ProducerRecord<byte[], byte[]>> second = recordsOf(sink, "c", "d");
      for (int i = 0; i < first.size(); i++) {
        SITE.producer().send(first.get(i));
        SITE.producer().send(second.get(i));
      }
      sink.start().drain();

      Claims.assertHeld(DB.graph(sink.name).sources("zoo"), "doc: x is c", "doc: x is d");
    }
  }

  @Test
  void replacementOfWhichTheConnectorRefusesARecordTakesNothingAway() throws Exception {
    try (Sink sink = SITE.sink(1).on(SHARDED)) {
      sink.send("zoo", Sink.batch("insert", "doc", List.of(of("x is old"))));
      List<ProducerRecord<byte[], byte[]>> records = recordsOf(sink, "a", "b");
      records.get(1).headers().add("Content-Type", "text/turtle".getBytes(UTF_8));
      records.forEach(SITE.producer()::send);
      sink.start().drain();

      Claims.assertHeld(DB.graph(sink.name).sources("zoo"), "doc: x is old", "doc: x is a");
      assertThat(sink.deadLetters()).hasSize(2).last().asString().contains("nothing is replaced");
    }
  }

  /** The four tables keep no sources. The later command is not blamed for the earlier's letters. */
  @Test
  void waitFailsForARecordThatBecameADeadLetter() throws Exception {
    try (Sink sink = SITE.sink(1).start()) {
      Cli.Result refused = publish(sink.name, file("a"), "--source", "doc", "--replace", "--wait");

      assertThat(refused.exit()).isOne();
      assertThat(refused.err()).contains("refused", sink.name + ".dead");
      publish(sink.name, file("b"), "--wait").ok();
    }
  }

  @Test
  void waitFailsForARecordThatWasOnlyLogged() throws Exception {
    try (Sink sink = SITE.sink(1).with("errors.deadletterqueue.topic.name", null)) {
      sink.with("errors.log.enable", "true").start();
      Path bad = Files.writeString(folder.resolve("bad.json"), "[[\"x\"]]");

      Cli.Result refused = publish(sink.name, bad, "--wait");

      assertThat(refused.exit()).isOne();
      assertThat(refused.err()).contains("refused the record at " + sink.name + "-0 offset 0");
      publish(sink.name, file("b"), "--wait").ok();
    }
  }

  private List<ProducerRecord<byte[], byte[]>> recordsOf(Sink sink, String one, String other)
      throws Exception {
    String unread = Database.newName();
    SITE.topics().create(unread, 1);
    publish(unread, file(one), file(other), "--source", "doc", "--replace").ok();
    List<ProducerRecord<byte[], byte[]>> records = new ArrayList<>();
    SITE.topics()
        .read(
            unread,
            r -> records.add(new ProducerRecord<>(sink.name, 0, r.key(), r.value(), r.headers())));
    return records;
  }

  private Path file(String object) throws IOException {
    return Files.writeString(
        folder.resolve(object + ".json"), "[[\"x\", \"is\", \"" + object + "\"]]");
  }

  private static Cli.Result publish(String topic, Object... more) throws Exception {
    Stream<String> usual =
        Stream.of(
            "publish", "--topic", topic, "--collection", "zoo", "--bootstrap-server", SITE.kafka());
    return new Cli().run(Stream.concat(usual, Stream.of(more)).toArray());
  }
}
