package io.triplesink.graph;

import static io.triplesink.graph.Shared.DB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.datastax.oss.driver.api.core.CqlSession;
import io.triplesink.graph.admin.Migrator;
import io.triplesink.graph.admin.Migrator.BackfillOptions;
import io.triplesink.graph.change.BulkWriter;
import io.triplesink.graph.change.Change;
import io.triplesink.graph.change.Erasure;
import io.triplesink.graph.internal.graph.Store;
import io.triplesink.graph.model.Repair;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.TriplePattern;
import io.triplesink.graph.settings.LayoutKind;
import io.triplesink.graph.testing.Database;
import io.triplesink.graph.testing.Triples;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongConsumer;
import org.junit.jupiter.api.Test;

/** What must hold when steps are interrupted, overlap or come late. */
class MigrationRacesIT {
  private static final Triple ONE = Triples.of("a b c");
  private static final Triple TWO = Triples.of("d e f");
  private static final LongConsumer QUIET = rows -> {};
  private static final BackfillOptions ALL = new BackfillOptions(null, 0, false, 1);
  private static final BackfillOptions THREADS = new BackfillOptions(null, 0, false, 2);
  private static final Erasure OF_A =
      new Erasure("c", Optional.empty(), new TriplePattern("a", null, null));

  @Test
  void aBackfillDoesNotVouchForWhatAStalePositionMadeItSkip() {
    String keyspace = DB.legacyKeyspace();
    List<String> names = List.of("a", "b", "c");
    names.forEach(name -> DB.put(keyspace, "triples", name, List.of(ONE)));
    Store store = DB.store(keyspace);
    AtomicInteger read = new AtomicInteger();
    LongConsumer interrupt =
        rows -> {
          if (read.incrementAndGet() == 3) {
            throw new CancellationException();
          }
        };
    assertThatThrownBy(() -> store.migrator().backfill(THREADS, interrupt));
    store.migrator().backfill(ALL, QUIET);
    Store old = withMode(keyspace, "legacy");
    names.forEach(name -> old.sources(name).insertAll("", List.of(TWO)));

    Object result = store.migrator().backfill(THREADS, QUIET);
    Throwable refusal = catchThrowable(() -> store.verify(null, Repair.TRUST_MANIFEST, "", QUIET));

    for (String name : names) {
      assertThat(DB.triples(keyspace, "triples", name))
          .as("%s after %s, %s", name, result, refusal)
          .contains(TWO);
    }
  }

  @Test
  void aLegacyTableDroppedAfterTheCutoverIsNotMadeAgainByADualWriter() {
    String keyspace = DB.legacyKeyspace();
    DB.put(keyspace, "triples", "c", List.of(ONE));
    Migrator migrator = DB.store(keyspace).migrator();
    migrator.backfill(ALL, QUIET);
    migrator.verifyAndCutover(QUIET);
    DB.run("DROP TABLE " + keyspace + ".triples");

    catchThrowable(() -> withMode(keyspace, "dual").sources("c").insertAll("", List.of(TWO)));
    Throwable refusal = catchThrowable(migrator::rollback);

    assertThat(DB.graph(keyspace).getAll("c")).as("rollback: %s", refusal).contains(ONE);
    assertThat(DB.tables(keyspace)).doesNotContain("triples");
  }

  @Test
  void aMigrationThatTheLastReleaseMergedTriplesInCanBeGivenUp() {
    String keyspace = Database.newName();
    Store store = DB.store(keyspace);
    List<Triple> chats =
        List.of(new Triple("\"chat\"@fr", "is", "x"), new Triple("\"chat\"@en", "is", "x"));
    store.sources("c").insertAll("", chats);
    store.migrator().start(LayoutKind.TRUSTGRAPH2, 0);
    // As release 0.2.0 copied them.
    Database.QUADS.forEach(table -> DB.put(keyspace, table, "c", List.of(Triples.of("chat is x"))));

    Throwable repair = catchThrowable(() -> store.verify(null, Repair.SAFE, "", QUIET));
    Throwable trust =
        catchThrowable(() -> store.verify(null, Repair.TRUST_MANIFEST, "four_table", QUIET));
    Throwable abandon = catchThrowable(() -> store.migrator().abandon());

    assertThat(abandon).as("repair: %s; trust: %s", repair, trust).isNull();
  }

  @Test
  void aRemovalOfTheLastReleaseThatIsReplayedOnceHoldsAcrossAMigration() {
    String keyspace = Database.newName();
    Store store = DB.store(keyspace);
    store.sources("c").insertAll("", List.of(TWO));
    // As release 0.2.0 applied an insert and its removal: it recorded no erasure.
    for (String table : Database.FOUR) {
      DB.put(keyspace, table, "c", ONE, 10);
      DB.run(
          "DELETE FROM %s.%s USING TIMESTAMP 20".formatted(keyspace, table)
              + " WHERE collection = 'c' AND s = 'a' AND p = 'b' AND o = 'c'");
    }
    deliver(store, new Change.Removal("c", ONE), 20);
    moveToShards(store);

    deliver(store, new Change.Insert("c", ONE), 10);
    Throwable refusal = deliver(store, new Change.Removal("c", ONE), 20);

    assertThat(DB.graph(keyspace).getAll("c")).as("removal: %s", refusal).containsExactly(TWO);
  }

  @Test
  void anErasureMeetsAnOlderInsertThatLandsJustBeforeItIsRecorded() {
    String keyspace = DB.create(Database.newName(), Database.FOUR);
    Store store = DB.store(keyspace);
    AtomicBoolean met = new AtomicBoolean();
    CqlSession erasing =
        DB.watched(
            statement -> {
              String cql = Database.cqlOf(statement);
              if (cql.startsWith("UPDATE")
                  && cql.contains("source_fences")
                  && !met.getAndSet(true)) {
                deliver(store, new Change.Insert("c", ONE), 10);
              }
            });

    Database.store(erasing, keyspace).erase(List.of(OF_A), QUIET);

    assertThat(met).isTrue();
    DB.assertHolds(keyspace, Database.FOUR, "c", List.of());
  }

  @Test
  void aSingleInsertThatOutlivesAnErasureIsNotTakenByALaterRepair() {
    String keyspace = DB.create(Database.newName(), Database.FOUR);
    Store store = DB.store(keyspace);
    AtomicBoolean met = new AtomicBoolean();
    CqlSession inserting =
        DB.watched(
            statement -> {
              if (Database.cqlOf(statement).startsWith("INSERT") && !met.getAndSet(true)) {
                store.erase(List.of(OF_A), QUIET);
              }
            });
    Database.store(inserting, keyspace).writer().insert(new Change.Insert("c", ONE));
    Set<Triple> before = DB.triples(keyspace, "triples_s", "c");

    store.verify(null, Repair.SAFE, "", QUIET);

    assertThat(DB.triples(keyspace, "triples_s", "c")).isEqualTo(before);
  }

  @Test
  void lateRemovalIsNotTakenForAReplayOfDeleteUnsourced() {
    String keyspace = DB.create(Database.newName(), Database.QUADS);
    Store store = DB.store(keyspace);
    deliver(store, new Change.Insert("c", ONE, "doc"), 30);
    store.erase(List.of(new Erasure("c", Optional.of(""), TriplePattern.ANY)), QUIET);
    moveToShards(store);
    assertThat(DB.graph(keyspace).getAll("c")).containsExactly(ONE);

    deliver(store, new Change.Removal("c", ONE), 20);

    assertThat(DB.graph(keyspace).getAll("c")).as("after the removal").containsExactly(ONE);
  }

  @Test
  void lateDeletionSparesWhatARepairCopiedFromTheLegacyTable() {
    String keyspace = DB.legacyKeyspace();
    Store store = DB.store(keyspace);
    DB.put(keyspace, "triples", "c", List.of(ONE));
    store.verify(null, Repair.SAFE, "", QUIET);
    store.migrator().cutover(QUIET);
    store.migrator().finish(QUIET);

    deliver(store, new Change.Deletion("c"), 20);

    assertThat(DB.graph(keyspace).getAll("c")).containsExactly(ONE);
  }

  @Test
  void aMigrationWhoseNewTableWasDroppedIsAProblemAndCanBeAbandoned() {
    String keyspace = Database.newName();
    Store store = DB.store(keyspace);
    store.sources("c").insertAll("", List.of(ONE));
    store.migrator().start(LayoutKind.SHARDED, 3);
    DB.run("DROP TABLE " + keyspace + ".sharded_3_p");

    assertThat(store.health().problems()).singleElement().asString().contains("sharded_3_p");
    store.migrator().abandon();

    assertThat(DB.tables(keyspace)).noneMatch(table -> table.startsWith("sharded"));
    assertThat(store.health().problems()).isEmpty();
    assertThatThrownBy(store.migrator()::rollback).hasMessageContaining("is not migrating");
    DB.assertHolds(keyspace, Database.FOUR, "c", List.of(ONE));
  }

  @Test
  void aManifestThatWasDroppedIsNotMadeAgain() {
    String keyspace = Database.newName();
    DB.store(keyspace).sources("c").insertAll("", List.of(ONE));
    DB.run("DROP TABLE " + keyspace + ".triples_collection");

    assertThatThrownBy(() -> DB.store(keyspace).sources("c").insertAll("", List.of(TWO)))
        .hasMessageContaining("triples_collection was dropped");
  }

  @Test
  void aReplacementThatWasOvertakenSaysSo() {
    Store store = DB.store(DB.create(Database.newName(), Database.SHARDED));
    try (BulkWriter earlier = store.bulkWriter()) {
      earlier.replace("c", "doc");
      earlier.replace("other", "doc");
      earlier.add(List.of(new Change.Insert("c", ONE, "doc")));
      store.sources("c").replace("doc", List.of(TWO));

      assertThat(earlier.finishReplacing())
          .isEqualTo(
              Map.of(
                  new Change.Retraction("c", "doc", true),
                  false,
                  new Change.Retraction("other", "doc", true),
                  true));
    }
  }

  private static void moveToShards(Store store) {
    Migrator migrator = store.migrator();
    migrator.start(LayoutKind.SHARDED, 3);
    migrator.backfill(ALL, QUIET);
    migrator.verifyAndCutover(QUIET);
    migrator.finish(QUIET);
  }

  private static Store withMode(String keyspace, String mode) {
    return Database.store(DB.session(), keyspace, Database.LAYOUTS, Map.of("write.mode", mode));
  }

  /** As the connector does. Returns the cause of a dead letter. */
  private static Throwable deliver(Store store, Change change, long stamp) {
    Throwable refusal = catchThrowable(() -> store.checkOrder(change, stamp));
    if (refusal == null) {
      store.newWrite().add(change, stamp).send();
    }
    return refusal;
  }
}
