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
import io.triplesink.graph.testing.Database;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A source is kept, or dropped on request, alike by the connector, publish and load. */
class NamedSourcesIT {
  private static final String BACKUP = "<urn:x> <urn:is> \"1\" .\n<urn:x> <urn:is> \"2\" <urn:g> .";

  @Test
  void connectorOnFourTablesRefusesASourceUntilItIsToldToMerge() throws Exception {
    String removal = json("{'g':'b','op':'delete','s':'x','p':'is','o':'1'}");
    try (Sink sink = SITE.sink(1).with("fields.source", "doc")) {
      sink.send("zoo", json("{'idx':7,'extracted_triples':[['x','is','1']]}"), "source", "app");
      sink.send("zoo", removal);
      sink.send("zoo", json("{'s':'x','p':'is','o':'2','doc':'a'}"));
      publish(sink, "[['x','is','3']]");
      sink.send("zoo", json("{'op':'delete','s':'x','p':'is','o':'1'}"), "source", "app");
      sink.send("zoo", null, "source", "app");
      sink.start().drain();

      sink.assertHolds("zoo", of("x is 1"));
      assertThat(sink.deadLetters()).hasSize(5).allMatch(cause -> cause.contains("--to sharded"));
      assertThat(sink.deadLetters().subList(0, 3))
          .allMatch(cause -> cause.contains("named.graphs=merge"));

      sink.with("named.graphs", "merge").restart();
      sink.send("zoo", removal);
      publish(sink, "[['x','is','3']]");
      sink.drain();

      sink.assertHolds("zoo", of("x is 3"));
    }
  }

  @Test
  void backupIsRefusedByANewKeyspaceWhichCanThenTakeAnotherLayout() throws Exception {
    String keyspace = Database.newName();
    Cli cli = Cli.on(DB, keyspace);

    for (Cli.Result refused :
        List.of(
            load(cli, BACKUP, "--format", "nquads", "--skip-bad"),
            load(cli, json("{'s':1,'p':2,'o':3}\n{'s':1,'p':2,'o':4,'sources':['a']}")))) {
      assertThat(refused.exit()).isOne();
      assertThat(refused.err()).contains("--named-graphs merge", "--layout sharded");
    }
    load(cli, BACKUP, "--format", "nquads", "--layout", "sharded").ok();

    Claims.assertHeld(
        DB.graph(keyspace).sources("zoo"), ": urn:x urn:is 1", "urn:g: urn:x urn:is 2");
  }

  @Test
  void loadDropsSourcesOnRequest() throws Exception {
    String keyspace = DB.create(Database.newName(), FOUR);
    Cli cli = Cli.on(DB, keyspace);

    assertThat(load(cli, json("[['x','is','0']]"), "--source", "a").err())
        .contains("--named-graphs merge", "--to sharded");
    load(cli, BACKUP, "--format", "nquads", "--source", "a", "--named-graphs", "merge").ok();

    DB.assertHolds(keyspace, FOUR, "zoo", List.of(of("urn:x urn:is 1"), of("urn:x urn:is 2")));
  }

  @Test
  void migrationThatIsAbandonedHasLostNoSource() throws Exception {
    String keyspace = DB.create(Database.newName(), SHARDED);
    Cli cli = Cli.on(DB, keyspace);
    load(cli, json("{'s':'x','p':'is','o':'1'}")).ok();

    cli.run("migrate", "start", "--to", "four_table").ok();
    Cli.Result insert = load(cli, json("{'s':'x','p':'is','o':'2','g':'b'}"));
    Cli.Result removal = load(cli, json("{'s':'x','p':'is','o':'1','g':'b','op':'delete'}"));
    cli.typing("y\n").run("migrate", "abandon").ok();

    Claims.assertHeld(DB.graph(keyspace).sources("zoo"), ": x is 1");
    assertThat(List.of(insert, removal))
        .allMatch(result -> result.exit() == 1 && result.err().contains("migration"));
  }

  @Test
  void exportedSourcesLoadBack() throws Exception {
    String keyspace = DB.create(Database.newName(), SHARDED);
    Cli cli = Cli.on(DB, keyspace);
    for (String source : List.of("a", "b", "c", "d")) {
      DB.graph(keyspace).sources("old").insertAll(source, List.of(of("x is 1")));
    }
    DB.graph(keyspace).insert("old", "x", "is", "2");

    load(cli, cli.run("query", "old", "--all", "--sources", "--format", "jsonl").ok()).ok();

    Claims.assertHeld(
        DB.graph(keyspace).sources("zoo"),
        "a: x is 1",
        "b: x is 1",
        "c: x is 1",
        "d: x is 1",
        ": x is 2");
  }

  private static Cli.Result load(Cli cli, String text, String... more) throws Exception {
    Stream<String> usual = Stream.of("load", "-", "--collection", "zoo");
    return cli.typing(text).run(Stream.concat(usual, Stream.of(more)).toArray());
  }

  private static void publish(Sink sink, String record) throws Exception {
    SITE.producer().flush();
    new Cli()
        .typing(json(record))
        .run(
            "publish",
            "--topic",
            sink.name,
            "--collection",
            "zoo",
            "--source",
            "a",
            "--bootstrap-server",
            SITE.kafka())
        .ok();
  }

  private static String json(String text) {
    return text.replace('\'', '"');
  }
}
