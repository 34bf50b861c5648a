package io.triplesink.graph;

import static io.triplesink.graph.Shared.DB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.datastax.oss.driver.api.core.CqlSession;
import io.triplesink.graph.admin.Migrator;
import io.triplesink.graph.admin.Migrator.BackfillOptions;
import io.triplesink.graph.change.Change;
import io.triplesink.graph.internal.claim.ChangeSet;
import io.triplesink.graph.internal.claim.WallClock;
import io.triplesink.graph.internal.graph.Store;
import io.triplesink.graph.model.Repair;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.settings.LayoutKind;
import io.triplesink.graph.testing.Database;
import io.triplesink.graph.testing.Triples;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A migration neither loses, alters nor revives a triple, while it runs or after it. */
class SafeMigrationIT {
  private static final Triple ONE = Triples.of("a b c");
  private static final Triple TWO = Triples.of("d e f");
  private static final LongConsumer QUIET = rows -> {};
  private static final BackfillOptions ALL = new BackfillOptions(null, 0, false, 1);

  private final String keyspace = Database.newName();
  private final Store store = DB.store(keyspace);
  private final Migrator migrator = store.migrator();

  @Test
  void aReplayAfterTheFinishChangesNothing() {
    Triple meanwhile = Triples.of("g h i");
    Stream.of(ONE, TWO).forEach(triple -> write(new Change.Insert("c", triple), 10));
    Stream.of(ONE, TWO).forEach(triple -> write(new Change.Removal("c", triple), 20));
    Stream.of(ONE, meanwhile).forEach(triple -> write(new Change.Insert("c", triple), 30));
    migrator.start(LayoutKind.SHARDED, 3);
    migrator.backfill(ALL, QUIET);
    write(new Change.Removal("c", meanwhile), 20);
    migrator.verifyAndCutover(QUIET);
    migrator.finish(QUIET);

    for (Triple triple : List.of(ONE, TWO, meanwhile)) {
      write(new Change.Insert("c", triple), 10);
    }
    Stream.of(ONE, meanwhile).forEach(triple -> write(new Change.Removal("c", triple), 20));
    store.verify(null, Repair.SAFE, "", QUIET);

    DB.assertHolds(keyspace, Database.SHARDED, "c", List.of(ONE, meanwhile));
    store.checkOrder(new Change.Removal("c", ONE), 20);
    store.checkOrder(new Change.Removal("c", TWO), 25);
    store.checkOrder(new Change.Deletion("c"), WallClock.stamp());
    for (Change late : List.of(new Change.Removal("c", ONE), new Change.Deletion("c"))) {
      assertThatThrownBy(() -> store.checkOrder(late, 25))
          .isInstanceOf(IllegalArgumentException.class)
          .hasMessageContaining("older than the last migration");
    }
  }

  @Test
  void whatTheNewLayoutWouldAlterStopsTheMigrationAndIsNeverRepairedIntoTheOld() {
    List<Triple> chats =
        List.of(new Triple("\"chat\"@fr", "is", "x"), new Triple("\"chat\"@en", "is", "x"));
    DB.graph(keyspace).insertAll("c", chats);
    migrator.start(LayoutKind.TRUSTGRAPH2, 0);

    assertThatThrownBy(() -> migrator.backfill(ALL, QUIET))
        .hasMessageContainingAll("cannot be copied", "would read as");
    assertThatThrownBy(
            () -> store.sources("c").insertAll("", List.of(new Triple("\"chat\"@de", "is", "x"))))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("would read as");
    // As release 0.2.0 copied them.
    Database.QUADS.forEach(table -> DB.put(keyspace, table, "c", List.of(Triples.of("chat is x"))));
    assertThatThrownBy(() -> migrator.verifyAndCutover(QUIET))
        .hasMessageContaining("the tables differ");
    assertThatThrownBy(() -> store.verify(null, Repair.SAFE, "", QUIET))
        .hasMessageContaining("would read as");

    DB.assertHolds(keyspace, Database.FOUR, "c", chats);
  }

  @Test
  void aNodeWithNoNameIsNotStoredAsABlankCell() {
    KnowledgeGraph graph = DB.graph(DB.create(keyspace, Database.QUADS));
    for (Triple triple :
        List.of(
            Triples.of("<> urn:p x"),
            Triples.of("_: urn:p x"),
            Triples.of("urn:s <> x"),
            Triples.of("urn:s urn:p <>"),
            Triples.of("urn:s urn:p _:"))) {
      assertThatThrownBy(() -> graph.insertAll("c", List.of(triple)))
          .isInstanceOf(IllegalArgumentException.class)
          .hasMessageContaining("blank");
    }
    assertThat(graph.getAll("c")).isEmpty();
  }

  @Test
  void tablesThatAStalledAbandonMayStillDropAreNotUsedAgain() {
    DB.graph(keyspace).insertAll("c", List.of(ONE));
    migrator.start(LayoutKind.SHARDED, 3);
    AtomicReference<Throwable> restart = new AtomicReference<>();
    AtomicBoolean stalled = new AtomicBoolean();
    CqlSession stalling =
        DB.watched(
            statement -> {
              if (Database.cqlOf(statement).startsWith("DROP") && !stalled.getAndSet(true)) {
                migrator.abandon();
                restart.set(catchThrowable(() -> migrator.start(LayoutKind.SHARDED, 3)));
              }
            });

    catchThrowable(() -> Database.store(stalling, keyspace).migrator().abandon());

    assertThat(restart.get()).hasMessageContainingAll("may still drop", "--drop-stopped");
    migrator.start(LayoutKind.SHARDED, 3);
  }

  @Test
  void aTableThatHeldDataIsNotMadeAgain() {
    DB.graph(keyspace).insertAll("c", List.of(ONE));
    DB.run("DROP TABLE " + keyspace + ".triples_o");

    assertThatThrownBy(() -> DB.graph(keyspace).insertAll("c", List.of(TWO)))
        .hasMessageContainingAll("triples_o", "was dropped");

    assertThat(DB.tables(keyspace)).doesNotContain("triples_o");
  }

  @Test
  void repairFinishesARemovalThatFailedMidway() {
    DB.create(keyspace, Database.FOUR);
    AtomicBoolean removedSome = new AtomicBoolean();
    store.sources("c").insertAll("", List.of(ONE, TWO));
    CqlSession failing =
        DB.watched(
            statement -> {
              if (Database.cqlOf(statement).startsWith("DELETE") && removedSome.getAndSet(true)) {
                throw new CancellationException();
              }
            });
    assertThatThrownBy(() -> Database.store(failing, keyspace).sources("c").remove("", ONE))
        .isInstanceOf(CancellationException.class);
    // The tombstones of the first step would otherwise hide repair's copies.
    Database.FOUR.stream().skip(1).forEach(table -> DB.run("TRUNCATE " + keyspace + "." + table));

    assertThat(store.verify(null, Repair.SAFE, "", QUIET).isClean()).isTrue();

    DB.assertHolds(keyspace, Database.FOUR, "c", List.of(TWO));
  }

  @Test
  void aRetractionInProgressIsNoProblem() {
    DB.create(keyspace, Database.SHARDED);
    store.sources("c").insertAll("a", List.of(ONE));
    CompletableFuture<Void> begun = new CompletableFuture<>();
    CompletableFuture<Void> seen = new CompletableFuture<>();
    CqlSession retracting =
        DB.watched(
            statement -> {
              if (Database.cqlOf(statement).startsWith("DELETE")) {
                begun.complete(null);
                seen.join();
              }
            });
    CompletableFuture<Void> retraction =
        CompletableFuture.runAsync(
            () -> Database.store(retracting, keyspace).sources("c").retract("a"),
            task -> new Thread(task).start());
    begun.join();
    CqlSession looking =
        DB.watched(
            statement -> {
              if (Database.cqlOf(statement).contains("WHERE digest IN")) {
                seen.complete(null);
                retraction.join();
              }
            });

    List<String> problems = Database.store(looking, keyspace).health().problems();

    seen.complete(null);
    assertThat(problems).isEmpty();
  }

  private void write(Change.OfTriple change, long stamp) {
    ChangeSet changes = new ChangeSet();
    changes.add(change, stamp);
    store.writer().write(changes);
  }
}
