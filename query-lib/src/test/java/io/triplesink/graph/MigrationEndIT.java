package io.triplesink.graph;

import static io.triplesink.graph.Shared.DB;
import static io.triplesink.graph.testing.Database.FOUR;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.datastax.oss.driver.api.core.CqlSession;
import io.triplesink.graph.admin.Migrator;
import io.triplesink.graph.admin.Migrator.BackfillOptions;
import io.triplesink.graph.internal.graph.Store;
import io.triplesink.graph.model.Repair;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.settings.LayoutKind;
import io.triplesink.graph.testing.Database;
import io.triplesink.graph.testing.Triples;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.LongConsumer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What {@code finish} and {@code abandon} drop, and what they leave, beside other programs. */
@Tag("slow")
class MigrationEndIT {
  private static final Triple ONE = Triples.of("a b c");
  private static final Triple TWO = Triples.of("d e f");
  private static final LongConsumer QUIET = rows -> {};

  private final String keyspace = Database.newName();
  private final Store store = DB.store(keyspace);
  private final Migrator migrator = store.migrator();

  @Test
  void aDropThatIsOvertakenSparesTheTablesOfTheNextMigration() {
    DB.graph(keyspace).insertAll("c", List.of(ONE));
    migrator.start(LayoutKind.SHARDED, 3);
    AtomicBoolean abandoned = new AtomicBoolean();
    CqlSession paused =
        DB.watched(
            statement -> {
              String cql = Database.cqlOf(statement);
              if (cql.startsWith("UPDATE")) {
                abandoned.set(true);
              } else if (cql.contains("triplesink_fences") && abandoned.getAndSet(false)) {
                migrator.abandon();
                cutOver(LayoutKind.SHARDED);
                migrator.finish(QUIET);
              }
            });

    assertThatThrownBy(() -> Database.store(paused, keyspace).migrator().abandon())
        .hasMessageContaining("has meanwhile changed");
    DB.assertHolds(keyspace, Database.SHARDED, "c", List.of(ONE));
  }

  @Test
  void whatAnotherProgramWroteToTheNewLayoutAloneIsNotAbandoned() {
    DB.graph(keyspace).insertAll("c", List.of(ONE));
    cutOver(LayoutKind.TRUSTGRAPH2);
    Database.QUADS.forEach(table -> DB.put(keyspace, table, "c", List.of(TWO)));
    migrator.rollback();

    assertThatThrownBy(migrator::abandon).hasMessageContainingAll("only in", "verify --repair");
    store.verify(null, Repair.SAFE, "", QUIET);
    migrator.abandon();
    DB.assertHolds(keyspace, FOUR, "c", List.of(ONE, TWO));
  }

  @Test
  void aLegacyTableThatWasNeverInUseStaysSoOnTheFourTables() {
    DB.graph(DB.create(keyspace, Database.QUADS)).insertAll("c", List.of(ONE));
    DB.run(
        "CREATE TABLE %s.triples (collection text, s text, p text, o text, PRIMARY KEY (collection, s, p, o))"
            .formatted(keyspace));
    DB.put(keyspace, "triples", "c", List.of(TWO));
    cutOver(LayoutKind.FOUR_TABLE);
    migrator.finish(QUIET);

    assertThat(migrator.status().next()).isNull();
    store.verify(null, Repair.SAFE, "", QUIET);
    DB.assertHolds(keyspace, FOUR, "c", List.of(ONE));
  }

  @Test
  void aMigrationWhoseOldTablesWereDroppedByHandCanBeFinished() {
    DB.graph(DB.create(keyspace, Database.SHARDED)).insertAll("c", List.of(ONE));
    cutOver(LayoutKind.FOUR_TABLE);
    DB.run("DROP TABLE " + keyspace + ".sharded_3_s");
    assertThat(migrator.status().next()).isEqualTo("migrate finish");

    migrator.finish(QUIET);
    assertThat(migrator.status().next()).isNull();
    assertThat(DB.tables(keyspace)).doesNotContainAnyElementsOf(Database.SHARDED);
    DB.assertHolds(keyspace, FOUR, "c", List.of(ONE));
  }

  @Test
  void aKeyspaceThatIsCutOverIsToldToFinishBeforeItMovesOn() {
    String legacy = DB.legacyKeyspace();
    DB.put(legacy, "triples", "c", List.of(ONE));
    Migrator steps = DB.store(legacy).migrator();
    steps.backfill(new BackfillOptions(null, 0, false, 1), QUIET);
    steps.verifyAndCutover(QUIET);

    assertThatThrownBy(() -> steps.start(LayoutKind.SHARDED, 3))
        .hasMessageContainingAll("has not ended its move", "migrate status");
    assertThat(steps.status().next()).isEqualTo("migrate finish");
  }

  private void cutOver(LayoutKind kind) {
    migrator.start(kind, 3);
    migrator.backfill(new BackfillOptions(null, 0, false, 1), QUIET);
    migrator.verifyAndCutover(QUIET);
  }
}
