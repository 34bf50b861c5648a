package io.triplesink.e2e.sink;

import static io.triplesink.e2e.harness.Shared.DB;
import static io.triplesink.e2e.harness.Shared.SITE;
import static io.triplesink.graph.testing.Database.FOUR;
import static io.triplesink.graph.testing.Database.QUADS;
import static io.triplesink.graph.testing.Triples.of;
import static org.assertj.core.api.Assertions.assertThat;

import io.triplesink.e2e.harness.Cli;
import io.triplesink.e2e.harness.Sink;
import io.triplesink.graph.testing.Database;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Inputs whose reading depends on more than their value: a key, a header, a layout or a name. */
class MisreadInputsIT {
  @Test
  void tombstoneReachesOnlyTheCollectionThatItsKeyAndHeaderAgreeOn() {
    String triple = "'s':'otter','p':'eats','o':'clams'";
    try (Sink sink = SITE.sink(1)) {
      sink.insert("row-1", of("otter eats clams"));
      sink.insert("park", of("otter eats clams"));
      sink.send("row-1", json("{" + triple + "}"), "collection", "zoo");
      sink.send("row-1", null, "collection", "zoo");
      sink.send("park", null, "collection", "park");
      sink.send(null, json("{'collection':'pool'," + triple + "}"));
      sink.send(
          json("{'schema':{'type':'struct'},'payload':{'collection':'pool'," + triple + "}}"),
          null);
      sink.start().drain();

      sink.assertHolds("row-1", of("otter eats clams"));
      sink.assertHolds("zoo", of("otter eats clams"));
      sink.assertHolds("park");
      sink.assertHolds("pool");
      assertThat(sink.deadLetters()).singleElement().asString().contains("\"row-1\"", "\"zoo\"");
    }
  }

  @Test
  void keyspaceDecidesOnAMalformedTagForLoadAndTheConnectorAlike() throws Exception {
    String record = json("[['x','is',{'t':'l','v':'1','ln':'en_US'}]]");
    String quads = DB.create(Database.newName(), QUADS);
    String four = DB.create(Database.newName(), FOUR);

    Cli.on(DB, quads).typing(record).run("load", "-", "--collection", "loaded").ok();
    assertThat(Cli.on(DB, four).typing(record).run("load", "-").err()).contains("en_US");
    try (Sink sink = SITE.sink(1).with("tenant.source", "record")) {
      List.of(quads, four).forEach(user -> sink.send("sent", record, "user", user));
      sink.start().drain();

      assertThat(sink.deadLetters()).singleElement().asString().contains("offset 1", "en_US");
    }
    assertThat(DB.run("SELECT lang FROM " + quads + ".quads_by_collection").all())
        .map(row -> row.getString(0))
        .containsExactly("en_US", "en_US");
  }

  @Test
  void parquetFileIsToldHowToBeConverted(@TempDir Path folder) throws Exception {
    for (String name : List.of("relationships.parquet", "part-0")) {
      Path file = Files.write(folder.resolve(name), new byte[] {'P', 'A', 'R', '1', 0x15, 4});

      assertThat(Cli.on(DB, Database.newName()).run("load", file).err())
          .contains("Parquet", "to_json");
    }
  }

  private static String json(String text) {
    return text.replace('\'', '"');
  }
}
