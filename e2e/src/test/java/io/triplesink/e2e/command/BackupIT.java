package io.triplesink.e2e.command;

import static io.triplesink.e2e.harness.Shared.DB;
import static io.triplesink.e2e.harness.Shared.SITE;
import static io.triplesink.graph.testing.Triples.of;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import io.triplesink.e2e.harness.Claims;
import io.triplesink.e2e.harness.Cli;
import io.triplesink.e2e.harness.Sink;
import io.triplesink.e2e.harness.Valve;
import io.triplesink.graph.KnowledgeGraph;
import io.triplesink.graph.admin.Copy;
import io.triplesink.graph.admin.Restorer;
import io.triplesink.graph.model.Claim;
import io.triplesink.graph.model.ClaimProperties;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.TriplePattern;
import io.triplesink.graph.testing.Database;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigInteger;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A keyspace goes out through {@code export}, and comes back through {@code load}. */
class BackupIT {
  private static final String ODD_NAME = "../a b/\u00e9\n\"";
  private static final List<Triple> AWKWARD =
      List.of(
          new Triple("tab\there", "line\nbreak", ""),
          new Triple("\uD83E\uDDA6", "\u0001digest", "nul\0 \\ \" \u2028"),
          new Triple("http://e.org/s", "http://e.org/p", "\"1\"^^<http://e.org/type>"),
          new Triple("_:b0", "http://e.org/p", "\"chat\"@fr"),
          new Triple(" spaced ", "p", "\u00e9".repeat(9000)));

  @TempDir Path temp;

  /** A keyspace with hubs in each position, awkward cells and, where they are kept, sources. */
  private record Filled(String keyspace, Set<Claim> claims) {
    static Filled of(String layout) {
      String keyspace = Database.newName();
      KnowledgeGraph graph =
          KnowledgeGraph.over(
              DB.session(),
              DB.settings(keyspace)
                  .with("schema.layout", layout)
                  .with("schema.shards", "20")
                  .with("batch.size", "500"));
      List<Triple> all = new ArrayList<>(AWKWARD);
      for (int i = 0; i < 3000; i++) {
        all.add(new Triple("hub", "p" + i % 3, "the object number " + i));
        all.add(new Triple("the subject number " + i, "type", "Thing"));
      }
      Set<Claim> claims = new HashSet<>();
      for (String source : layout.equals("four_table") ? List.of("") : List.of("", "doc \"1\"")) {
        List<Triple> own = source.isEmpty() ? all : all.subList(0, 300);
        graph.sources("zoo").insertAll(source, own);
        own.forEach(triple -> claims.add(new Claim(triple, source)));
      }
      graph.insertAll(ODD_NAME, AWKWARD);
      return new Filled(keyspace, claims);
    }

    Cli cli() {
      return Cli.on(DB, keyspace);
    }
  }

  private static final Filled SHARDED = Filled.of("sharded");

  @ParameterizedTest
  @ValueSource(strings = {"four_table", "sharded", "trustgraph2"})
  void anExportThatWasKilledGoesOnAndRestoresToTheSameDigest(String layout) throws Exception {
    Filled from = layout.equals("sharded") ? SHARDED : Filled.of(layout);
    Path folder = temp.resolve("export");
    Callable<Boolean> hasTwoFiles = () -> lines(folder.resolve("unfinished.jsonl")) > 2;
    try (Valve valve = new Valve(DB.address(), hasTwoFiles);
        Cli.Running export = startExport(from, valve, folder)) {
      await().until(hasTwoFiles);
      assertThat(export.process().isAlive()).isTrue();
      assertThat(from.cli().run("export", "--to", folder).err())
          .contains("another export is writing");
    }
    Files.writeString(
        folder.resolve("unfinished.jsonl"), "{\"file\":{\"na", StandardOpenOption.APPEND);
    Files.writeString(folder.resolve("claims-09999.jsonl.gz"), "of the run that was killed");
    String keyspace = Database.newName();
    Cli to = Cli.on(DB, keyspace);
    assertThat(to.run("load", folder).err()).contains("holds an unfinished export");

    Cli.Result resumed = from.cli().run("export", "--to", folder);
    assertThat(resumed.err()).contains("Going on with the export");
    assertThat(resumed.ok()).contains(digest(from.claims()) + "  zoo");
    assertThat(folder.resolve("claims-09999.jsonl.gz")).doesNotExist();

    assertThat(to.run("load", folder).ok()).contains("match the export's digests");
    assertThat(DB.tables(keyspace)).isEqualTo(DB.tables(from.keyspace()));
    Claims.assertHeld(DB.graph(keyspace).sources("zoo"), from.claims(), List.of());
    assertThat(DB.graph(keyspace).find(ODD_NAME, TriplePattern.ANY))
        .containsExactlyInAnyOrderElementsOf(AWKWARD);
    assertThat(to.run("stats", "zoo", "--exact").ok())
        .contains(digest(from.claims()), "6,005", "Claims:")
        .isEqualTo(from.cli().run("stats", "zoo", "--exact").ok());
    to.run("verify").ok();
  }

  @Test
  void anExportWaitsOutAnOutage() throws Exception {
    Path folder = temp.resolve("export");
    AtomicBoolean over = new AtomicBoolean();
    try (Valve valve =
            new Valve(
                DB.address(), () -> !over.get() && lines(folder.resolve("unfinished.jsonl")) > 1);
        Cli.Running export = startExport(SHARDED, valve, folder)) {
      await().until(() -> Files.readString(export.err()).contains("Waiting for Cassandra"));
      over.set(true);
      assertThat(export.finish().ok()).contains(digest(SHARDED.claims()));
    }
  }

  @Test
  void partsFromSeveralMachinesRestoreOnlyTogetherAndUnderAnotherName() throws Exception {
    Path folder = temp.resolve("export");
    String[] load = {"load", folder.toString(), "--collection", Database.newName()};
    SHARDED.cli().run("export", "zoo", "--to", folder, "--part", "2/2").ok();
    assertThat(SHARDED.cli().run((Object[]) load).err()).contains("lacks part 1/2");
    assertThat(SHARDED.cli().run("export", "--to", folder, "--part", "1/2").err())
        .contains("holds an export already");
    assertThat(SHARDED.cli().run("export", "zoo", "--to", folder, "--part", "1/2").ok())
        .doesNotContain(" 0 claims", "6,305");

    Cli.Result refused =
        Cli.on(DB, Database.newName()).run("load", folder, "--layout", "four_table");
    assertThat(refused.err()).contains("nothing was restored: the export has sources");
    SHARDED.cli().run((Object[]) load).ok();
    assertThat(SHARDED.cli().run("stats", load[3], "--exact").ok())
        .contains(digest(SHARDED.claims()));
    DB.graph(SHARDED.keyspace()).deleteCollection(load[3]);
  }

  @Test
  void aDamagedExportIsRefusedBeforeAnythingIsWritten() throws Exception {
    Path folder = temp.resolve("export");
    SHARDED.cli().run("export", ODD_NAME, "--to", folder).ok();
    Path claims = folder.resolve("claims-00001.jsonl.gz");
    Path manifest = folder.resolve("manifest.json");
    byte[] whole = Files.readAllBytes(claims);
    String keyspace = Database.newName();
    Consumer<String> load =
        cause -> {
          Cli.Result result = assertDoesNotThrow(() -> Cli.on(DB, keyspace).run("load", folder));
          assertThat(result.exit()).isEqualTo(1);
          assertThat(result.err()).contains(cause);
        };

    Files.write(claims, Arrays.copyOf(whole, whole.length - 1));
    load.accept("claims-00001.jsonl.gz is cut short");
    whole[20]++;
    Files.write(claims, whole);
    load.accept("claims-00001.jsonl.gz has been altered");
    Files.delete(claims);
    load.accept("claims-00001.jsonl.gz is missing");
    String text = Files.readString(manifest);
    Files.writeString(manifest, text.replace("claims-00001", "marks"));
    load.accept("manifest.json has been altered");
    Files.writeString(manifest, text.substring(0, 100));
    load.accept("manifest.json is cut short");
    assertThat(DB.tables(keyspace)).isEmpty();
  }

  @Test
  void aCollectionThatWasDeletedByMistakeComesBackInItsOwnKeyspace() throws Exception {
    String name = Database.newName();
    KnowledgeGraph graph = DB.graph(SHARDED.keyspace());
    graph.sources(name).insertAll("doc", AWKWARD);
    SHARDED.cli().run("export", name, "--to", temp).ok();
    assertThat(claimLines(temp))
        .as("the stored form of a claim")
        .anyMatch(
            line ->
                line.matches(
                    "\\{\"collection\":\"t\\d+\",\"s\":\"tab\\\\there\",\"p\":\"line\\\\nbreak\",\"o\":\"\",\"g\":\"doc\",\"stamp\":\\d{16}}"));
    graph.sources(name).retract("doc");
    graph.deleteCollection(name);

    assertThat(SHARDED.cli().run("load", temp).err()).contains("has been written to", "--merge");
    assertThat(graph.getAll(name)).isEmpty();
    assertThat(SHARDED.cli().run("load", temp, "--merge").ok())
        .contains("Restored 5 claims", "they match");
    assertThat(graph.sources(name).find("doc", TriplePattern.ANY))
        .containsExactlyInAnyOrderElementsOf(AWKWARD);
    graph.deleteCollection(name);
  }

  @Test
  void aStoppedRestoreDoesNotGoOnIntoACollectionThatWasDeletedSince() {
    KnowledgeGraph graph = DB.graph(DB.create(Database.newName(), Database.FOUR));
    Copy copy = new Copy(of("otter eats clams"), "", 5, List.of(), ClaimProperties.NONE);
    try (Restorer stopped = graph.admin().restorer("one export")) {
      stopped.add("zoo", copy);
      stopped.flush();
    }
    graph.deleteCollection("zoo");
    try (Restorer again = graph.admin().restorer("one export")) {
      assertThatThrownBy(() -> again.add("zoo", copy))
          .hasMessageContaining("was deleted after its restore began");
    }
  }

  @Test
  void partsOfTwoKeyspacesWithOneNameAreNotMixed() throws Exception {
    String keyspace = Database.newName();
    for (String part : List.of("1", "2")) {
      DB.run("DROP KEYSPACE IF EXISTS " + keyspace);
      DB.graph(keyspace).insertAll("zoo", AWKWARD);
      Cli.on(DB, keyspace).run("export", "--to", temp.resolve(part), "--part", part + "/2").ok();
    }
    PathUtils.copyDirectory(temp.resolve("2"), temp.resolve("1"));
    assertThat(Cli.on(DB, Database.newName()).run("load", temp.resolve("1")).err())
        .contains("holds two different exports");
  }

  @Test
  void filesOfTheUsersAreNeverOverwritten() throws Exception {
    Files.writeString(temp.resolve("claims-2024.jsonl.gz"), "mine");
    Path taken = Files.writeString(temp.resolve("marks.jsonl.gz"), "mine");
    assertThat(SHARDED.cli().run("export", ODD_NAME, "--to", temp).err())
        .contains("would be overwritten");
    assertThat(taken).hasContent("mine");
    Files.delete(taken);
    SHARDED.cli().run("export", ODD_NAME, "--to", temp).ok();
    assertThat(temp.resolve("claims-2024.jsonl.gz")).hasContent("mine");
  }

  @Test
  void longObjectsAreRestoredInTheHeapThatExportedThem() throws Exception {
    String name = Database.newName();
    KnowledgeGraph graph = DB.graph(SHARDED.keyspace());
    String text = "\u20ac" + "x".repeat((4 << 20) - 10);
    graph.insertAll(
        name, IntStream.range(0, 12).mapToObj(i -> new Triple("s" + i, "p", text + i)).toList());
    SHARDED.cli().forked().run("export", name, "--to", temp).ok();
    graph.deleteCollection(name);
    assertThat(SHARDED.cli().forked().run("load", temp, "--merge").ok()).contains("they match");
    graph.deleteCollection(name);
  }

  @Test
  void aLateTombstoneIsRefusedWhereTheExportHasLostItsStamps() throws Exception {
    String first = DB.create(Database.newName(), Database.FOUR);
    long beforeTheLoad = System.currentTimeMillis() - 1000;
    DB.graph(first).insertAll("zoo", AWKWARD);
    Cli.on(DB, first).run("export", "--to", temp).ok();
    try (Sink sink = SITE.sink(1)) {
      Cli.on(DB, sink.name).run("load", temp).ok();
      sink.send(sink.name, 0, beforeTheLoad, "zoo", null);
      sink.start().drain();
      sink.assertHolds("zoo", AWKWARD.toArray(Triple[]::new));
      assertThat(sink.deadLetters()).singleElement().asString().contains("restored export");
    }
  }

  static List<List<String>> layouts() {
    return List.of(Database.FOUR, Database.SHARDED);
  }

  @ParameterizedTest
  @MethodSource("layouts")
  void aRestoredKeyspaceGoesOnFromTheTopicAndRevivesNothing(List<String> tables) throws Exception {
    String restored = Database.newName();
    try (Sink sink = SITE.sink(1).on(tables).with("search.index", "true").start()) {
      // Records of one millisecond, whose order only the checkpoints keep.
      long time = System.currentTimeMillis() - 60_000;
      Consumer<String> send = value -> sink.send(sink.name, 0, time, null, value);
      sink.send(sink.name, 0, time, "zoo", null);
      Stream.of("otter eats clams", "otter eats urchins", "ann has secret")
          .forEach(triple -> send.accept(Sink.inserting("zoo", List.of(of(triple)))));
      send.accept(Sink.inserting("later gone", List.of(of("a b c"))));
      sink.drain();
      Cli cli = Cli.on(DB, sink.name);
      cli.run("delete", "zoo", "--entity", "ann", "--yes").ok();
      DB.graph(sink.name).insertAll("zoo", List.of(of("seal eats fish")));
      sink.stop();
      cli.run("export", "--to", temp).ok();
      // Only shards keep the stamps by which a removal from before the export can be placed.
      long removedAt = tables.equals(Database.FOUR) ? System.currentTimeMillis() : time;
      sink.send(sink.name, 0, removedAt, null, Sink.removing("zoo", of("otter eats urchins")));
      sink.tombstone("later gone");

      Cli.on(DB, restored).run("load", temp).ok();
      assertThat(DB.graph(restored).search("zoo", "seal", 5)).hasSize(1);
      sink.with("cassandra.keyspace", restored).start().drain();
      List<Triple> left = List.of(of("otter eats clams"), of("seal eats fish"));
      DB.assertHolds(restored, tables, "zoo", left);
      DB.assertHolds(restored, tables, "later gone", List.of());

      sink.rewind();
      sink.drain();
      DB.assertHolds(restored, tables, "zoo", left);
      DB.assertHolds(restored, tables, "later gone", List.of());
    }
  }

  /** With such small batches, each page of the export ends a file. */
  private Cli.Running startExport(Filled from, Valve valve, Path folder) throws IOException {
    Path config = Files.writeString(temp.resolve("small.properties"), "batch.bytes=1");
    return from.cli()
        .start("export", "--to", folder, "--config", config, "--contact-points", valve.address());
  }

  private static List<String> claimLines(Path folder) throws IOException {
    List<String> lines = new ArrayList<>();
    try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "claims-*")) {
      for (Path file : files) {
        try (InputStream in = new GZIPInputStream(Files.newInputStream(file))) {
          new String(in.readAllBytes(), UTF_8).lines().forEach(lines::add);
        }
      }
    }
    return lines;
  }

  private static long lines(Path file) throws IOException {
    return Files.exists(file) ? Files.readString(file).chars().filter(c -> c == '\n').count() : 0;
  }

  /** As the manual defines it. */
  private static String digest(Set<Claim> claims) throws Exception {
    BigInteger sum = BigInteger.ZERO;
    for (Claim claim : claims) {
      MessageDigest sha = MessageDigest.getInstance("SHA-256");
      for (String text :
          List.of(claim.triple().s(), claim.triple().p(), claim.triple().o(), claim.source())) {
        sha.update(text.getBytes(UTF_8));
        sha.update((byte) 0xFF);
      }
      sum = sum.add(new BigInteger(1, sha.digest()));
    }
    return "%064x".formatted(sum.mod(BigInteger.TWO.pow(256)));
  }
}
