package io.triplesink.e2e.command;

import static io.triplesink.e2e.harness.Shared.DB;
import static io.triplesink.e2e.harness.Shared.SITE;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.triplesink.e2e.harness.Cli;
import io.triplesink.e2e.harness.Sink;
import io.triplesink.graph.model.Claim;
import io.triplesink.graph.model.TriplePattern;
import io.triplesink.graph.testing.Database;
import java.net.URI;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Properties and views, from the command and the connector. */
class ViewsIT {
  private static final String RECORDS =
      """
      {"g": "guide/otters", "s": "otter", "p": "eats", "o": "clams", "confidence": 0.90, "properties": {"evidence": "Otters crack\\nclams."}}
      {"g": "blog", "s": "otter", "p": "eats", "o": "sharks", "confidence": 0.1}
      {"g": "a blog", "s": "otter", "p": "eats", "o": "clams"}
      {"s": "orca", "p": "eats", "o": "otter", "seen": true}
      """;

  private static String keyspace;
  private static Cli cli;

  @TempDir Path folder;

  @BeforeAll
  static void load() throws Exception {
    keyspace = DB.create(Database.newName(), Database.SHARDED);
    cli = Cli.on(DB, keyspace);
    assertThat(cli.typing(RECORDS).run("load", "-", "--collection", "zoo").err())
        .doesNotContain("left out");
  }

  @Test
  void readsAreNarrowed() throws Exception {
    cli.run("index", "zoo").ok();

    assertThat(cli.run("query", "zoo", "--where", "confidence>=0.5", "--claims").ok().lines())
        .containsExactly(
            "SUBJECT  PREDICATE  OBJECT  SOURCE        PROPERTIES",
            "otter    eats       clams   guide/otters  {\"confidence\":0.90,\"evidence\":\"Otters crack\\nclams.\"}");
    assertThat(
            cli.run("sources", "zoo", "--source-prefix", "guide/", "--source", "blog").ok().lines())
        .containsExactlyInAnyOrder("guide/otters", "blog");
    assertThat(cli.run("stats", "zoo", "--exact", "--source", "blog").ok())
        .containsPattern("Claims: +1\n");
    assertThat(cli.run("search", "zoo", "sharks", "--source", "blog").ok()).contains("sharks");
    assertThat(cli.run("search", "zoo", "sharks", "--source-prefix", "guide/").err())
        .contains("No name in \"zoo\" has those words, among");
    assertThat(cli.run("query", "zoo", "--where", "confidence").exit()).isEqualTo(2);
  }

  @Test
  void everyCopyKeepsTheProperties() throws Exception {
    Set<Claim> stored = claims(keyspace, "zoo");
    for (String format : List.of("jsonl", "csv")) {
      String text = cli.run("query", "zoo", "--all", "--claims", "--format", format).ok();
      cli.typing(text)
          .run("load", "-", "--format", format.replace("jsonl", "json"), "--collection", format)
          .ok();
      assertThat(claims(keyspace, format)).isEqualTo(stored);
    }
    cli.run("export", "zoo", "--to", folder).ok();
    cli.run("load", folder, "--collection", "copy").ok();
    assertThat(claims(keyspace, "copy")).isEqualTo(stored);
    assertThat(Cli.on(DB, DB.create(Database.newName(), Database.QUADS)).run("load", folder).err())
        .contains("nothing was restored: the export has properties");
  }

  @Test
  void fourTablesNameWhatTheyLeaveOut() throws Exception {
    Cli plain = Cli.on(DB, Database.newName());

    assertThat(plain.typing(RECORDS).run("load", "-", "--named-graphs", "merge").err())
        .contains("these fields are left out: \"confidence\", \"evidence\", \"seen\"");
    assertThat(
            plain
                .typing(RECORDS)
                .run("load", "-", "--named-graphs", "merge", "--field", "properties=none")
                .err())
        .doesNotContain("left out");
    assertThat(plain.run("query", "default", "--where", "seen=true").err())
        .contains("only the sharded layout keeps properties");
  }

  @Test
  void connectorKeepsTheLatestPropertiesThroughAReplay() {
    try (Sink sink = SITE.sink(1).on(Database.SHARDED).start()) {
      sink.send("zoo", RECORDS.replace("0.1", "0.7"));
      sink.send("zoo", RECORDS);
      sink.drain();
      assertThat(claims(sink.name, "zoo")).isEqualTo(claims(keyspace, "zoo"));
      sink.rewind();
      sink.drain();
      assertThat(claims(sink.name, "zoo")).isEqualTo(claims(keyspace, "zoo"));
    }
  }

  @Test
  void tokenFileGivesScopes() throws Exception {
    Path tokens =
        Files.writeString(
            folder.resolve("tokens"),
            "\uFEFFs3cret " + keyspace + " sourcePrefix=guide/\tsource=\"a blog\"\r\n");
    try (Cli.Running server = cli.start("serve", "--port", 0, "--tokens", tokens)) {
      String address =
          await().until(() -> Files.readString(server.out()), out -> out.endsWith("\n"));
      URLConnection request =
          URI.create(address.strip() + "keyspaces/" + keyspace + "/collections/zoo/sources")
              .toURL()
              .openConnection();
      request.setRequestProperty("Authorization", "Bearer s3cret");
      assertThat(new ObjectMapper().readTree(request.getInputStream()).get("sources"))
          .map(JsonNode::asText)
          .containsExactlyInAnyOrder("guide/otters", "a blog");
    }
    for (String bad :
        List.of(
            "k source=my s3cret",
            "k source=a,s3cret",
            "k Source=s3cret",
            "source=s3cret",
            "k source=\"s3cret",
            "k source=\"a\"s3cret")) {
      Cli.Result refused = cli.run("serve", "--tokens", Files.writeString(tokens, "t " + bad));
      assertThat(refused.err()).contains("line 1:").doesNotContain("s3cret");
    }
  }

  private static Set<Claim> claims(String in, String collection) {
    return DB.graph(in).sources(collection).claims(TriplePattern.ANY).collect(toSet());
  }
}
