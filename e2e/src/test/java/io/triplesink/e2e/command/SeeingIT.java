package io.triplesink.e2e.command;

import static io.triplesink.e2e.harness.Shared.DB;
import static io.triplesink.e2e.harness.Shared.SITE;
import static io.triplesink.graph.testing.Triples.of;
import static org.assertj.core.api.Assertions.assertThat;

import io.triplesink.devstack.Ports;
import io.triplesink.e2e.harness.Cli;
import io.triplesink.e2e.harness.Sink;
import io.triplesink.graph.KnowledgeGraph;
import io.triplesink.graph.model.Correction;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.View;
import io.triplesink.graph.testing.Database;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The commands that tell what is there: search, index, stats and status. */
class SeeingIT {
  @Test
  void storedTriplesAreCountedThenIndexedAndFound() throws Exception {
    String keyspace = Database.newName();
    DB.graph(keyspace)
        .insertAll(
            "zoo",
            List.of(
                new Triple("Sea \u001b[31m Otter", "eats", "clams"),
                of("otter eats crabs"),
                of("otter fears sharks")));
    Cli cli = Cli.on(DB, keyspace);

    assertThat(cli.run("stats", "zoo").ok().lines())
        .containsExactly(
            "Triples:  3", "Sources:  0", "Commonest predicates:", "  2  eats", "  1  fears");
    Cli.Result early = cli.run("search", "zoo", "otter");
    assertThat(early.exit()).isOne();
    assertThat(early.err()).contains("triplesink index");
    assertThat(cli.run("index", "farm").err()).contains("has no collection \"farm\"");
    assertThat(cli.run("status").ok()).containsPattern("Word index: +off");

    Cli.Result index = cli.run("index");
    assertThat(index.ok()).startsWith("Indexed 3 triples");
    assertThat(index.err()).contains("Turning the word index on");
    assertThat(cli.run("search", "zoo", "OTT", "--format", "jsonl", "--limit", 1).ok())
        .isEqualTo("{\"cell\":\"otter\",\"label\":\"otter\",\"score\":0.25,\"predicate\":false}\n");
    assertThat(
            cli.run("retrieve", "zoo", "What", "fears the otter?").ok().lines().skip(1).findFirst())
        .contains("otter    fears      sharks");
    assertThat(cli.run("search", "zoo", "otter", "sea").ok())
        .contains("Otter")
        .doesNotContain("\u001b");
    assertThat(cli.run("search", "zoo", "walrus").err()).contains("No name in");
    assertThat(cli.run("search", "zoo", "otter", "--limit", 0).exit()).isEqualTo(2);
  }

  @Test
  void erasingAMergedEntityTakesItsCorrectionsAndNeedsAllItsNames() throws Exception {
    String keyspace = Database.newName();
    KnowledgeGraph graph = DB.graph(keyspace);
    for (String c : List.of("one", "both")) {
      graph.insertAll(
          c, List.of(of("orca eats otter"), of("lutra eats clams"), of("seal is grey")));
      graph.sources(c).correct("", Correction.deny(of("orca eats otter")));
      graph.sources(c).correct("", Correction.merge("lutra", "otter"));
    }
    Cli cli = Cli.on(DB, keyspace);

    assertThat(cli.run("delete", "one", "--raw", "--yes").exit()).isEqualTo(2);
    Cli.Result refused = cli.run("delete", "one", "--entity", "otter", "--yes");
    assertThat(refused.exit()).isOne();
    assertThat(refused.err()).contains("1 other name: \"lutra\"");
    assertThat(cli.run("delete", "one", "--entity", "otter", "--raw", "--yes").err())
        .contains("2 corrections");
    assertThat(graph.through(View.RAW).getAll("one"))
        .containsExactlyInAnyOrder(of("lutra eats clams"), of("seal is grey"));

    assertThat(
            cli.typing("y\n").run("delete", "both", "--entity", "otter", "--entity", "lutra").err())
        .contains("Remove 4 triples");
    assertThat(graph.through(View.RAW).getAll("both")).containsExactly(of("seal is grey"));
  }

  @Test
  @Tag("slow")
  void connectorKeepsTheIndexAndStatusFollowsItsLagAndDeadLetters() throws Exception {
    try (Sink sink = SITE.sink(1).with("search.index", "true").start()) {
      sink.insert("zoo", of("otter eats clams"), of("stoat eats voles"));
      sink.send(null, Sink.removing("zoo", of("stoat eats voles")));
      sink.drain();

      Cli cli = Cli.on(DB, sink.name);
      assertThat(cli.run("search", "zoo", "clam").ok()).contains("clams");
      assertThat(cli.run("search", "zoo", "vole").ok()).isEmpty();
      assertThat(status(sink).ok())
          .containsPattern("Layout: +four_table")
          .containsPattern("Word index: +on\n")
          .contains("caught up, and nothing is wrong");

      sink.pause();
      sink.send(null, "not JSON");
      sink.insert("zoo", of("mink eats eels"));
      SITE.producer().flush();
      assertNotWell(status(sink), "behind by 2 records", "is paused");

      sink.resume();
      sink.drain();
      assertNotWell(status(sink), "0 records in", "holds 1 dead letter", "1 problem");
    }
  }

  @Test
  @Tag("slow")
  void statusGivesTheCauseOfAFailedTask() throws Exception {
    try (Sink sink = SITE.sink(1).with("errors.tolerance", null).start()) {
      sink.send(null, "not JSON");
      sink.awaitFailure();

      assertNotWell(status(sink), "has failed: ", "offset 0", "behind by 1 record");
    }
  }

  @Test
  void statusThatCannotAskDoesNotSayCaughtUp() throws Exception {
    Cli cli = Cli.on(DB, Database.newName());
    String nobody = "127.0.0.1:" + Ports.free();

    Cli.Result unreached = cli.run("status", "--connect", "http://me:secret@" + nobody);
    assertNotWell(unreached, "does not exist", "Connect at http://" + nobody, "cannot tell");
    assertThat(unreached.out() + unreached.err()).doesNotContain("secret");
    assertNotWell(cli.run("status", "--connect", SITE.rest().address()), "no TripleSink connector");
    assertThat(cli.run("status", "--connect", nobody).exit()).isEqualTo(2);
  }

  private static Cli.Result status(Sink sink) throws Exception {
    return Cli.on(DB, sink.name)
        .run("status", "--connect", SITE.rest().address(), "--bootstrap-server", SITE.kafka());
  }

  private static void assertNotWell(Cli.Result status, String... words) {
    assertThat(status.out()).as(status.err()).contains(words).doesNotContain("caught up");
    assertThat(status.exit()).isOne();
  }
}
