package io.triplesink.graph;

import static io.triplesink.graph.Shared.DB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.datastax.oss.driver.api.core.CqlSession;
import io.triplesink.graph.admin.Migrator.BackfillOptions;
import io.triplesink.graph.change.Change;
import io.triplesink.graph.internal.claim.ChangeSet;
import io.triplesink.graph.internal.claim.Patterns;
import io.triplesink.graph.internal.claim.SourceName;
import io.triplesink.graph.internal.claim.StoredClaim;
import io.triplesink.graph.internal.claim.WallClock;
import io.triplesink.graph.internal.graph.Store;
import io.triplesink.graph.internal.schema.Layouts;
import io.triplesink.graph.model.Claim;
import io.triplesink.graph.model.Page;
import io.triplesink.graph.model.Repair;
import io.triplesink.graph.model.SourcePage;
import io.triplesink.graph.model.Sources;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.TriplePattern;
import io.triplesink.graph.settings.LayoutKind;
import io.triplesink.graph.testing.Database;
import io.triplesink.graph.testing.Triples;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Who asserts what, through the library. */
class SourcesIT {
  private static final String KEYSPACE = DB.create(Database.newName(), Database.SHARDED);
  private static final KnowledgeGraph GRAPH = DB.graph(KEYSPACE);
  private static final Triple CLAMS = Triples.of("otter eats clams");
  private static final Triple URCHINS = Triples.of("otter eats urchins");
  private static final LongConsumer QUIET = rows -> {};

  private final String c = Database.newName();
  private final Sources sources = GRAPH.sources(c);

  @Test
  void aTripleStaysWhileAnySourceAssertsIt() {
    sources.insertAll("a", List.of(CLAMS, URCHINS));
    sources.insertAll("b", List.of(CLAMS));
    assertThat(all()).containsExactlyInAnyOrder(CLAMS, URCHINS);
    assertThat(sources.of(List.of(CLAMS, URCHINS), 10))
        .isEqualTo(Map.of(CLAMS, List.of("a", "b"), URCHINS, List.of("a")));

    sources.retract("a");
    assertThat(all()).containsExactly(CLAMS);
    sources.replace("b", List.of(URCHINS));
    assertThat(all()).containsExactly(URCHINS);
    assertThat(sources.names()).containsExactly("b");
    assertThat(GRAPH.verify(c, Repair.NONE).rows().values()).hasSize(4).containsOnly(1L);
  }

  @Test
  void aRemovalTakesOneClaimOrWithNoSourceAll() {
    List.of("", "a", "b").forEach(name -> sources.insertAll(name, List.of(CLAMS)));
    sources.remove("a", CLAMS);
    assertThat(sources.claims(TriplePattern.ANY)).map(Claim::source).containsExactly("", "b");
    GRAPH.remove(c, "otter", "eats", "clams");
    assertThat(GRAPH.verify(c, Repair.NONE).rows().values()).containsOnly(0L);
  }

  @Test
  void aRefusedTripleLeavesTheReplacedSourceWhole() {
    sources.insertAll("a", List.of(CLAMS));
    Triple huge = new Triple("s", "p", "x".repeat(5 << 20));
    assertThatThrownBy(() -> sources.replace("a", List.of(URCHINS, huge)))
        .hasMessageStartingWith("triple 2");
    assertThat(all()).contains(CLAMS);
  }

  @Test
  void largeSourcesAndMuchAssertedTriplesAreReadInPagesAndRetracted() {
    Set<Claim> held = new HashSet<>();
    Triples.numbered(0, 250).forEach(triple -> held.add(new Claim(triple, "large")));
    Triple first = Triples.numbered(0, 1).get(0);
    Triple longOne = new Triple("s0", "p0", "é".repeat(70_000));
    for (String name : List.of("", "a", "b", "c", " ", "'; --", "x".repeat(9000))) {
      held.addAll(List.of(new Claim(first, name), new Claim(longOne, name)));
    }
    for (int replay = 0; replay < 3; replay++) {
      ChangeSet changes = new ChangeSet();
      held.forEach(claim -> changes.insert(new StoredClaim(c, claim.triple(), claim.source()), 5));
      DB.store(KEYSPACE).writer().write(changes);
    }
    Answers.checkSources(sources, held, Patterns.of(first));
    assertThat(all()).hasSize(251).doesNotHaveDuplicates();
    SourcePage page = sources.namesPage(4, null);
    assertThat(sources.namesPage(4, page.cursor()).sources())
        .hasSize(3)
        .doesNotContainAnyElementsOf(page.sources());

    sources.retract("large");
    assertThat(all()).containsExactlyInAnyOrder(first, longOne);
    assertThat(GRAPH.verify(c, Repair.NONE).isClean()).isTrue();
  }

  @Test
  void theClaimsOfOneTripleMakeNoPrefixHot() {
    Map<String, String> settings = Map.of("schema.layout", "sharded", "schema.shards", "16");
    Store store = Database.store(DB.session(), Database.newName(), Layouts.DEFAULT, settings);
    for (int batch = 0; batch < 4; batch++) {
      ChangeSet changes = new ChangeSet();
      for (int i = batch * 500; i < (batch + 1) * 500; i++) {
        changes.insert(new StoredClaim(c, CLAMS, "doc-" + i), 5);
        changes.insert(new StoredClaim(c, new Triple("walrus", "eats", "fish " + i)), 5);
      }
      store.writer().write(changes);
    }
    assertThat(DB.markers(store.keyspace().name(), "sharded_16_o", c)).isZero();
    assertThat(DB.markers(store.keyspace().name(), "sharded_16_s", c))
        .as("walrus; walrus eats")
        .isEqualTo(2);
  }

  @Test
  void repairListsAClaimAgainAtItsOwnStamp() {
    Store store = DB.store(KEYSPACE);
    store.writer().retract(Map.of(new SourceName(c, "a"), 4L));
    write(store, new Change.Insert(c, CLAMS, "a"), 10);
    DB.run("TRUNCATE " + KEYSPACE + ".sharded_3_g");
    assertThat(store.verify(c, Repair.NONE, "", QUIET).examples())
        .singleElement()
        .satisfies(found -> assertThat(found.missingFrom()).containsExactly("sharded_3_g"));

    assertThat(store.verify(c, Repair.SAFE, "", QUIET).isClean()).isTrue();
    store.writer().retract(Map.of(new SourceName(c, "a"), 9L));
    assertThat(sources.find("a", TriplePattern.ANY)).containsExactly(CLAMS);
    store.writer().retract(Map.of(new SourceName(c, "a"), 10L));
    assertThat(all()).isEmpty();
  }

  @Test
  void aClaimThatLandsAfterItsRemovalIsNeverReadAndRepairErasesIt() {
    Store store = DB.store(KEYSPACE);
    write(store, new Change.Removal(c, CLAMS), 10);
    write(store, new Change.Insert(c, CLAMS, "a"), 5);
    assertThat(store.verify(c, Repair.NONE, "", QUIET).rows().values()).containsOnly(0L);
    // As a writer leaves it that raced with the removal, and was killed.
    store
        .schema()
        .engine(store.reader().layout())
        .apply(ChangeSet.inserting(Map.of(new StoredClaim(c, CLAMS, "b"), 5L)));
    assertThat(store.verify(c, Repair.NONE, "", QUIET).rows()).containsEntry("sharded_3_g", 1L);
    assertThat(sources.find("b", TriplePattern.ANY)).isEmpty();
    assertThat(sources.find("a", TriplePattern.ANY)).isEmpty();
    assertThat(sources.names()).isEmpty();

    store.verify(c, Repair.SAFE, "", QUIET);
    assertThat(store.verify(c, Repair.NONE, "", QUIET).rows().values()).containsOnly(0L);
  }

  @Test
  void aClaimThatIsErasedInTheSameWriteLeavesNoListing() {
    ChangeSet changes = new ChangeSet();
    changes.add(new Change.Insert(c, CLAMS, "a"), 5);
    changes.add(new Change.Removal(c, CLAMS), 10);
    changes.add(new Change.Insert(c, CLAMS, "b"), 11);
    DB.store(KEYSPACE).writer().write(changes);
    assertThat(sources.names()).containsExactly("b");
    assertThat(GRAPH.verify(c, Repair.NONE).rows().values()).containsOnly(1L);
  }

  @Test
  void ofTwoReplacementsAtATimeTheLaterIsLeftThoughAProducersClockIsAhead() {
    write(DB.store(KEYSPACE), new Change.Insert(c, CLAMS, "a"), WallClock.stamp() + 600_000_000);
    sources.replace(
        "a",
        () -> {
          sources.replace("a", List.of(URCHINS));
          return List.of(CLAMS).iterator();
        });
    assertThat(all()).containsExactly(URCHINS);
  }

  @Test
  void aPageCanEndOnTheLongestOfSources() {
    Triple widest = new Triple("s".repeat(4096), "p".repeat(4096), "o".repeat(4096));
    List<String> names = List.of("a".repeat(32 << 10), "b".repeat(32 << 10));
    names.forEach(name -> sources.insertAll(name, List.of(CLAMS, widest)));
    SourcePage first = sources.namesPage(1, null);
    assertThat(sources.namesPage(2, first.cursor()).sources())
        .hasSize(1)
        .doesNotContainAnyElementsOf(first.sources());
    Page page = sources.findPage(names.get(0), TriplePattern.ANY, 1, null);
    assertThat(sources.findPage(names.get(0), TriplePattern.ANY, 2, page.cursor()).triples())
        .hasSize(1)
        .doesNotContainAnyElementsOf(page.triples());
    names.forEach(sources::retract);
    assertThat(GRAPH.verify(c, Repair.NONE).rows().values()).containsOnly(0L);
  }

  /** A long triple takes a second read, which is held up here on the driver's thread. */
  @Test
  void aLongTripleIsFoundThoughOneOfItsSourcesIsRetractedMeanwhile() {
    Triple triple = new Triple("s", "r", "o".repeat(5000));
    sources.insertAll("a", List.of(triple));
    sources.insertAll("", IntStream.range(0, 60).mapToObj(i -> Triples.of("s q " + i)).toList());
    ChangeSet crowd = new ChangeSet();
    IntStream.range(0, 60)
        .forEach(i -> crowd.insert(new StoredClaim(c, Triples.of("s q " + i)), 5));
    crowd.insert(new StoredClaim(c, triple, "b"), 5);
    DB.store(KEYSPACE).writer().write(crowd);
    assertThat(
            DB.run(
                "SELECT shard, source FROM "
                    + KEYSPACE
                    + ".sharded_3_s WHERE collection = ? AND source > '' ALLOW FILTERING",
                c))
        .map(row -> row.getString(0))
        .hasSize(2)
        .doesNotHaveDuplicates();

    try (Database other = Database.crowded(DB.address())) {
      Sources same = other.store(KEYSPACE).sources(c);
      AtomicBoolean met = new AtomicBoolean();
      CqlSession session =
          DB.watched(
              statement -> {
                if (Database.cqlOf(statement).contains("long_cells") && !met.getAndSet(true)) {
                  CompletableFuture.runAsync(() -> same.retract("a")).join();
                }
              });
      assertThat(
              Database.store(session, KEYSPACE)
                  .reader()
                  .first(c, Patterns.exactly(triple), 1)
                  .join())
          .hasSize(1);
      assertThat(met).isTrue();
    }
  }

  @Test
  void aRetractedSourcesNameLeavesItsFence() {
    sources.insertAll("secret", List.of(CLAMS));
    sources.retract("secret");
    assertThat(DB.run("SELECT source FROM " + KEYSPACE + ".triplesink_source_fences"))
        .isNotEmpty()
        .allMatch(row -> row.isNull(0));
  }

  @Test
  void fourTablesRefuseASourceAndNameTheFix() {
    Sources none = DB.graph(DB.create(Database.newName(), Database.FOUR)).sources(c);
    none.insertAll("", List.of(CLAMS));
    assertThat(none.areKept()).isFalse();
    assertThatThrownBy(() -> none.insertAll("a", List.of(URCHINS)))
        .hasMessageContaining("migrate start --to sharded");
    assertThatThrownBy(() -> none.retract("a")).isInstanceOf(IllegalArgumentException.class);
    assertThatThrownBy(() -> sources.retract("")).isInstanceOf(IllegalArgumentException.class);
    Answers.checkSources(none, Set.of(new Claim(CLAMS, "")), Patterns.of(CLAMS));
    assertThat(none.find("a", TriplePattern.ANY)).isEmpty();
  }

  @Test
  @Tag("slow")
  void sourcesStopAMigrationToFourTables() {
    Store store = DB.store(DB.create(Database.newName(), Database.SHARDED));
    store.sources(c).insertAll("a", List.of(CLAMS));
    assertThatThrownBy(
            () -> {
              store.migrator().start(LayoutKind.FOUR_TABLE, 2);
              store.migrator().backfill(new BackfillOptions(null, 0, false, 2), QUIET);
            })
        .hasMessageContaining("source");
    assertThat(store.sources(c).find("a", TriplePattern.ANY)).containsExactly(CLAMS);
  }

  private static void write(Store store, Change.Edit change, long stamp) {
    ChangeSet changes = new ChangeSet();
    changes.add(change, stamp);
    store.writer().write(changes);
  }

  private List<Triple> all() {
    return GRAPH.find(c, TriplePattern.ANY).toList();
  }
}
