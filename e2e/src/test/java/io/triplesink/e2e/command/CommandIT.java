package io.triplesink.e2e.command;

import static io.triplesink.e2e.harness.Shared.DB;
import static io.triplesink.e2e.harness.Shared.SITE;
import static io.triplesink.graph.testing.Database.FOUR;
import static io.triplesink.graph.testing.Triples.of;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.triplesink.devstack.Ports;
import io.triplesink.e2e.harness.Cli;
import io.triplesink.e2e.harness.Sink;
import io.triplesink.graph.testing.Database;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CommandIT {
  private final String keyspace = Database.newName();
  private final Cli cli = Cli.on(DB, keyspace);
  @TempDir private Path folder;

  @Test
  void loadsQueriesListsAndDeletes() throws Exception {
    Path saved =
        Files.writeString(
            folder.resolve("ZOO.JSONL"),
            "\uFEFF{\"S\": \"sea otter\", \"P\": \"eats\", \"O\": \"\\u001b[2Jé\"}\r\n\r\n[[\"urn:a\", \"urn:b\", \"c\"]]");
    assertThat(
            cli.typing("[[\"x\", \"y\", \"z\"]]")
                .run("load", saved, "-", "--collection", "zoo")
                .ok())
        .startsWith("Loaded 3 triples");

    assertThat(cli.run("query", "zoo", "-p", "eats").ok())
        .contains("sea otter", "[2Jé")
        .doesNotContain("\u001b");
    assertThat(cli.run("query", "zoo", "-s", "x", "--format", "jsonl").ok())
        .isEqualTo("{\"s\":\"x\",\"p\":\"y\",\"o\":\"z\"}\n");
    Cli.Result export = cli.run("query", "zoo", "--all", "--format", "ntriples");
    assertThat(export.out()).isEqualTo("<urn:a> <urn:b> \"c\" .\n");
    assertFails(export, 1, "left out 2 triples that RDF cannot express.*--format jsonl");

    DB.run(
        "UPDATE "
            + keyspace
            + ".triplesink_fences USING TIMESTAMP 5 SET raised = 5 WHERE collection = 'zoo'");
    assertThat(cli.run("collections").ok()).contains("zoo", "deletion unfinished");
    assertThat(cli.run("delete", "zoo").exit()).isEqualTo(1);
    assertThat(DB.triples(keyspace, "triples_o", "zoo")).hasSize(3);
    cli.typing("y\n").run("delete", "zoo").ok();
    assertThat(cli.run("collections").ok()).isEmpty();
    DB.assertHolds(keyspace, FOUR, "zoo", List.of());
  }

  @Test
  @Tag("slow")
  void verifyFindsAndMendsADifferenceAndCanRepeat() throws Exception {
    DB.graph(keyspace).insertAll("zoo", List.of(of("a b c")));
    DB.deleteRow(keyspace, "triples_p", "zoo", of("a b c"));

    Cli.Result found = cli.run("verify");
    assertThat(found.exit()).isEqualTo(1);
    assertThat(found.out()).contains("is not in triples_p", "1 missing");
    assertThat(cli.run("verify", "--repair", "--trust", "manifest", "--yes").ok())
        .contains("Repaired 1 triple");
    try (Cli.Running repeated = cli.start("verify", "--every", "1s")) {
      await()
          .until(
              () ->
                  Files.readAllLines(repeated.out()).stream()
                          .filter("The tables agree."::equals)
                          .count()
                      >= 2);
    }
  }

  @Test
  void publishesAFileAndATombstone() throws Exception {
    Path file = Files.writeString(folder.resolve("zoo.ttl"), "@prefix u: <urn:> . u:a u:b 'c' .");
    try (Sink sink = SITE.sink(3).start()) {
      sink.insert("2024 report", of("soon to go"));
      sink.drain();
      cli.run(
              "publish",
              file,
              "--collection",
              "zoo",
              "--tombstone",
              "2024 report",
              "--topic",
              sink.name,
              "--bootstrap-server",
              SITE.kafka())
          .ok();
      sink.drain();
      sink.assertHolds("zoo", of("urn:a urn:b c"));
      sink.assertHolds("2024 report");
    }
  }

  @Test
  void servesAKeyspace() throws Exception {
    DB.graph(keyspace).insert("zoo", "otter", "eats", "clams");
    try (Cli.Running server = cli.start("serve", "--port", 0)) {
      String address =
          await().until(() -> Files.readString(server.out()), out -> out.endsWith("\n"));
      try (InputStream reply =
          URI.create(address.strip() + "collections/zoo/triples?o=clams").toURL().openStream()) {
        assertThat(reply).asString(UTF_8).contains("otter");
      }
      assertFails(
          cli.run("serve", "--port", URI.create(address.strip()).getPort()),
          1,
          "cannot listen on.*--port");
    }
  }

  @Test
  void servesWithAnotherTimeLimit() throws Exception {
    DB.graph(keyspace).createSchema();
    String endless =
        URLEncoder.encode("SELECT (COUNT(*) AS ?n) {" + "{ {} UNION {} } ".repeat(40) + "}", UTF_8);
    try (Cli.Running server = cli.start("serve", "--port", 0, "--timeout", 1)) {
      String address =
          await().until(() -> Files.readString(server.out()), out -> out.endsWith("\n"));
      HttpRequest request =
          HttpRequest.newBuilder(
                  URI.create(address.strip() + "collections/zoo/sparql?query=" + endless))
              .build();

      assertThat(
              HttpClient.newHttpClient().send(request, HttpResponse.BodyHandlers.ofString()).body())
          .contains("stopped at the time limit of 1 s");
    }
  }

  @Tag("slow")
  @Test
  void servesTenantsByTheTokensInAFile() throws Exception {
    DB.graph(keyspace).insert("zoo", "otter", "eats", "clams");
    Path tokens = folder.resolve("tokens");
    Files.writeString(tokens, "# A comment\n\ns3cret other, " + keyspace + "\nnarrow other\n");
    try (Cli.Running server = cli.start("serve", "--port", 0, "--tokens", tokens)) {
      String address =
          await().until(() -> Files.readString(server.out()), out -> out.endsWith("\n"));
      URI zoo = URI.create(address.strip() + "keyspaces/" + keyspace + "/collections/zoo/triples");
      for (var token : Map.of("s3cret", 200, "narrow", 403, "other", 401).entrySet()) {
        HttpURLConnection request = (HttpURLConnection) zoo.toURL().openConnection();
        request.setRequestProperty("Authorization", "Bearer " + token.getKey());
        assertThat(request.getResponseCode()).isEqualTo(token.getValue());
      }
    }
    for (String bad : List.of("s3cret", "a b\na s3cret", "a s3cret!", "# s3cret")) {
      Cli.Result refused = cli.run("serve", "--tokens", Files.writeString(tokens, bad));
      assertFails(refused, 2, "tokens (line [12]:|has no token)");
      assertThat(refused.toString()).doesNotContain("s3cret");
    }
  }

  @Test
  void aMistakeGetsOneLine() throws Exception {
    Path latin =
        Files.write(
            folder.resolve("latin.nt"),
            "<urn:a> <urn:b> \"café\" .\n".getBytes(java.nio.charset.StandardCharsets.ISO_8859_1));
    DB.graph(keyspace).createSchema();
    assertFails(cli.run("load", latin), 1, "latin.nt.*line 1.*UTF-8");
    assertFails(cli.run("load", "absent.nt"), 1, "absent.nt: no such file");
    assertFails(cli.run("query", "zoo", "--limit", "ten"), 2, "--limit");
    assertFails(new Cli().run("collections"), 2, "no keyspace was given");
    assertFails(
        cli.run("collections", "--keyspace", "absent"), 1, "keyspace absent does not exist");
    assertFails(
        cli.run("collections", "--contact-points", "127.0.0.1:" + Ports.free()),
        1,
        "cannot reach Cassandra at 127.0.0.1");
  }

  private static void assertFails(Cli.Result result, int exit, String cause) {
    assertThat(result.err()).hasLineCount(1).containsPattern("^triplesink: .*" + cause);
    assertThat(result.exit()).isEqualTo(exit);
  }
}
