package io.triplesink.e2e.sink;

import static io.triplesink.e2e.harness.Shared.DB;
import static io.triplesink.e2e.harness.Shared.SITE;
import static io.triplesink.graph.testing.Database.SHARDED;
import static org.assertj.core.api.Assertions.assertThat;

import io.triplesink.e2e.harness.Claims;
import io.triplesink.e2e.harness.Cli;
import io.triplesink.e2e.harness.Sink;
import io.triplesink.graph.model.Sources;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A dead letter's way: how it is kept, reported, mended and sent again. */
class MendingIT {
  @TempDir Path folder;

  /** All in one millisecond, so that no stamp lies free between two records. */
  @Test
  void mendedReplacementIsAllThatItsSourceAsserts() throws Exception {
    long time = System.currentTimeMillis();
    Path file = folder.resolve("letters.jsonl");
    try (Sink sink = SITE.sink(1).on(SHARDED)) {
      for (String triples :
          List.of("[]", "[['x','is','kept'],['x','is','dropped'],['x','is','mended',0]]")) {
        String value = "{'op':'replace','g':'doc','triples':" + triples + "}";
        sink.send(sink.name, 0, time, "zoo", value.replace('\'', '"'));
      }
      sink.start().drain();
      Sources sources = DB.graph(sink.name).sources("zoo");
      Claims.assertHeld(sources, "doc: x is kept", "doc: x is dropped");
      letters(sink, "--export", file).ok();

      Files.writeString(
          file, Files.readString(file).replace(",0]", "]").replace("dropped", "kept"));
      letters(sink, "--resend", file).ok();
      sink.drain();

      Claims.assertHeld(sources, "doc: x is kept", "doc: x is mended");
    }
  }

  @Test
  void statusCountsALetterUntilItsRecordHasBeenResentAndStored() throws Exception {
    Path file = folder.resolve("letters.jsonl");
    try (Sink sink = SITE.sink(1)) {
      sink.send("zoo", "[[\"a\",\"is\",\"b\",0]]");
      sink.send("zoo", "[[\"a\",\"is\",\"c\",1]]");
      sink.start().drain();
      letters(sink, "--export", file).ok();
      letters(sink, "--resend", file).ok();
      sink.drain();
      assertThat(status(sink).out()).contains("holds 2 dead letters");

      Files.writeString(file, Files.readString(file).replace(",0]", "]"));
      letters(sink, "--resend", file).ok();
      sink.drain();
      Cli.Result oneLeft = status(sink);
      Files.writeString(file, Files.readString(file).replace(",1]", "]"));
      letters(sink, "--resend", file).ok();
      sink.drain();

      assertThat(status(sink).ok()).contains("nothing is wrong");
      assertThat(oneLeft.out())
          .contains("holds 1 dead letter to mend (from " + sink.name + "-0 offset 1)");
      assertThat(oneLeft.exit()).isOne();
    }
  }

  @Test
  void letterOfAnOldRecordIsAsNewAsItsRefusal() throws Exception {
    long now = System.currentTimeMillis();
    long old = now - Duration.ofDays(6).toMillis();
    Path file = folder.resolve("letters.jsonl");
    try (Sink sink = SITE.sink(1)) {
      sink.send(sink.name, 0, old, "zoo", "not JSON");
      sink.start().drain();

      List<Long> times = new ArrayList<>();
      SITE.topics().read(sink.name + ".dead", letter -> times.add(letter.timestamp()));
      assertThat(times).singleElement().matches(time -> time >= now);
      letters(sink, "--export", file).ok();
      assertThat(Files.readString(file)).contains("\"triplesink.stamp\":\"" + old + "000\"");
    }
  }

  @Test
  void causeOfAGroupHasOnlyWhatItsLettersShare() throws Exception {
    try (Sink sink = SITE.sink(1)) {
      SITE.topics().create(sink.name + ".dead", 1);
      for (String cause :
          List.of(
              "triple 1 has 4 elements, not 3, in \"a\"; and 2 more",
              "triple 7 has 2 elements, not 3, in \"b\"")) {
        sink.send(
            sink.name + ".dead", 0, null, null, "[]", "__connect.errors.exception.message", cause);
      }
      SITE.producer().flush();

      assertThat(letters(sink).ok()).endsWith("2  triple N has N elements, not 3, in \"...\"\n");
    }
  }

  private static Cli.Result letters(Sink sink, Object... more) throws Exception {
    Stream<String> usual =
        Stream.of(
            "dead-letters", "--topic", sink.name + ".dead", "--bootstrap-server", SITE.kafka());
    return new Cli().run(Stream.concat(usual, Stream.of(more)).toArray());
  }

  private static Cli.Result status(Sink sink) throws Exception {
    return Cli.on(DB, sink.name)
        .run("status", "--connect", SITE.rest().address(), "--bootstrap-server", SITE.kafka());
  }
}
