package io.triplesink.graph;

import static io.triplesink.graph.Shared.DB;
import static io.triplesink.graph.testing.Database.FOUR;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.BoundStatement;
import io.triplesink.graph.admin.Migrator;
import io.triplesink.graph.admin.Migrator.BackfillOptions;
import io.triplesink.graph.admin.Migrator.BackfillResult;
import io.triplesink.graph.change.Change;
import io.triplesink.graph.internal.claim.ChangeSet;
import io.triplesink.graph.internal.claim.Patterns;
import io.triplesink.graph.internal.claim.WallClock;
import io.triplesink.graph.internal.graph.Store;
import io.triplesink.graph.model.GraphException;
import io.triplesink.graph.model.Repair;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.TriplePattern;
import io.triplesink.graph.model.Verification;
import io.triplesink.graph.settings.LayoutKind;
import io.triplesink.graph.testing.Database;
import io.triplesink.graph.testing.Triples;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Migrations between any two layouts. */
@Tag("slow")
class LayoutChangeIT {
  private static final List<Triple> TRIPLES = Triples.numbered(0, 200);
  private static final Triple ONE = Triples.of("a b c");
  private static final Triple TWO = Triples.of("d e f");
  private static final LongConsumer QUIET = rows -> {};
  private static final BackfillOptions ALL = new BackfillOptions(null, 0, false, 3);

  private final String keyspace = Database.newName();
  private final Store store = DB.store(keyspace);
  private final Migrator migrator = store.migrator();

  @Test
  void aKeyspaceGoesToShardsToMoreShardsAndBack() {
    DB.graph(keyspace).insertAll("c", TRIPLES);
    DB.graph(keyspace).insertAll("other", List.of(ONE));
    move(LayoutKind.SHARDED, 4, "sharded_4_s");
    assertThat(format()).isEqualTo("2");
    assertThat(DB.tables(keyspace)).doesNotContainAnyElementsOf(FOUR);
    move(LayoutKind.SHARDED, 20, "sharded_20_s");
    move(LayoutKind.FOUR_TABLE, 0, "triples_collection");

    assertThat(DB.tables(keyspace)).noneMatch(table -> table.startsWith("sharded"));
    DB.assertHolds(keyspace, FOUR, "c", TRIPLES);
    DB.assertHolds(keyspace, FOUR, "other", List.of(ONE));
    assertThatThrownBy(() -> migrator.start(LayoutKind.FOUR_TABLE, 0))
        .hasMessageContaining("already has the four tables");
  }

  @Test
  void keyspaceThatNeverMovedIsNotSaidToHaveFinished() {
    for (List<String> tables : List.of(FOUR, Database.SHARDED)) {
      assertThat(DB.store(DB.create(Database.newName(), tables)).migrator().status().phase())
          .isEqualTo("no migration has begun");
    }
  }

  private void move(LayoutKind kind, int shards, String table) {
    String before = served();
    migrator.start(kind, shards);
    migrator.start(kind, shards);
    assertThat(migrator.status().next()).isEqualTo("migrate backfill");
    assertThatThrownBy(() -> migrator.cutover(QUIET)).hasMessageContaining("not run");
    assertThatThrownBy(() -> migrator.start(LayoutKind.SHARDED, 7))
        .hasMessageContaining("has not ended its move");
    assertThat(migrator.backfill(ALL, QUIET).triples()).isEqualTo(201);
    assertThat(served()).isEqualTo(before);
    migrator.verifyAndCutover(QUIET);
    assertThat(served()).isEqualTo(table);
    assertThatThrownBy(migrator::abandon).hasMessageContaining("migrate rollback");
    migrator.rollback();
    assertThat(served()).isEqualTo(before);

    migrator.cutover(QUIET);
    migrator.finish(QUIET);
    assertThat(migrator.status().next()).isNull();
    assertThat(migrator.status().phase()).isEqualTo("finished");
    Patterns.of(TRIPLES.get(9))
        .forEach(pattern -> Answers.check(DB.store(keyspace), "c", pattern, TRIPLES, 64));
  }

  @Test
  void aLegacyKeyspaceGoesStraightToShardsOrBackToItself() {
    String legacy = DB.legacyKeyspace();
    DB.put(legacy, "triples", "c", TRIPLES);
    Migrator steps = DB.store(legacy).migrator();
    DB.graph(legacy).createSchema();
    FOUR.forEach(table -> DB.put(legacy, table, "lone", List.of(ONE)));
    DB.run(
        "UPDATE "
            + legacy
            + ".triplesink_fences USING TIMESTAMP 5 SET raised = 5 WHERE collection = 'lone'");

    assertThatThrownBy(() -> steps.start(LayoutKind.SHARDED, 4))
        .hasMessageContaining("verify --repair");
    DB.graph(legacy).deleteCollection("lone");
    steps.start(LayoutKind.SHARDED, 4);
    steps.backfill(ALL, QUIET);
    steps.abandon();
    assertThat(DB.tables(legacy))
        .contains("triples")
        .doesNotContainAnyElementsOf(FOUR)
        .noneMatch(table -> table.startsWith("sharded"));
    assertThat(steps.status().backfill()).isEqualTo("not run");

    steps.start(LayoutKind.SHARDED, 4);
    steps.backfill(ALL, QUIET);
    steps.verifyAndCutover(QUIET);
    steps.finish(QUIET);
    assertThat(DB.tables(legacy)).doesNotContainAnyElementsOf(Database.FIVE);
    assertThat(DB.graph(legacy).find("c", TriplePattern.ANY))
        .containsExactlyInAnyOrderElementsOf(TRIPLES);
  }

  @Test
  void anAbandonedMigrationLeavesTheKeyspaceAsItWasThoughItsDropIsInterrupted() {
    DB.graph(keyspace).insertAll("c", List.of(ONE));
    Set<String> tables = DB.tables(keyspace);
    migrator.start(LayoutKind.SHARDED, 4);
    KnowledgeGraph writer = DB.graph(keyspace);
    writer.insertAll("c", List.of(TWO));
    CqlSession crashing =
        DB.watched(
            statement -> {
              if (Database.cqlOf(statement).matches("DROP.*_p\"")) {
                throw new CancellationException();
              }
            });
    assertThatThrownBy(() -> Database.store(crashing, keyspace).migrator().abandon())
        .isInstanceOf(CancellationException.class);
    migrator.abandon();

    assertThat(DB.tables(keyspace)).isEqualTo(tables);

    DB.assertHolds(keyspace, FOUR, "c", List.of(ONE, TWO));
  }

  @Test
  void aWriteThatIsOnItsWayAsTheMigrationBeginsReachesBothLayouts() {
    DB.graph(keyspace).insertAll("c", List.of(ONE));
    AtomicBoolean begun = new AtomicBoolean();
    CqlSession slow =
        DB.watched(
            statement -> {
              if (Database.cqlOf(statement).contains("INSERT INTO") && !begun.getAndSet(true)) {
                migrator.start(LayoutKind.SHARDED, 4);
                migrator.backfill(ALL, QUIET);
              }
            });
    ChangeSet changes = new ChangeSet();
    changes.add(new Change.Insert("c", TWO), WallClock.stamp());
    changes.add(new Change.Removal("c", ONE), WallClock.stamp());
    Database.store(slow, keyspace).writer().write(changes);
    assertBothHold(TWO);
  }

  @Test
  void changesFromBeforeTheStartAreJudgedByTheOldLayout() {
    write(new Change.Insert("c", ONE), 100);
    write(new Change.Removal("c", TWO), 100);
    write(new Change.Insert("c", TRIPLES.get(0)), 10);
    migrator.start(LayoutKind.SHARDED, 4);
    migrator.backfill(ALL, QUIET);

    write(new Change.Removal("c", ONE), 50);
    write(new Change.Insert("c", TWO), 50);
    assertBothHold(ONE, TRIPLES.get(0));
    store.remover().delete("c", 50, rows -> {});
    assertBothHold(ONE);
    write(new Change.Removal("c", ONE), 150);
    write(new Change.Insert("c", TWO), 150);
    assertBothHold(TWO);
  }

  @Test
  void aLongObjectStopsTheWayToFourTablesUntilItIsRemoved() {
    String text = "x".repeat(70_000);
    DB.graph(keyspace, "schema.layout", "sharded")
        .insertAll("c", List.of(ONE, new Triple("s", "p", text)));
    migrator.start(LayoutKind.FOUR_TABLE, 0);
    assertThatThrownBy(() -> migrator.backfill(ALL, QUIET))
        .hasMessageContainingAll("cannot be copied", "key limit", "triplesink delete");
    assertThatThrownBy(() -> migrator.verifyAndCutover(QUIET))
        .hasMessageContaining("the tables differ");
    assertThatThrownBy(() -> store.verify(null, Repair.TRUST_MANIFEST, "four_table", QUIET))
        .hasMessageContaining("migrate backfill");
    assertThatThrownBy(() -> DB.graph(keyspace).insert("c", "t", "p", text))
        .isInstanceOf(IllegalArgumentException.class);
    DB.graph(keyspace).remove("c", "s", "p", text);
    migrator.backfill(ALL, QUIET);
    assertBothHold(ONE);
  }

  @Test
  void aBackfillOfShardsResumesWhereItStopped() {
    KnowledgeGraph.over(
            DB.session(),
            DB.settings(keyspace).with("schema.layout", "sharded").with("schema.shards", "64"))
        .insertAll("c", TRIPLES);
    migrator.start(LayoutKind.SHARDED, 2);
    AtomicLong read = new AtomicLong();
    LongConsumer crash =
        rows -> {
          if (read.addAndGet(rows) == 150) {
            throw new CancellationException();
          }
        };
    assertThatThrownBy(() -> migrator.backfill(new BackfillOptions(null, 0, false, 1), crash))
        .isInstanceOf(CancellationException.class);
    BackfillResult rest = migrator.backfill(ALL, QUIET);
    assertThat(rest.resumed()).isTrue();
    assertThat(rest.triples()).isBetween(50L, 149L);
    assertBothHold(TRIPLES.toArray(Triple[]::new));
  }

  @Test
  void anOlderLayoutMustBeCopiedBeforeTheKeyspaceMovesOn() {
    String older =
        DB.keyspaceWith("CREATE TABLE $.zoo (s text, p text, o text, PRIMARY KEY (s, p, o))");
    assertThatThrownBy(() -> DB.store(older).migrator().start(LayoutKind.SHARDED, 2))
        .hasMessageContainingAll("a table per collection", "migrate backfill");
    assertThat(DB.tables(older)).containsExactly("zoo");
  }

  @Test
  void aBackfillThatOutlivesItsMigrationVouchesForNothing() {
    String legacy = DB.legacyKeyspace();
    DB.put(legacy, "triples", "c", TRIPLES);
    Migrator steps = DB.store(legacy).migrator();
    AtomicLong read = new AtomicLong();
    LongConsumer thereAndBack =
        rows -> {
          if (read.addAndGet(rows) == 101) {
            steps.start(LayoutKind.SHARDED, 2);
            steps.abandon();
          }
        };
    assertThatThrownBy(() -> steps.backfill(new BackfillOptions(null, 100, false, 1), thereAndBack))
        .isInstanceOf(GraphException.class);
    steps.start(LayoutKind.FOUR_TABLE, 0);
    assertThat(steps.status().backfill()).isEqualTo("not run");
    assertThat(steps.backfill(ALL, QUIET).triples()).isEqualTo(200);
    DB.assertHolds(legacy, Database.FIVE, "c", TRIPLES);
  }

  @Test
  void aFinishThatIsOvertakenSaysSo() {
    assertThatThrownBy(
            () ->
                finishAround(
                    () -> {
                      migrator.rollback();
                      migrator.abandon();
                    }))
        .hasMessageContaining("has meanwhile changed");
    assertThat(DB.tables(keyspace)).containsAll(FOUR);
  }

  @Test
  void aLateDeletionThatIsInterruptedAcrossAFinishKeepsWhatItSpares() {
    CqlSession crashing =
        DB.watched(
            statement -> {
              if (Database.cqlOf(statement).matches(".*INSERT INTO \\S*sharded.*")) {
                throw new CancellationException();
              }
            });
    finishAround(
        () ->
            assertThatThrownBy(
                    () -> Database.store(crashing, keyspace).remover().delete("c", 50, rows -> {}))
                .isInstanceOf(CancellationException.class));
    store.remover().delete("c", 50, rows -> {});
    assertThat(DB.graph(keyspace).getAll("c")).containsExactly(ONE);
  }

  /**
   * Moves one triple to shards, and does something between the last verification and the finish.
   */
  private void finishAround(Runnable interruption) {
    write(new Change.Insert("c", ONE), 100);
    migrator.start(LayoutKind.SHARDED, 3);
    migrator.backfill(ALL, QUIET);
    migrator.verifyAndCutover(QUIET);
    AtomicBoolean done = new AtomicBoolean();
    CqlSession session =
        DB.watched(
            statement -> {
              if (statement instanceof BoundStatement bound
                  && Database.cqlOf(bound).contains("SET value")
                  && bound.getString("name").endsWith("drop_pending")
                  && !done.getAndSet(true)) {
                interruption.run();
              }
            });
    Database.store(session, keyspace).migrator().finish(QUIET);
  }

  private void write(Change.OfTriple change, long stamp) {
    ChangeSet changes = new ChangeSet();
    changes.add(change, stamp);
    store.writer().write(changes);
  }

  private void assertBothHold(Triple... triples) {
    Verification found = store.verify(null, Repair.NONE, "", QUIET);
    assertThat(found.examples()).isEmpty();
    assertThat(Answers.rowsWithoutSources(found))
        .hasSizeGreaterThan(5)
        .containsOnly((long) triples.length);
    assertThat(store.reader().stream("c", TriplePattern.ANY)).containsExactlyInAnyOrder(triples);
  }

  private String served() {
    return DB.graph(keyspace).findPage("c", TriplePattern.ANY, 1, null).table();
  }

  private String format() {
    return DB.run(
            "SELECT value FROM "
                + keyspace
                + ".triplesink_state WHERE scope = 'keyspace' AND name = 'format'")
        .one()
        .getString(0);
  }
}
