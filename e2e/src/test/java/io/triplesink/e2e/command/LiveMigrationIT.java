package io.triplesink.e2e.command;

import static io.triplesink.e2e.harness.Shared.DB;
import static io.triplesink.e2e.harness.Shared.SITE;
import static io.triplesink.graph.testing.Database.FOUR;
import static io.triplesink.graph.testing.Triples.numbered;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.triplesink.e2e.harness.Cli;
import io.triplesink.e2e.harness.Sink;
import io.triplesink.graph.KnowledgeGraph;
import io.triplesink.graph.model.Page;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.TriplePattern;
import io.triplesink.graph.testing.Database;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class LiveMigrationIT {
  private String keyspace;
  private Cli cli;
  private final Map<String, Set<Triple>> model = new HashMap<>();
  private final AtomicBoolean live = new AtomicBoolean(true);
  private volatile String tableRead = "";

  @Test
  void wholeMigrationRunsUnderALiveConnectorAndALiveReader() throws Exception {
    keyspace = DB.legacyKeyspace();
    cli = Cli.on(DB, keyspace);
    for (String collection : List.of("steady", "c0", "c1", "c2", "c3")) {
      model.put(collection, new HashSet<>(numbered(0, 1500)));
      DB.put(keyspace, "triples", collection, model.get(collection));
    }
    underLoad(SITE.sink(1).from("dual-write"), this::migrate);
    model.forEach((collection, triples) -> DB.assertHolds(keyspace, FOUR, collection, triples));
    assertThat(DB.tables(keyspace)).doesNotContain("triples");
  }

  @Test
  void wordNetGoesFromFourTablesToShardsUnderALiveConnectorAndALiveReader(@TempDir Path folder)
      throws Exception {
    keyspace = Database.newName();
    cli = Cli.on(DB, keyspace).forked();
    cli.run("load", WordNet.partIn(folder), "--collection", "wordnet").ok();
    for (String collection : List.of("steady", "c0", "c1", "c2", "c3")) {
      model.put(collection, new HashSet<>(numbered(0, 1500)));
      DB.graph(keyspace).insertAll(collection, model.get(collection));
    }
    model.put("wordnet", DB.triples(keyspace, "triples_collection", "wordnet"));
    assertThat(model.get("wordnet").size()).isEqualTo(WordNet.PART);

    underLoad(
        SITE.sink(1),
        () -> {
          cli.run("migrate", "run", "--to", "sharded").ok();
          await().until(() -> tableRead.equals("sharded_256_p"));
          cli.run("migrate", "finish", "--yes").ok();
        });

    assertThat(DB.tables(keyspace)).doesNotContainAnyElementsOf(FOUR);
    model.forEach(
        (collection, triples) -> {
          List<Triple> found = DB.graph(keyspace).find(collection, TriplePattern.ANY).toList();
          assertThat(found.size()).as(collection).isEqualTo(triples.size());
          assertThat(new HashSet<>(found).equals(triples)).as(collection).isTrue();
        });
    DB.run("DROP KEYSPACE " + keyspace);
  }

  private interface Steps {
    void run() throws Exception;
  }

  private void underLoad(Sink connector, Steps steps) throws Exception {
    try (Sink sink = connector.with("cassandra.keyspace", keyspace).start();
        KnowledgeGraph graph = DB.graph(keyspace)) {
      sink.send(null, "[]");
      sink.drain();
      CompletableFuture<Void> writer = inBackground(() -> write(sink));
      CompletableFuture<Void> reader = inBackground(() -> read(graph));
      try {
        steps.run();
      } finally {
        live.set(false);
      }
      writer.join();
      reader.join();
      sink.drain();
      assertThat(sink.deadLetters()).isEmpty();
    }
  }

  private void migrate() throws Exception {
    assertThat(cli.run("migrate", "status").ok())
        .contains("migrating", "triplesink migrate backfill");
    assertThat(cli.run("migrate", "cutover").err()).contains("needs a clean verification");
    try (Cli.Running killed = cli.start("migrate", "backfill", "--rate", 100)) {
      await()
          .failFast(() -> !killed.process().isAlive())
          .until(
              () ->
                  DB.run(
                              "SELECT name FROM "
                                  + keyspace
                                  + ".triplesink_state WHERE scope = 'backfill'")
                          .one()
                      != null);
    }
    assertThat(cli.run("migrate", "backfill").ok())
        .contains("going on from where the last run stopped");
    assertThat(cli.run("verify", "--json").ok()).contains("\"clean\":true");
    assertThat(tableRead).isEqualTo("triples");

    step("cutover", "triples_p");
    step("rollback", "triples");
    step("cutover", "triples_p");
    assertThat(cli.typing("n\n").run("migrate", "finish").exit()).isEqualTo(1);
    assertThat(DB.tables(keyspace)).contains("triples");
    cli.run("migrate", "finish", "--yes").ok();
    assertThat(cli.run("migrate", "rollback").err()).contains("has finished its migration");
  }

  private void step(String command, String table) throws Exception {
    cli.run("migrate", command).ok();
    await().until(() -> tableRead.equals(table));
  }

  /** Inserts, removals and tombstones, at a pace that leaves the machine to the migration. */
  private void write(Sink sink) {
    Random random = new Random(5);
    await()
        .forever()
        .pollInterval(Duration.ofMillis(20))
        .until(
            () -> {
              int kind = random.nextInt(100);
              // One collection that gets no tombstone keeps its removals from being written over.
              String collection = "c" + random.nextInt(kind < 1 ? 3 : 4);
              int number = random.nextInt(3000);
              Triple triple = numbered(number, number + 1).get(0);
              if (kind < 1) {
                sink.tombstone(collection);
                model.get(collection).clear();
              } else if (kind < 50) {
                sink.send(null, Sink.removing(collection, triple));
                model.get(collection).remove(triple);
              } else {
                sink.insert(collection, triple);
                model.get(collection).add(triple);
              }
              return !live.get();
            });
  }

  private void read(KnowledgeGraph graph) {
    await()
        .forever()
        .pollInterval(Duration.ofMillis(50))
        .until(
            () -> {
              Page page = graph.findPage("steady", new TriplePattern(null, "p7", null), 1000, null);
              assertThat(page.triples()).hasSize(75);
              tableRead = page.table();
              return !live.get();
            });
  }

  private static CompletableFuture<Void> inBackground(Runnable work) {
    return CompletableFuture.runAsync(work, job -> new Thread(job).start());
  }
}
