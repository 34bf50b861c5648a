package io.triplesink.graph;

import static io.triplesink.graph.Shared.DB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.datastax.oss.driver.api.core.cql.Row;
import io.triplesink.graph.change.Change;
import io.triplesink.graph.change.Write;
import io.triplesink.graph.internal.claim.ChangeSet;
import io.triplesink.graph.internal.claim.Patterns;
import io.triplesink.graph.internal.claim.StoredClaim;
import io.triplesink.graph.internal.claim.WallClock;
import io.triplesink.graph.internal.graph.Store;
import io.triplesink.graph.internal.toolkit.cql.Chunks;
import io.triplesink.graph.model.CollectionInfo;
import io.triplesink.graph.model.NeighbourhoodQuery;
import io.triplesink.graph.model.Page;
import io.triplesink.graph.model.Repair;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.TriplePattern;
import io.triplesink.graph.model.Verification;
import io.triplesink.graph.testing.Database;
import io.triplesink.graph.testing.Triples;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** What is particular to the sharded layout. With four shards, eight rows make a prefix hot. */
class ShardedIT {
  private static final String KEYSPACE = Database.newName();
  private static final GraphSettings SETTINGS =
      DB.settings(KEYSPACE).with("schema.layout", "sharded").with("schema.shards", "4");
  private static final KnowledgeGraph GRAPH = KnowledgeGraph.over(DB.session(), SETTINGS);

  private final String collection = Database.newName();

  @BeforeAll
  static void create() {
    GRAPH.createSchema();
  }

  /**
   * Hubs in every position, and pairs of them, written in small steps by writers that come and go.
   */
  private List<Triple> writeHubs(int count) {
    Random random = new Random(5);
    List<String> hubs = List.of("hub", "\uE000", "\uD83E\uDDA6");
    Supplier<String> cell =
        () -> random.nextInt(3) > 0 ? hubs.get(random.nextInt(3)) : "x" + random.nextInt(40);
    List<Triple> triples =
        Stream.generate(() -> new Triple(cell.get(), cell.get(), cell.get()))
            .distinct()
            .limit(count)
            .toList();
    for (List<Triple> some : Chunks.of(triples, 25)) {
      (random.nextInt(4) == 0 ? DB.graph(KEYSPACE) : GRAPH).insertAll(collection, some);
    }
    return triples;
  }

  @Test
  void everyLookupGivesEachMatchOnceThoughRowsHaveOverflowedAndBeenReplayed() {
    List<Triple> triples = writeHubs(600);
    GRAPH.insertAll(collection, triples.subList(0, 300));
    triples.subList(280, 320).forEach(t -> GRAPH.remove(collection, t.s(), t.p(), t.o()));
    List<Triple> held =
        Stream.concat(triples.stream().limit(280), triples.stream().skip(320)).toList();

    List<Row> rows =
        DB.run(
                "SELECT second, third FROM "
                    + KEYSPACE
                    + ".sharded_4_p WHERE collection = ? ALLOW FILTERING",
                collection)
            .all();
    assertThat(rows).as("markers of a first cell").anyMatch(row -> row.getString(0).isEmpty());
    assertThat(rows)
        .as("markers of two cells")
        .anyMatch(row -> !row.getString(0).isEmpty() && row.getString(1).isEmpty());
    assertThat(rows.stream().filter(row -> !row.getString(1).isEmpty()).count())
        .as("rows, with repeats")
        .isGreaterThan(held.size());

    triples.subList(270, 290).stream()
        .flatMap(t -> Patterns.of(t).stream())
        .distinct()
        .forEach(pattern -> Answers.check(DB.store(KEYSPACE), collection, pattern, held, 17));
    Verification found = GRAPH.verify(collection, Repair.NONE);
    assertThat(found.isClean()).isTrue();
    assertThat(Answers.rowsWithoutSources(found)).containsOnly(560L);
  }

  @Test
  void rowsThatShareAStatementGiveWayToEveryKindOfRemovalAtTheirOwnStamp() {
    Queue<String> sent = new ConcurrentLinkedQueue<>();
    Store store = Database.store(DB.watched(each -> sent.add(Database.cqlOf(each))), KEYSPACE);
    List<Triple> triples =
        IntStream.range(0, 200)
            .mapToObj(i -> new Triple("s" + i, "p", i == 0 ? "" : "o" + i))
            .toList();
    Write inserts = store.newWrite();
    for (int i = 0; i < 200; i++) {
      inserts.add(new Change.Insert(collection, triples.get(i), "doc" + i / 50), 10);
    }
    inserts.send();
    assertThat(String.join(";", sent)).contains("SET long_cells = ?", "third, source) IN ?");
    assertThat(store.reader().stream(collection, TriplePattern.ANY)).hasSameElementsAs(triples);

    Write removals = store.newWrite().add(new Change.Retraction(collection, "doc2", false), 10);
    for (int i = 0; i < 50; i++) {
      removals.add(new Change.Removal(collection, triples.get(i), "doc0"), 10);
      removals.add(new Change.Removal(collection, triples.get(50 + i)), 10);
      removals.add(new Change.Removal(collection, triples.get(150 + i), "doc3"), 9);
    }
    removals.send();
    assertThat(GRAPH.find(collection, new TriplePattern(null, "p", null)))
        .containsExactlyInAnyOrderElementsOf(triples.subList(150, 200));
    assertThat(GRAPH.sources(collection).names()).containsExactly("doc3");
    assertThat(GRAPH.verify(collection, Repair.NONE).isClean()).isTrue();

    store.newWrite().add(new Change.Deletion(collection), 10).send();
    assertThat(GRAPH.find(collection, TriplePattern.ANY)).isEmpty();
  }

  @Test
  void aHubIsSpreadOverTheShards() {
    for (int i = 0; i < 2000; i += 50) {
      GRAPH.insertAll(
          collection,
          IntStream.range(i, i + 50).mapToObj(n -> new Triple("s" + n, "type", "Person")).toList());
    }
    for (String table : List.of("s", "p", "o")) {
      assertThat(
              DB.run(
                  "SELECT count(*) FROM "
                      + KEYSPACE
                      + ".sharded_4_"
                      + table
                      + " WHERE collection = ? AND shard IN ('00', '01', '02', '03') GROUP BY collection, shard",
                  collection))
          .hasSize(4)
          .allMatch(shard -> shard.getLong(0) < 650);
    }
  }

  @Test
  void lookupThatReadsBehindAMarkerEarlyIsRightAfterTheMarkerHasGone() {
    List<Triple> crowd =
        IntStream.range(0, 200).mapToObj(n -> new Triple("s" + n, "type", "Person")).toList();
    Chunks.of(crowd, 50).forEach(some -> GRAPH.insertAll(collection, some));
    crowd.forEach(
        each -> assertThat(GRAPH.getOs(collection, "Person", each.s())).containsExactly(each));

    GRAPH.deleteCollection(collection);
    DB.graph(KEYSPACE).insertAll(collection, crowd.subList(0, 2));

    assertThat(crowd.stream().flatMap(each -> GRAPH.getOs(collection, "Person", each.s()).stream()))
        .containsExactlyElementsOf(crowd.subList(0, 2));
  }

  @Test
  void anOrdinaryLookupIsOneRead() {
    GRAPH.insertAll(collection, List.of(Triples.of("a b c"), Triples.of("a b d")));
    List<String> sent = new CopyOnWriteArrayList<>();
    KnowledgeGraph watched =
        KnowledgeGraph.over(
            DB.watched(s -> sent.add(Requests.readsCorrections(s) ? "" : Database.cqlOf(s))),
            SETTINGS);
    for (TriplePattern pattern : Patterns.of(Triples.of("a b c"))) {
      sent.clear();
      assertThat(watched.findAsync(collection, pattern, 10).join()).contains(Triples.of("a b c"));
      assertThat(sent)
          .filteredOn(cql -> cql.contains("sharded_4"))
          .hasSize(1)
          .noneMatch(cql -> cql.contains("FILTERING"));
    }
  }

  @Test
  void longCellsAreStoredAndLookedUpAndRefusedPastTheLimit() {
    List<Triple> triples =
        List.of(
            new Triple("s", "p", "é".repeat(2 << 20)),
            new Triple("s", "p", ""),
            new Triple("7:".repeat(30_000), "p".repeat(4097), "\u0001"),
            new Triple("s", "p".repeat(4096), "x".repeat(70_000)));
    GRAPH.insertAll(collection, triples.subList(0, 3));
    GRAPH.insert(collection, "s", triples.get(3).p(), triples.get(3).o());
    for (Triple triple : triples) {
      Patterns.of(triple)
          .forEach(pattern -> Answers.check(DB.store(KEYSPACE), collection, pattern, triples, 3));
    }
    assertThat(Answers.rowsWithoutSources(GRAPH.verify(collection, Repair.NONE))).containsOnly(4L);
    GRAPH.remove(collection, "s", "p", triples.get(0).o());
    assertThat(GRAPH.getSp(collection, "s", "p").equals(triples.subList(1, 2))).isTrue();
    assertThatThrownBy(() -> GRAPH.insert(collection, "s", "p", "x".repeat((4 << 20) + 1)))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("4,194,305 bytes, over the limit of 4,194,304");
  }

  @Test
  void aWriterReadsNoLongCellToLearnThatAPrefixIsHot() {
    List<String> sent = new CopyOnWriteArrayList<>();
    KnowledgeGraph watched =
        KnowledgeGraph.over(DB.watched(s -> sent.add(Database.cqlOf(s))), SETTINGS);
    List<Triple> texts =
        IntStream.range(0, 200).mapToObj(i -> new Triple("s" + i, "p", "x".repeat(5000))).toList();
    Chunks.of(texts, 50).forEach(some -> watched.insertAll(collection, some));

    assertThat(DB.markers(KEYSPACE, "sharded_4_p", collection)).isPositive();
    assertThat(sent.stream().filter(cql -> cql.matches("SELECT.*long_cells.*"))).isEmpty();
  }

  @Test
  void aHubIsLeaptThroughPastAnEmptyPredicateThatABackfillBrought() {
    List<Triple> copied =
        IntStream.range(0, 5).mapToObj(i -> new Triple("hub", "", "o" + i)).toList();
    GRAPH.insertAll(collection, List.of(new Triple("hub", "p", "o")));
    DB.put(KEYSPACE, "sharded_4_s", collection, copied);
    AtomicInteger reads = new AtomicInteger();
    KnowledgeGraph watched =
        KnowledgeGraph.over(
            DB.watched(s -> assertThat(reads.incrementAndGet()).isLessThan(100)), SETTINGS);

    assertThat(
            watched
                .neighbourhood(
                    collection, NeighbourhoodQuery.around(List.of("hub")).withPerEntity(2))
                .triples())
        .extracting(Triple::p)
        .containsExactlyInAnyOrder("", "p");
  }

  @Test
  void aPageOfLongObjectsEndsEarly() {
    GRAPH.insertAll(
        collection,
        IntStream.range(0, 7)
            .mapToObj(i -> new Triple("s", "p", ("" + i).repeat(4 << 20)))
            .toList());
    Page first = GRAPH.findPage(collection, TriplePattern.ANY, 100, null);
    assertThat(first.triples().size()).isEqualTo(4);
    assertThat(GRAPH.findPage(collection, TriplePattern.ANY, 100, first.cursor()).triples().size())
        .isEqualTo(3);
    GRAPH.deleteCollection(collection);
  }

  @Test
  void aDeletionSparesNewerRowsBehindTheMarkersThatItTakes() {
    Store store = DB.store(KEYSPACE);
    for (long stamp : new long[] {5, 6, 7, 20}) {
      ChangeSet changes = new ChangeSet();
      IntStream.range(0, 100)
          .forEach(
              i ->
                  changes.insert(
                      new StoredClaim(collection, new Triple("hub", "hub", stamp + "-" + i)),
                      stamp));
      store.writer().write(changes);
    }
    store.remover().delete(collection, 10, rows -> {});
    assertThat(GRAPH.getS(collection, "hub", 999))
        .hasSize(100)
        .allMatch(triple -> triple.o().startsWith("20-"));
  }

  @Test
  void markersAloneAreNoCollection() {
    ChangeSet changes = new ChangeSet();
    long ahead = WallClock.stamp() + TimeUnit.MINUTES.toMicros(30);
    IntStream.range(0, 100)
        .forEach(
            i ->
                changes.insert(
                    new StoredClaim(collection, new Triple("hub", "hub", "o" + i)), ahead));
    Store store = DB.store(KEYSPACE);
    store.writer().write(changes);
    store.writer().write(changes);
    GRAPH.deleteCollection(collection);
    assertThat(GRAPH.collections()).extracting(CollectionInfo::name).doesNotContain(collection);
  }

  @Test
  void repairRestoresLostMarkersAndTrustRemovesStrays() {
    List<Triple> triples = writeHubs(200);
    for (Row row :
        DB.run(
            "SELECT shard, first FROM "
                + KEYSPACE
                + ".sharded_4_o WHERE collection = ? AND second = '' ALLOW FILTERING",
            collection)) {
      DB.run(
          "DELETE FROM "
              + KEYSPACE
              + ".sharded_4_o WHERE collection = ? AND shard = ? AND first = ? AND second = ''",
          collection,
          row.getString(0),
          row.getString(1));
    }
    Store store = DB.store(KEYSPACE);
    assertThat(store.verify(collection, Repair.NONE, "", rows -> {}).examples())
        .isNotEmpty()
        .allMatch(d -> d.missingFrom().equals(List.of("sharded_4_o")));
    assertThat(store.verify(collection, Repair.TRUST_MANIFEST, "sharded", rows -> {}).isClean())
        .isTrue();
    Answers.check(store, collection, new TriplePattern(null, null, "hub"), triples, 50);

    DB.run(
        "DELETE FROM "
            + KEYSPACE
            + ".sharded_4_s WHERE collection = ? AND shard IN ('00', '01', '02', '03')",
        collection);
    assertThat(store.verify(collection, Repair.TRUST_MANIFEST, "", rows -> {}).repaired())
        .isEqualTo(200);
    assertThat(GRAPH.getO(collection, "hub")).isEmpty();
  }

  @Test
  void anExistingKeyspaceKeepsItsLayoutAndSaysHowToChangeIt() {
    assertThat(
            Logs.during(
                () ->
                    DB.graph(KEYSPACE, "schema.layout", "four_table")
                        .insert(collection, "a", "b", "c")))
        .contains("keeps the layout of 4 shards", "migrate start --to four_table");
    assertThat(Logs.during(() -> DB.graph(KEYSPACE, "schema.layout", "sharded").createSchema()))
        .doesNotContain("migrate");
    assertThat(DB.tables(KEYSPACE)).doesNotContainAnyElementsOf(Database.FIVE);
    assertThatThrownBy(
            () -> DB.graph(KEYSPACE, "write.mode", "four_table").insert(collection, "a", "b", "c"))
        .hasMessageContaining("Use auto");
    assertThatThrownBy(() -> DB.graph(KEYSPACE, "cassandra.use.legacy", "true").getAll(collection))
        .hasMessageContaining("CASSANDRA_USE_LEGACY");
  }

  @Test
  void writersThatAskForDifferentLayoutsAtOnceAgreeOnOne() {
    String keyspace = Database.newName();
    Stream.of("sharded", "four_table", "sharded")
        .map(
            layout ->
                CompletableFuture.runAsync(
                    () -> DB.graph(keyspace, "schema.layout", layout).insert("c", "s", "p", layout),
                    r -> new Thread(r).start()))
        .toList()
        .forEach(CompletableFuture::join);
    assertThat(DB.graph(keyspace).getAll("c"))
        .extracting(Triple::o)
        .containsExactlyInAnyOrder("sharded", "four_table");
  }
}
