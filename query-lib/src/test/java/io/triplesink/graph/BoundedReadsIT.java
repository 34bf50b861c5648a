package io.triplesink.graph;

import static io.triplesink.graph.Shared.DB;
import static org.assertj.core.api.Assertions.assertThat;

import com.datastax.oss.driver.api.core.cql.BoundStatement;
import io.triplesink.graph.admin.Migrator.BackfillOptions;
import io.triplesink.graph.internal.graph.Store;
import io.triplesink.graph.internal.schema.Layouts;
import io.triplesink.graph.model.Neighbourhood;
import io.triplesink.graph.model.NeighbourhoodQuery;
import io.triplesink.graph.model.Page;
import io.triplesink.graph.model.Repair;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.TriplePattern;
import io.triplesink.graph.settings.LayoutKind;
import io.triplesink.graph.testing.Database;
import io.triplesink.graph.testing.Triples;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;

/** No read and no write asks more of a node, or of its own heap, than either can bear. */
class BoundedReadsIT {
  /** At 4 MiB each, that is 64 MiB. */
  private static final long MOST_LONG_ROWS = 16;

  private static final String FOUR_SHARDS = sharded(4);

  private final String collection = Database.newName();
  private final Requests requests = new Requests();

  private static String sharded(int shards) {
    String keyspace = Database.newName();
    Map<String, String> layout = Map.of("schema.layout", "sharded", "schema.shards", "" + shards);
    Database.store(DB.session(), keyspace, Layouts.DEFAULT, layout).prepare();
    return keyspace;
  }

  private KnowledgeGraph watched(String keyspace) {
    return KnowledgeGraph.over(requests.session(), DB.settings(keyspace));
  }

  /** An object of over 4,096 bytes lies outside the key, and its key does not tell its size. */
  private static List<Triple> longObjects(int count, int bytes) {
    return IntStream.range(0, count)
        .mapToObj(i -> new Triple("hub", "text", i + "x".repeat(bytes)))
        .toList();
  }

  private static List<Triple> shortObjects(int count) {
    return IntStream.range(0, count)
        .mapToObj(i -> new Triple("hub", "p" + i % 7, "o" + i))
        .toList();
  }

  /** A read of several shards may load more than it returns, so there the rows asked for count. */
  private long mostLongRowsLoaded() {
    return requests.takeReadsOf("sharded_").stream()
        .filter(read -> Database.cqlOf(read).contains("shard IN ?"))
        .mapToLong(Requests::rowsAskedFor)
        .reduce(requests.takeMostLongRows(), Math::max);
  }

  @Test
  void noReadLoadsManyLongRows() {
    String keyspace = sharded(4);
    List<Triple> all = new ArrayList<>(shortObjects(900));
    all.addAll(longObjects(70, 5000));
    DB.graph(keyspace).sources("c").insertAll("doc", all);
    KnowledgeGraph graph = watched(keyspace);
    Store store = Database.store(requests.session(), keyspace);

    Map<String, Runnable> reads = new LinkedHashMap<>();
    reads.put("first", () -> assertThat(graph.getAll("c", 1)).hasSize(1));
    reads.put("list", () -> assertThat(graph.getS("c", "hub", 5000)).hasSameSizeAs(all));
    reads.put(
        "stream",
        () -> assertThat(graph.find("c", TriplePattern.ANY)).hasSameElementsAs(all).hasSize(970));
    reads.put("pages", () -> assertThat(paged(graph)).hasSameElementsAs(all).hasSize(970));
    reads.put(
        "source", () -> assertThat(graph.sources("c").find("doc", TriplePattern.ANY)).hasSize(970));
    reads.put("stats", () -> assertThat(graph.stats("c").triples().value()).isEqualTo(970));
    reads.put("collections", () -> assertThat(graph.collections()).hasSize(1));
    reads.put("around", () -> graph.neighbourhood("c", NeighbourhoodQuery.around(List.of("hub"))));
    reads.put(
        "verify", () -> assertThat(graph.verify(Repair.NONE).rows().values()).containsOnly(970L));
    reads.put(
        "backfill",
        () -> {
          store.migrator().start(LayoutKind.SHARDED, 2);
          BackfillOptions everything = new BackfillOptions(null, 0, false, 1);
          assertThat(store.migrator().backfill(everything, n -> {}).triples()).isEqualTo(970);
        });
    reads.put("retraction", () -> store.sources("c").retract("doc"));
    reads.put("deletion", () -> store.deleteNow("c", n -> {}));

    SoftAssertions.assertSoftly(
        softly ->
            reads.forEach(
                (name, read) -> {
                  read.run();
                  softly
                      .assertThat(mostLongRowsLoaded())
                      .as(name)
                      .isLessThanOrEqualTo(MOST_LONG_ROWS);
                }));
  }

  private static List<Triple> paged(KnowledgeGraph graph) {
    List<Triple> triples = new ArrayList<>();
    String cursor = null;
    do {
      Page page = graph.findPage("c", TriplePattern.ANY, 300, cursor);
      triples.addAll(page.triples());
      cursor = page.cursor();
    } while (cursor != null);
    return triples;
  }

  @Test
  void collectionWithNoLongObjectIsReadInWholePagesUntilItGetsOne() {
    KnowledgeGraph graph = watched(FOUR_SHARDS);
    DB.put(FOUR_SHARDS, "sharded_4_s", collection, shortObjects(40));

    List<BoundStatement> reads = List.of();
    for (int i = 0; i < 2000 && reads.size() != 1; i++) {
      assertThat(graph.getS(collection, "hub", 100)).hasSize(40);
      reads = requests.takeReadsOf("sharded_");
    }
    assertThat(reads).hasSize(1);

    graph.insertAll(collection, longObjects(40, 5000));
    assertThat(graph.getS(collection, "hub", 100)).hasSize(80);
    assertThat(requests.takeMostLongRows()).isBetween(1L, MOST_LONG_ROWS);
  }

  @Test
  void lookupOfAShortObjectIsOneReadHoweverManyMatch() {
    List<Triple> typed =
        IntStream.range(0, 40).mapToObj(i -> new Triple("s" + i, "is", "cat")).toList();
    DB.put(FOUR_SHARDS, "sharded_4_p", collection, typed);
    DB.put(FOUR_SHARDS, "sharded_4_o", collection, typed);
    KnowledgeGraph graph = watched(FOUR_SHARDS);

    assertThat(graph.getO(collection, "cat", 100)).hasSize(40);
    assertThat(graph.getPo(collection, "is", "cat", 100)).hasSize(40);
    assertThat(requests.takeReadsOf("sharded_")).hasSize(2);
  }

  @Test
  void pageOfTheFourTablesIsReadInPartsAndEndsEarly() {
    String keyspace = DB.create(Database.newName(), Database.FOUR);
    DB.put(keyspace, "triples_collection", "c", Triples.numbered(0, 10));
    for (Triple triple : longObjects(1500, 20_000)) {
      DB.put(keyspace, "triples_collection", "c", triple, 1);
    }
    KnowledgeGraph graph = watched(keyspace);

    Page first = graph.findPage("c", TriplePattern.ANY, 10_000, null);
    Page second = graph.findPage("c", TriplePattern.ANY, 10_000, first.cursor());

    assertThat(first.triples().size()).isLessThanOrEqualTo(1000);
    assertThat(first.triples().size() + second.triples().size()).isEqualTo(1510);
    assertThat(requests.takeReadsOf("triples_collection").stream().map(Requests::rowsAskedFor))
        .allMatch(rows -> rows <= 1000);
    DB.run("DROP KEYSPACE " + keyspace);
  }

  @Test
  void longObjectsAreWrittenAFewAtATimeAndCutANeighbourhoodShort() {
    List<Triple> texts =
        IntStream.range(0, 24)
            .mapToObj(i -> new Triple("s" + i, "text", i + "x".repeat(1 << 20)))
            .toList();
    KnowledgeGraph graph =
        KnowledgeGraph.over(
            requests.session(), DB.settings(FOUR_SHARDS).with("batch.bytes", "" + (1 << 30)));
    graph.insertAll(collection, texts);
    NeighbourhoodQuery query = NeighbourhoodQuery.around(texts.stream().map(Triple::s).toList());

    Neighbourhood found = graph.neighbourhood(collection, query);

    SoftAssertions.assertSoftly(
        softly -> {
          softly.assertThat(requests.mostOpenBytes()).isLessThan(33 << 20);
          softly.assertThat(found.truncated()).isTrue();
          softly
              .assertThat(found.triples().stream().map(Triple::s).toList())
              .isEqualTo(query.seeds().subList(0, 16));
        });
    graph.deleteCollection(collection);
  }

  @Test
  void readsAndWritesQueueUnderOneLimit() {
    KnowledgeGraph graph =
        KnowledgeGraph.over(
            requests.session(),
            DB.settings(DB.create(Database.newName(), Database.FOUR))
                .with("max.in.flight.requests", "4"));
    graph.insert("c", "a", "b", "c");
    TriplePattern pattern = new TriplePattern("a", null, null);

    // Each second lookup starts on a thread of the driver's.
    List<CompletableFuture<List<Triple>>> lookups =
        Stream.generate(
                () ->
                    graph
                        .findAsync("c", pattern, 1)
                        .thenCompose(first -> graph.findAsync("c", pattern, 1)))
            .limit(100)
            .toList();
    graph.insertAll("other", Triples.numbered(0, 200));

    assertThat(lookups.stream().map(CompletableFuture::join))
        .containsOnly(List.of(Triples.of("a b c")));
    assertThat(requests.mostOpen()).isEqualTo(4);
  }

  @Test
  void smallCollectionsCostAFewReadsEachHoweverManyTheShards() {
    String keyspace = sharded(256);
    KnowledgeGraph writer = DB.graph(keyspace);
    IntStream.range(0, 40).forEach(i -> writer.insert("c" + i, "s" + i, "p", "o" + i));
    DB.run("TRUNCATE " + keyspace + ".collection_metadata");
    Store store = Database.store(requests.session(), keyspace);

    assertThat(store.verify(null, Repair.NONE, "", n -> {}).rows())
        .containsEntry("sharded_256_s", 40L);
    int verifying = requests.takeReadsOf("sharded_256").size();
    assertThat(store.reader().collections()).hasSize(40);
    int listing = requests.takeReadsOf("sharded_256").size();
    store.migrator().start(LayoutKind.SHARDED, 2);
    requests.takeReadsOf("sharded_256");
    BackfillOptions everything = new BackfillOptions(null, 0, false, 1);
    assertThat(store.migrator().backfill(everything, n -> {}).triples()).isEqualTo(40);
    int copying = requests.takeReadsOf("sharded_256").size();

    // Each listing of a table takes a read for each of 16 slices of the ring.
    SoftAssertions.assertSoftly(
        softly -> {
          softly.assertThat(verifying).as("verify").isLessThan(4 * 32);
          softly.assertThat(listing).as("collections").isLessThan(2 * (40 + 32));
          softly.assertThat(copying).as("backfill").isLessThan(2 * (40 + 32));
        });
  }
}
