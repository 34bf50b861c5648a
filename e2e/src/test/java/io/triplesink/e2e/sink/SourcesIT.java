package io.triplesink.e2e.sink;

import static io.triplesink.e2e.harness.Shared.DB;
import static io.triplesink.e2e.harness.Shared.SITE;
import static io.triplesink.graph.testing.Database.FOUR;
import static io.triplesink.graph.testing.Database.SHARDED;
import static io.triplesink.graph.testing.Triples.of;
import static org.assertj.core.api.Assertions.assertThat;

import io.triplesink.e2e.harness.Claims;
import io.triplesink.e2e.harness.Cli;
import io.triplesink.e2e.harness.Sink;
import io.triplesink.graph.model.Sources;
import io.triplesink.graph.testing.Database;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Who asserts a triple, from a record in Kafka to the tables. */
class SourcesIT {
  @TempDir private Path folder;

  @Test
  void recordsNameReplaceAndRetractSourcesWhereTheTenantKeepsThem() {
    String four = DB.create(Database.newName(), FOUR);
    String fresh = Database.newName();
    try (Sink sink = SITE.sink(1).on(SHARDED).with("tenant.source", "record")) {
      for (String user : List.of(four, fresh)) {
        sink.send("zoo", json("{'g':'a','triples':[['x','is','1'],['x','is','2']]}"), "user", user);
        sink.send("zoo", json("[['x','is','1'],['x','is','3']]"), "user", user, "source", "b");
        sink.send("zoo", json("{'idx':7,'extracted_triples':[['x','is','4']]}"), "user", user);
        sink.send(
            "zoo",
            "<urn:x> <urn:is> \"5\" <urn:g> .",
            "user",
            user,
            "Content-Type",
            "application/n-quads");
        sink.send("zoo", Sink.batch("replace", "a", List.of(of("x is 1"))), "user", user);
        sink.send(json("{'collection':'zoo','g':'b'}"), null, "user", user);
        sink.send(json("{'collection':'zoo','g':null}"), null, "user", user);
      }
      sink.start().drain();

      Claims.assertHeld(
          DB.graph(fresh).sources("zoo"), "a: x is 1", "7: x is 4", "urn:g: urn:x urn:is 5");
      DB.assertHolds(four, FOUR, "zoo", List.of(of("x is 1"), of("x is 3"), of("x is 4")));
      assertThat(sink.deadLetters())
          .zipSatisfy(
              List.of(
                  "offset 0: .*names the source.*named.graphs=merge",
                  "offset 3: .*names the source.*named.graphs=merge",
                  "offset 4: .*replaces a source.*--to sharded",
                  "offset 5: .*names a source.*--to sharded",
                  "offset 6: .*null or empty source",
                  "offset 13: .*null or empty source"),
              (letter, cause) -> assertThat(letter).containsPattern(cause));
    }
  }

  @Test
  void topicKeyedBySourceIsTheGraphsLogAndAMendedVersionTakesItsPlace() throws Exception {
    try (Sink sink = SITE.sink(1).from("documents").on(SHARDED)) {
      sink.send("a", json("[['x','is','1'],['x','is','2']]"));
      sink.send("b", json("[['x','is','1'],['x','is','3']]"));
      sink.send("c", json("[['x','is','4']]"));
      sink.send("c", json("[['x','is','5']]"));
      sink.send("b", null);
      sink.send("a", json("[['x','is','6'],['x','is','7','sic']]"));
      sink.send("c", json("[['x','is','8','sic']]"));
      sink.send("c", json("[['x','is','9']]"));
      sink.start().drain();
      Sources sources = DB.graph(sink.name).sources(sink.name);

      Claims.assertHeld(sources, "a: x is 1", "a: x is 2", "a: x is 6", "c: x is 9");
      assertThat(sink.deadLetters()).hasSize(2).allMatch(it -> it.contains("nothing is replaced"));

      Path letters = folder.resolve("letters.jsonl");
      run("dead-letters", "--topic", sink.name + ".dead", "--export", letters).ok();
      Files.writeString(letters, Files.readString(letters).replace(",\\\"sic\\\"", ""));
      run("dead-letters", "--topic", sink.name + ".dead", "--resend", letters).ok();
      sink.drain();

      Claims.assertHeld(sources, "a: x is 6", "a: x is 7", "c: x is 9");
    }
  }

  @Test
  @Tag("slow")
  void keyedRecordThatItsTombstoneCouldNotReachIsBad() {
    try (Sink sink = SITE.sink(1).from("documents").on(SHARDED).with("collection.name", null)) {
      String triple = json("{'collection':'zoo','s':'x','p':'is','o':'1'}");
      sink.send("a", triple, "collection", "zoo");
      sink.send(json("{'collection':'zoo','g':'b'}"), triple);
      sink.send("c", triple);
      sink.send("d", triple, "collection", "park");
      sink.send(null, triple, "collection", "zoo");
      sink.send("zoo", null);
      sink.send("zoo", null, "collection", "zoo");
      sink.start().drain();

      Claims.assertHeld(DB.graph(sink.name).sources("zoo"), "a: x is 1", "b: x is 1");
      assertThat(sink.deadLetters())
          .zipSatisfy(
              List.of("set collection.name", "another collection", "no key", "set collection.name"),
              (letter, cause) -> assertThat(letter).contains(cause));
    }
  }

  @Test
  @Tag("slow")
  void publishReplacesASourceWithAllOfItsFilesOrSendsNothing() throws Exception {
    Path old = file("old.jsonl", "[['x','is','1']]\n[['x','is','2']]");
    Path next = file("next.jsonl", "[['x','is','2']]\n[['x','is','3']]");
    Path more = file("more.csv", "s,p,o\nx,is,4");
    try (Sink sink = SITE.sink(2).on(SHARDED).start()) {
      publish(sink, old, "--source", "a").ok();
      publish(sink, old, "--source", "b").ok();
      publish(sink, old, "--source", "c").ok();
      publish(sink, next, more, "--source", "a", "--replace").ok();
      publish(sink, "--tombstone", "zoo", "--source", "c").ok();
      Cli.Result bad =
          publish(sink, next, file("bad.json", "[['x']]"), "--source", "b", "--replace");
      Cli.Result empty = publish(sink, file("empty.json", ""), "--source", "b", "--replace");
      Path elsewhere = file("park.json", "{'collection':'park','triples':[]}");
      publish(sink, elsewhere, "--source", "b", "--replace").ok();
      sink.drain();

      assertThat(empty.err()).contains("holds no record");
      assertThat(bad.exit()).isOne();
      assertThat(bad.err()).contains("bad.json line 1", "Nothing was sent");
      Claims.assertHeld(
          DB.graph(sink.name).sources("zoo"),
          "a: x is 2",
          "a: x is 3",
          "a: x is 4",
          "b: x is 1",
          "b: x is 2");
    }
  }

  private Path file(String name, String content) throws IOException {
    return Files.writeString(folder.resolve(name), json(content));
  }

  private static Cli.Result publish(Sink sink, Object... more) throws Exception {
    Stream<String> usual = Stream.of("publish", "--topic", sink.name, "--collection", "zoo");
    return run(Stream.concat(usual, Stream.of(more)).toArray());
  }

  private static Cli.Result run(Object... arguments) throws Exception {
    Stream<String> kafka = Stream.of("--bootstrap-server", SITE.kafka());
    return new Cli().run(Stream.concat(Stream.of(arguments), kafka).toArray());
  }

  private static String json(String text) {
    return text.replace('\'', '"');
  }
}
