package io.triplesink.graph;

import static io.triplesink.graph.Shared.DB;
import static io.triplesink.graph.testing.Database.FIVE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.datastax.oss.driver.api.core.cql.Statement;
import io.triplesink.graph.change.Change;
import io.triplesink.graph.internal.claim.ChangeSet;
import io.triplesink.graph.internal.claim.Patterns;
import io.triplesink.graph.internal.toolkit.Keyspace;
import io.triplesink.graph.internal.toolkit.Mutation;
import io.triplesink.graph.internal.toolkit.PartitionKey;
import io.triplesink.graph.model.CollectionInfo;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.TriplePattern;
import io.triplesink.graph.testing.Database;
import io.triplesink.graph.testing.Triples;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class WritesIT {
  private static final String KEYSPACE = Database.newName();
  private static final KnowledgeGraph GRAPH = DB.graph(KEYSPACE, "write.mode", "dual");

  @BeforeAll
  static void create() {
    GRAPH.createSchema();
  }

  @Test
  void longAndEmptyObjectsAreStoredUpToTheKeyLimit() {
    List<Triple> triples =
        List.of(
            new Triple("s", "p", "x".repeat(40_000)),
            new Triple("s", "p", ""),
            new Triple("s", "q", "y".repeat(65_535 - 6 - 4)));
    triples.forEach(t -> GRAPH.insert("long", t.s(), t.p(), t.o()));
    GRAPH.insertAll("bulk", triples);

    DB.assertHolds(KEYSPACE, FIVE, "long", triples);
    DB.assertHolds(KEYSPACE, FIVE, "bulk", triples);
    assertThat(GRAPH.getO("long", "")).containsExactly(triples.get(1));
    assertThat(GRAPH.getO("long", "z".repeat(70_000))).isEmpty();
  }

  @Test
  void aTripleOverTheKeyLimitsIsInNoTableAndThoseBeforeItAreStored() {
    List<Triple> triples =
        List.of(Triples.of("a b c"), new Triple("s", "p", "y".repeat(65_535 - 6 - 3)));
    assertThatThrownBy(() -> GRAPH.insertAll("over", triples))
        .hasMessageContaining("triple 2")
        .hasMessageContaining("key limit");
    DB.assertHolds(KEYSPACE, FIVE, "over", triples.subList(0, 1));
  }

  @Test
  void aRemovalGoesToEveryTableWhateverTheMode() {
    GRAPH.insertAll("removed", List.of(Triples.of("a b c"), Triples.of("a b d")));
    DB.graph(KEYSPACE, "write.mode", "four_table").remove("removed", "a", "b", "c");
    DB.assertHolds(KEYSPACE, FIVE, "removed", List.of(Triples.of("a b d")));
  }

  @Test
  void aDeletionFindsIndexRowsThatOnlyTheLegacyTableLists() {
    Stream.of("triples", "triples_s", "triples_p", "triples_o")
        .forEach(table -> DB.put(KEYSPACE, table, "scripted", Triples.numbered(0, 20)));

    DB.store(KEYSPACE).deleteNow("scripted", rows -> {});

    DB.assertHolds(KEYSPACE, FIVE, "scripted", List.of());
  }

  @Test
  void aCollectionKeepsTheDateOfItsFirstWrite() {
    String select =
        "SELECT created_at FROM " + KEYSPACE + ".collection_metadata WHERE collection = 'dated'";
    GRAPH.insert("dated", "a", "b", "c");
    Instant created = DB.run(select).one().getInstant(0);
    DB.graph(KEYSPACE).insert("dated", "a", "b", "d");
    assertThat(DB.run(select).one().getInstant(0)).isNotNull().isEqualTo(created);
  }

  @Test
  void aBatchThatTheServerFindsTooLargeIsSplit() {
    Keyspace keyspace = DB.store(KEYSPACE).keyspace();
    PreparedStatement insert =
        DB.session()
            .prepare(
                "INSERT INTO "
                    + KEYSPACE
                    + ".triples_s (collection, s, p, o) VALUES ('split', ?, ?, ?)");
    List<Triple> triples =
        IntStream.range(0, 8).mapToObj(i -> new Triple("s" + i, "p", "o".repeat(20_000))).toList();
    // Understated sizes make the planner overshoot, as it would on a server with lower limits.
    keyspace.send(
        triples.stream()
            .map(
                t ->
                    new Mutation(
                        "triples_s",
                        new PartitionKey("split", t.s()),
                        1,
                        1,
                        () -> List.of(insert.bind(t.s(), t.p(), t.o()))))
            .toList());
    DB.assertHolds(KEYSPACE, List.of("triples_s"), "split", triples);
  }

  @Test
  void bulkWritesOfAnyCellSizeDrawNoBatchWarning() throws IOException {
    Random random = new Random(3);
    List<Triple> triples =
        IntStream.range(0, 5000)
            .mapToObj(
                i ->
                    new Triple(
                        "s" + random.nextInt(900),
                        "p" + random.nextInt(30),
                        "é".repeat(random.nextInt(1 + i % 400)) + i))
            .toList();
    int before = Files.readString(Shared.NODE.log()).length();
    GRAPH.insertAll("quiet", triples);
    triples.subList(380, 400).forEach(t -> GRAPH.insert("quiet", t.s(), t.p(), t.o()));
    GRAPH.deleteCollection("quiet");
    assertThat(Files.readString(Shared.NODE.log()).substring(before))
        .doesNotContainIgnoringCase("batch");
  }

  @Test
  @Tag("slow")
  void aLargeCollectionIsDeletedWholeAndItsLookupsStillAnswer() {
    String keyspace = Database.newName();
    KnowledgeGraph graph = DB.graph(keyspace, "write.mode", "dual");
    graph.insertAll("large", Triples.numbered(0, 200_000));
    graph.insertAll("kept", Triples.numbered(0, 50));
    assertThat(graph.find("large", TriplePattern.ANY).count()).isEqualTo(200_000);

    graph.deleteCollection("large");
    graph.deleteCollection("unknown");

    DB.assertHolds(keyspace, FIVE, "large", List.of());
    DB.assertHolds(keyspace, FIVE, "kept", Triples.numbered(0, 50));
    assertThat(graph.collections()).containsExactly(new CollectionInfo("kept", false));
    List<TriplePattern> patterns = Patterns.of(Triples.of("s1 p8 o4"));
    assertThat(patterns)
        .allMatch(pattern -> graph.findPage("large", pattern, 10, null).triples().isEmpty());
    DB.store(keyspace).migrator().verifyAndCutover(rows -> {});
    KnowledgeGraph four = DB.graph(keyspace);
    assertThat(patterns)
        .allMatch(pattern -> four.findPage("large", pattern, 10, null).triples().isEmpty());
    DB.run("DROP KEYSPACE " + keyspace);
  }

  @Test
  void theLogTellsADeletionFromATombstoneForNothing() {
    GRAPH.insert("was", "a", "b", "c");
    assertThat(Logs.during(() -> GRAPH.deleteCollection("was"))).contains("Deleted collection");
    assertThat(Logs.during(() -> GRAPH.deleteCollection("never")))
        .contains("no triples")
        .doesNotContain("Deleted", "Deleting");
  }

  /** Cassandra may end a page before it is full. */
  @Test
  void everyFenceIsReadThoughTheServerGivesShortPages() {
    List<String> collections = List.of("short1", "short2", "short3");
    ChangeSet late = new ChangeSet();
    for (String collection : collections) {
      DB.store(KEYSPACE).remover().delete(collection, 10, rows -> {});
      late.add(new Change.Insert(collection, Triples.of("a b c")), 5);
    }
    CqlSession shortPages =
        (CqlSession)
            Proxy.newProxyInstance(
                CqlSession.class.getClassLoader(),
                new Class<?>[] {CqlSession.class},
                (proxy, method, arguments) ->
                    method.getName().equals("executeAsync")
                        ? DB.session().executeAsync(((Statement<?>) arguments[0]).setPageSize(1))
                        : method.invoke(DB.session(), arguments));

    Database.store(shortPages, KEYSPACE).writer().write(late);

    collections.forEach(collection -> DB.assertHolds(KEYSPACE, FIVE, collection, List.of()));
  }
}
