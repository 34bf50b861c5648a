package io.triplesink.e2e.sink;

import static io.triplesink.e2e.harness.Shared.DB;
import static io.triplesink.e2e.harness.Shared.SITE;
import static io.triplesink.graph.testing.Triples.of;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.triplesink.e2e.harness.Cli;
import io.triplesink.e2e.harness.Sink;
import io.triplesink.graph.KnowledgeGraph;
import io.triplesink.graph.model.Triple;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DeadLettersIT {
  private static final String BROKEN = "[[\"a\", \"is\", \"%s\", 0]]";

  @TempDir Path folder;

  /** All in one millisecond, where only the stamp tells a record's place. */
  @Test
  void mendedRecordsKeepTheirPlaceOnEitherSideOfATombstone() throws Exception {
    long time = System.currentTimeMillis();
    Path file = folder.resolve("letters.jsonl");
    try (Sink sink = SITE.sink(2).with("header.converter", null).start()) {
      sink.send(sink.name, 1, time, "zoo", BROKEN.formatted("deleted"));
      sink.send(sink.name, 1, time, "zoo", null);
      sink.send(sink.name, 1, time, null, BROKEN.formatted("kept"), "collection", "zoo");
      sink.send(sink.name, 1, time, null, null);
      sink.drain();

      assertThat(run(sink).ok().lines())
          .satisfiesExactly(
              line -> assertThat(line).startsWith("3 dead letters"),
              line -> assertThat(line).matches(" +2  triple 1 has 4 elements.*-1 offset 0\\)"),
              line -> assertThat(line).matches(" +1  the tombstone has no key.*-1 offset 3\\)"));
      assertThat(run(sink, "--export", file).ok()).contains("3 dead letters");
      assertThat(run(sink, "--export", file).err()).contains("name a new file");

      // Refused a second time, a record still has its first stamp.
      run(sink, "--resend", file).ok();
      sink.drain();
      Files.delete(file);
      run(sink, "--export", file).ok();
      Files.write(
          file,
          Files.readAllLines(file).subList(3, 5).stream()
              .map(line -> line.replace(", 0]", "]"))
              .toList());
      assertThat(run(sink, "--resend", file).ok()).contains("2 records back to topic " + sink.name);
      sink.drain();

      sink.assertHolds("zoo", of("a is kept"));
      assertThat(sink.deadLetters()).hasSize(6);
    }
  }

  @Test
  void resentRecordKeepsItsBytesAndItsBlankNodes() throws Exception {
    byte[] latin = "[[\"café\", \"is\", \"open\"]]".getBytes(ISO_8859_1);
    Path file = folder.resolve("letters.jsonl");
    try (Sink sink = SITE.sink(1).start();
        KnowledgeGraph graph = DB.graph(sink.name)) {
      SITE.producer().send(new ProducerRecord<>(sink.name, latin));
      sink.send(
          "zoo",
          "[] <urn:p> 'short', '" + "x".repeat(70_000) + "' .",
          "Content-Type",
          "text/turtle");
      sink.send("zoo", "[[\"a\", \"is\", \"b\"]]", "triplesink.stamp", "9".repeat(17));
      sink.drain();
      Triple stored = graph.getAll("zoo").get(0);

      run(sink, "--export", file).ok();
      Files.write(file, Files.readAllLines(file).subList(0, 2));
      run(sink, "--resend", file).ok();
      sink.drain();

      sink.assertHolds("zoo", stored);
      assertThat(sink.deadLetters().get(2)).contains("triplesink.stamp", "over an hour ahead");
      List<byte[]> values = new ArrayList<>();
      SITE.topics().read(sink.name, record -> values.add(record.value()));
      assertThat(values.get(3)).isEqualTo(latin);
    }
  }

  /** A converter's letters, like those of release 0.1.0, have only Connect's own headers. */
  @Test
  void letterWithoutAPlaceSentTwiceAddsItsBlankNodeOnce() throws Exception {
    Path file = folder.resolve("letters.jsonl");
    try (Sink sink = SITE.sink(1).start();
        KnowledgeGraph graph = DB.graph(sink.name)) {
      sink.send("garden", "[[\"a\", \"is\", \"b\"]]");
      sink.drain();
      String[] headers = {
        "Content-Type", "text/turtle",
        "__connect.errors.topic", sink.name,
        "__connect.errors.partition", "0",
        "__connect.errors.offset", "7"
      };
      sink.send(sink.name + ".dead", 0, null, "zoo", "[] <urn:p> 'once' .", headers);
      sink.drain();

      run(sink, "--export", file).ok();
      run(sink, "--resend", file).ok();
      run(sink, "--resend", file).ok();
      sink.drain();

      assertThat(graph.getAll("zoo")).hasSize(1);
    }
  }

  @Test
  void oneWrongLineSendsNothing() throws Exception {
    Path file = folder.resolve("letters.jsonl");
    try (Sink sink = SITE.sink(1)) {
      String start = "{'queue':'%1$s.dead','topic':'%1$s','key':'zoo',".formatted(sink.name);
      String stamped = start + "'headers':{'triplesink.stamp':'1'},";
      for (String wrong :
          List.of(
              stamped + "'value':null}|either a value",
              stamped + "'value':[1]}|as a string",
              stamped + "'value':x}|Unrecognized",
              start + "'value':'[]'}|triplesink.stamp",
              "{'queue':'other','topic':'elsewhere'}|not of " + sink.name)) {
        String[] parts = wrong.split("\\|", 2);
        Files.writeString(file, (stamped + "'value':'[]'}\n" + parts[0]).replace('\'', '"'));

        Cli.Result result = run(sink, "--resend", file);

        assertThat(result.exit()).isOne();
        assertThat(result.err()).contains("line 2", parts[1], "Nothing was sent");
      }
      assertThat(SITE.topics().size(sink.name)).isZero();
      assertThat(run(sink).err()).contains("there is no topic " + sink.name + ".dead");
    }
  }

  private static Cli.Result run(Sink sink, Object... more) throws Exception {
    Stream<String> usual =
        Stream.of(
            "dead-letters", "--topic", sink.name + ".dead", "--bootstrap-server", SITE.kafka());
    return new Cli().run(Stream.concat(usual, Stream.of(more)).toArray());
  }
}
