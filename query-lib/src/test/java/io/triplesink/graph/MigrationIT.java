package io.triplesink.graph;

import static io.triplesink.graph.Shared.DB;
import static io.triplesink.graph.testing.Database.FIVE;
import static io.triplesink.graph.testing.Database.FOUR;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.DriverTimeoutException;
import io.triplesink.graph.admin.Migrator;
import io.triplesink.graph.admin.Migrator.BackfillOptions;
import io.triplesink.graph.model.GraphListener;
import io.triplesink.graph.model.Page;
import io.triplesink.graph.model.Repair;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.TriplePattern;
import io.triplesink.graph.model.Verification;
import io.triplesink.graph.testing.Database;
import io.triplesink.graph.testing.Triples;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MigrationIT {
  private static final List<Triple> TRIPLES = Triples.numbered(0, 300);
  private static final String LEGACY_BY = "triples\" WHERE collection = ? AND ";
  private static final String OLDER = " (s text, p text, o text, PRIMARY KEY (s, p, o))";
  private static final LongConsumer QUIET = rows -> {};
  private static final String COLUMNS = " (collection text, s text, p text, o text, PRIMARY KEY ";

  @Test
  void whatIsDeletedDuringTheBackfillStaysDeleted() {
    String keyspace = legacy();
    DB.put(keyspace, "triples", "doomed", TRIPLES);
    AtomicLong read = new AtomicLong();
    // By the last row all has been read, and nothing has yet been written.
    backfill(
        keyspace,
        null,
        rows -> {
          if (read.addAndGet(rows) == 600) {
            DB.graph(keyspace).deleteCollection("doomed");
            DB.graph(keyspace).remove("c", "s0", "p0", "o0");
          }
        });
    DB.assertHolds(keyspace, FIVE, "doomed", List.of());
    DB.assertHolds(keyspace, FIVE, "c", TRIPLES.subList(1, 300));

    DB.put(keyspace, "triples", "doomed", List.of(Triples.of("written after deletion")));
    backfill(keyspace, "doomed", QUIET);
    DB.assertHolds(keyspace, FIVE, "doomed", List.of(Triples.of("written after deletion")));
  }

  @Test
  void aTripleInTheLegacyTableAloneBlocksTheCutoverUntilRepaired() {
    String keyspace = legacy();
    Migrator migration = DB.store(keyspace).migrator();
    assertThat(migration.backfill(new BackfillOptions(null, 0, true, 1), QUIET).triples())
        .isEqualTo(300);
    assertThat(DB.tables(keyspace)).containsExactly("triples");
    backfill(keyspace, null, QUIET);
    assertThatThrownBy(() -> migration.cutover(QUIET))
        .hasMessageContaining("needs a clean verification");
    assertThatThrownBy(() -> migration.finish(QUIET)).hasMessageContaining("migrate cutover");
    assertThat(DB.graph(keyspace).verify(Repair.NONE).isClean()).isTrue();

    DB.put(keyspace, "triples", "c", List.of(Triples.of("by another program")));
    assertThatThrownBy(() -> migration.cutover(QUIET)).hasMessageContaining("the tables differ");
    assertThat(migration.status().next()).isEqualTo("verify --repair");
    assertThat(DB.store(keyspace).verify(null, Repair.SAFE, "", QUIET).repaired()).isEqualTo(1);
    migration.cutover(QUIET);

    Page page = DB.graph(keyspace).findPage("c", new TriplePattern("by", null, null), 5, null);
    assertThat(page)
        .isEqualTo(new Page(List.of(Triples.of("by another program")), null, "triples_s"));
  }

  @Test
  void aLegacyLookupThatTimesOutBlocksNeitherTheCutoverNorTheRollback() {
    String keyspace = legacy();
    backfill(keyspace, null, QUIET);
    AtomicInteger attempts = new AtomicInteger();
    CqlSession session =
        DB.watched(
            statement -> {
              if (Database.cqlOf(statement).contains(LEGACY_BY + "p = ? LIMIT")) {
                attempts.incrementAndGet();
                throw new DriverTimeoutException("no answer");
              }
            });
    Migrator migration = Database.store(session, keyspace).migrator();

    migration.verifyAndCutover(QUIET);
    assertThat(attempts).hasValue(1);
  }

  @Test
  void samplesThatShareAPredicateAskTheLegacyIndexForItOnce() {
    String keyspace = DB.legacyKeyspace();
    DB.put(keyspace, "triples", "c", TRIPLES.stream().filter(t -> t.p().equals("p0")).toList());
    backfill(keyspace, null, QUIET);
    Queue<String> asked = new ConcurrentLinkedQueue<>();
    CqlSession session = DB.watched(statement -> asked.add(Database.cqlOf(statement)));

    assertThat(Database.store(session, keyspace).verify(null, Repair.NONE, "", QUIET).isClean())
        .isTrue();

    assertThat(asked).filteredOn(cql -> cql.contains(LEGACY_BY + "p = ? LIMIT")).hasSize(1);
    assertThat(asked).filteredOn(cql -> cql.contains(LEGACY_BY + "o = ? LIMIT")).hasSize(8);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aLookupThatDiffersIsReportedThoughTheScansAgree(boolean laterOnesTimeOut) {
    String keyspace = legacy();
    backfill(keyspace, null, QUIET);
    AtomicLong read = new AtomicLong();
    LongConsumer emptyAfterTheScans =
        rows -> {
          if (read.addAndGet(rows) == FIVE.size() * TRIPLES.size()) {
            DB.run("TRUNCATE " + keyspace + ".triples_p");
          }
        };
    AtomicInteger attempts = new AtomicInteger();
    CqlSession session =
        DB.watched(
            statement -> {
              if (Database.cqlOf(statement).contains(LEGACY_BY + "p = ? LIMIT")
                  && attempts.incrementAndGet() > 1
                  && laterOnesTimeOut) {
                throw new DriverTimeoutException("no answer");
              }
            });

    Verification result =
        Database.store(session, keyspace).verify(null, Repair.NONE, "", emptyAfterTheScans);

    assertThat(attempts).hasValue(2);
    assertThat(result.isClean()).isFalse();
    assertThat(result.differingLookups())
        .first()
        .asString()
        .startsWith("the p lookup in \"c\" finds");
  }

  @Test
  void aReaderFallsBackWhileTheFourTablesFailAndThenReturns() {
    String keyspace = legacy();
    backfill(keyspace, null, QUIET);
    DB.store(keyspace).migrator().verifyAndCutover(QUIET);
    AtomicBoolean broken = new AtomicBoolean(true);
    AtomicInteger attempts = new AtomicInteger();
    AtomicInteger fallbacks = new AtomicInteger();
    CqlSession session =
        DB.watched(
            statement -> {
              if (broken.get() && Database.cqlOf(statement).contains("triples_s")) {
                attempts.incrementAndGet();
                throw new DriverTimeoutException("no answer");
              }
            });
    GraphListener counter =
        new GraphListener() {
          @Override
          public void fellBack() {
            fallbacks.incrementAndGet();
          }
        };
    GraphSettings settings = DB.settings(keyspace).withListener(counter);
    KnowledgeGraph patient =
        KnowledgeGraph.over(session, settings.with("fallback.retry.ms", "600000"));
    KnowledgeGraph eager = KnowledgeGraph.over(session, settings.with("fallback.retry.ms", "200"));
    KnowledgeGraph strict =
        KnowledgeGraph.over(DB.session(), settings.with("fallback.latency.ms", "0"));
    Function<KnowledgeGraph, String> served =
        graph -> graph.findPage("c", new TriplePattern("s1", null, null), 10, null).table();

    IntStream.range(0, 30).forEach(i -> assertThat(patient.getS("c", "s1")).hasSize(8));
    assertThat(attempts).hasValue(10);
    assertThat(fallbacks).hasValue(30);
    IntStream.range(0, 10).forEach(i -> assertThat(served.apply(eager)).isEqualTo("triples"));
    broken.set(false);
    await().until(() -> served.apply(eager).equals("triples_s"));
    assertThat(served.apply(patient)).isEqualTo("triples");
    IntStream.range(0, 10).forEach(i -> assertThat(served.apply(strict)).isEqualTo("triples_s"));
    assertThat(served.apply(strict)).isEqualTo("triples");
  }

  @Test
  void aTablePerCollectionIsCopiedAndADeletedOneIsNotCopiedAgain() {
    String columns = " (s text, p text, o text, PRIMARY KEY (s, p, o))";
    String keyspace =
        DB.keyspaceWith(
            "CREATE TABLE $.zoo" + columns,
            "CREATE INDEX zoo_p ON $.zoo (p)",
            "CREATE TABLE $.\"default\"" + columns);
    putWithoutCollection(keyspace + ".zoo", TRIPLES);
    putWithoutCollection(keyspace + ".\"default\"", TRIPLES.subList(0, 5));
    backfill(keyspace, null, QUIET);
    DB.assertHolds(keyspace, FOUR, "zoo", TRIPLES);

    DB.graph(keyspace).deleteCollection("zoo");
    backfill(keyspace, null, QUIET);
    DB.assertHolds(keyspace, FOUR, "zoo", List.of());
    DB.assertHolds(keyspace, FOUR, "default", TRIPLES.subList(0, 5));
  }

  @ParameterizedTest
  @ValueSource(strings = {"s, p, o", "s, p"})
  void aSingleTableIsCopiedIntoTheNamedCollectionAndIsNeverTheLegacyTable(String key) {
    String keyspace =
        DB.keyspaceWith(
            "CREATE TABLE $.triples (s text, p text, o text, PRIMARY KEY (" + key + "))",
            "CREATE INDEX triples_p ON $.triples (p)");
    putWithoutCollection(keyspace + ".triples", TRIPLES);
    assertThatThrownBy(() -> backfill(keyspace, null, QUIET)).hasMessageContaining("--collection");
    assertThatThrownBy(() -> DB.graph(keyspace, "write.mode", "dual").createSchema())
        .hasMessageContaining("has the key (" + key + ")");
    backfill(keyspace, "Zoo", QUIET);

    DB.assertHolds(keyspace, FOUR, "Zoo", TRIPLES);
    assertThat(DB.graph(keyspace).getS("Zoo", "s1")).hasSize(8);
    assertThatThrownBy(() -> DB.store(keyspace).migrator().finish(QUIET))
        .hasMessageContaining("no legacy table");
  }

  @Test
  void theTriplesByTablesAreCopied() {
    String keyspace = threeTables("triples_by_subject", "triples_by_po", "triples_by_object");
    backfill(keyspace, null, QUIET);
    DB.assertHolds(keyspace, FOUR, "c", TRIPLES);
  }

  @Test
  void withoutAManifestLookupsWorkAndDeletionIsRefusedUntilItIsFilled() {
    String keyspace = threeTables("triples_s", "triples_p", "triples_o");
    assertThat(DB.graph(keyspace).getSpo("c", "s0", "p0", "o0")).hasSize(1);
    assertThat(DB.graph(keyspace).getAll("c")).hasSize(50);
    DB.graph(keyspace).insert("new", "a", "b", "c");
    assertThatThrownBy(() -> DB.graph(keyspace).deleteCollection("c"))
        .hasMessageContaining("migrate backfill");
    assertThatThrownBy(() -> DB.graph(keyspace).verify(Repair.TRUST_MANIFEST))
        .hasMessageContaining("migrate backfill");

    backfill(keyspace, null, QUIET);
    DB.assertHolds(keyspace, FOUR, "c", TRIPLES);
    DB.graph(keyspace).deleteCollection("c");
    DB.assertHolds(keyspace, FOUR, "c", List.of());
  }

  @Test
  void anUnknownLayoutIsRefusedWithItsKeyAndLeftUntouched() {
    String keyspace =
        DB.keyspaceWith("CREATE TABLE $.triples (id uuid, s text, PRIMARY KEY (id, s))");
    assertThatThrownBy(() -> backfill(keyspace, null, QUIET))
        .hasMessageContaining("triples (id uuid, s)");
    assertThat(DB.tables(keyspace)).containsExactly("triples");
  }

  @Test
  void aLookupThatBeganBeforeACutoverEndsOnTheTableWhereItBegan() {
    String keyspace = legacy();
    backfill(keyspace, null, QUIET);
    TriplePattern pattern = new TriplePattern(null, "p3", null);
    Page first = DB.graph(keyspace).findPage("c", pattern, 6, null);
    DB.store(keyspace).migrator().verifyAndCutover(QUIET);

    Page rest = DB.graph(keyspace).findPage("c", pattern, 99, first.cursor());
    assertThat(rest.table()).isEqualTo("triples");
    assertThat(Stream.concat(first.triples().stream(), rest.triples().stream()))
        .containsExactlyInAnyOrderElementsOf(
            TRIPLES.stream().filter(t -> t.p().equals("p3")).toList());

    DB.store(keyspace).migrator().finish(QUIET);
    assertThatThrownBy(() -> DB.graph(keyspace).findPage("c", pattern, 99, first.cursor()))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("start the lookup again");
  }

  @Test
  void aFinishThatIsInterruptedBeforeTheDropGoesOnWhenRunAgain() {
    String keyspace = legacy();
    backfill(keyspace, null, QUIET);
    Migrator migration = DB.store(keyspace).migrator();
    migration.verifyAndCutover(QUIET);
    CqlSession crashing =
        DB.watched(
            statement -> {
              if (Database.cqlOf(statement).startsWith("DROP")) {
                throw new CancellationException();
              }
            });
    assertThatThrownBy(() -> Database.store(crashing, keyspace).migrator().finish(QUIET))
        .isInstanceOf(CancellationException.class);

    assertThat(DB.tables(keyspace)).contains("triples");
    assertThat(migration.status().next()).isEqualTo("migrate finish");
    assertThatThrownBy(migration::rollback).hasMessageContaining("has finished");
    DB.graph(keyspace).remove("c", "s0", "p0", "o0");
    migration.finish(QUIET);
    assertThat(DB.tables(keyspace)).doesNotContain("triples");
    assertThat(migration.status().next()).isNull();
    DB.assertHolds(keyspace, FOUR, "c", TRIPLES.subList(1, 300));
  }

  private static String legacy() {
    String keyspace = DB.legacyKeyspace();
    DB.put(keyspace, "triples", "c", TRIPLES);
    return keyspace;
  }

  private static String threeTables(String s, String p, String o) {
    String keyspace =
        DB.keyspaceWith(
            "CREATE TABLE $." + s + COLUMNS + "((collection, s), p, o))",
            "CREATE TABLE $." + p + COLUMNS + "((collection, p), o, s))",
            "CREATE TABLE $." + o + COLUMNS + "((collection, o), s, p))");
    Stream.of(s, p, o).forEach(table -> DB.put(keyspace, table, "c", TRIPLES));
    return keyspace;
  }

  private static void putWithoutCollection(String table, List<Triple> triples) {
    triples.forEach(
        t -> DB.run("INSERT INTO " + table + " (s, p, o) VALUES (?, ?, ?)", t.s(), t.p(), t.o()));
  }

  private static void backfill(String keyspace, String collection, LongConsumer progress) {
    DB.store(keyspace).migrator().backfill(new BackfillOptions(collection, 0, false, 1), progress);
  }

  @Test
  void statusDoesNotRecommendCopyingOlderTablesIntoFourThatHoldTriples() {
    String keyspace = DB.keyspaceWith("CREATE TABLE $.zoo" + OLDER);
    putWithoutCollection(keyspace + ".zoo", TRIPLES.subList(0, 2));
    assertThat(DB.store(keyspace).migrator().status().next()).isEqualTo("migrate backfill");

    DB.graph(keyspace).insertAll("zoo", TRIPLES.subList(0, 1));

    assertThat(DB.store(keyspace).migrator().status().next()).isNull();
  }

  @Test
  void abandonedTablesAreNotCopiedOnceTheNewerLayoutBesideThemHasBeen() {
    String keyspace = threeTables("triples_s", "triples_p", "triples_o");
    DB.run("CREATE TABLE " + keyspace + ".zoo" + OLDER);
    putWithoutCollection(keyspace + ".zoo", TRIPLES.subList(0, 2));

    backfill(keyspace, null, QUIET);
    backfill(keyspace, null, QUIET);

    DB.assertHolds(keyspace, FOUR, "zoo", List.of());
  }
}
