package io.triplesink.graph;

import static io.triplesink.graph.Shared.DB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.datastax.oss.driver.api.core.cql.BoundStatement;
import com.datastax.oss.driver.api.core.cql.Statement;
import io.triplesink.graph.admin.Migrator.BackfillOptions;
import io.triplesink.graph.change.Change;
import io.triplesink.graph.contract.Steps;
import io.triplesink.graph.internal.claim.ChangeSet;
import io.triplesink.graph.internal.claim.SourceName;
import io.triplesink.graph.internal.claim.WallClock;
import io.triplesink.graph.internal.graph.Store;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.TriplePattern;
import io.triplesink.graph.settings.LayoutKind;
import io.triplesink.graph.testing.Database;
import io.triplesink.graph.testing.Triples;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.LongConsumer;
import java.util.function.Predicate;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Claims and retractions that are under way as a migration begins or ends. */
@Tag("slow")
class SourcesMigrationIT {
  private static final Triple OLD = Triples.of("a b c");
  private static final Triple NEW = Triples.of("d e f");
  private static final LongConsumer QUIET = rows -> {};
  private static final BackfillOptions ALL = new BackfillOptions(null, 0, false, 2);
  private static final Runnable CRASH = () -> Steps.crash("");

  private final String keyspace = Database.newName();
  private final Store store = DB.store(keyspace);

  @Test
  void aClaimThatAMoveToFourTablesOvertakesFailsAndCanBeRetracted() {
    DB.create(keyspace, Database.SHARDED);
    Store overtaken =
        once(sends("INSERT INTO"), () -> store.migrator().start(LayoutKind.FOUR_TABLE, 0));

    assertThatThrownBy(() -> claim(overtaken, NEW, WallClock.stamp()))
        .hasMessageContainingAll("has the source \"a\"", "restart the task");
    assertThatThrownBy(() -> store.migrator().backfill(ALL, QUIET))
        .hasMessageContaining("Retract that source");
    store.sources("c").insertAll("", List.of(NEW));
    store.sources("c").retract("a");
    store.migrator().backfill(ALL, QUIET);
    store.migrator().verifyAndCutover(QUIET);
    store.migrator().finish(QUIET);

    DB.assertHolds(keyspace, Database.FOUR, "c", List.of(NEW));
  }

  @Test
  void aLateRetractionThatIsInterruptedAcrossAFinishKeepsWhatItSpares() {
    cutOver();
    Store crashing = once(sends("INSERT INTO \\S*sharded"), CRASH);
    Runnable retraction =
        () -> assertCrashes(() -> crashing.writer().retract(Map.of(new SourceName("c", "a"), 50L)));

    once(SourcesMigrationIT::endsDualWrites, retraction).migrator().finish(QUIET);
    store.writer().retract(Map.of(new SourceName("c", "a"), 50L));

    assertThat(store.reader().stream("c", TriplePattern.ANY)).containsExactly(NEW);
    assertThat(store.sources("c").find("a", TriplePattern.ANY)).containsExactly(NEW);
  }

  @Test
  void twoLateRetractionsThatAreBothInterruptedLeaveNoCopy() {
    cutOver();

    assertCrashes(
        () ->
            once(sends("INSERT INTO \\S*sharded"), CRASH)
                .writer()
                .retract(Map.of(new SourceName("c", "a"), 50L)));
    assertCrashes(
        () ->
            once(sends("DELETE FROM \\S*sharded"), CRASH)
                .writer()
                .retract(Map.of(new SourceName("c", "a"), 200L)));
    store.writer().retract(Map.of(new SourceName("c", "a"), 200L));
    store.writer().retract(Map.of(new SourceName("c", "a"), 50L));

    assertThat(store.reader().stream("c", TriplePattern.ANY)).isEmpty();
  }

  @Test
  void aRetractionOutlastsTheOldLayout() {
    stopBeforeTheDrop();

    once(sends("DELETE FROM \\S*sharded"), () -> store.migrator().finish(QUIET))
        .writer()
        .retract(Map.of(new SourceName("c", "a"), 50L));

    assertThat(DB.tables(keyspace)).doesNotContain("quads_by_collection");
    assertThat(store.reader().stream("c", TriplePattern.ANY)).containsExactly(NEW);
    assertThat(store.sources("c").find("a", TriplePattern.ANY)).containsExactly(NEW);
  }

  @Test
  void theOldLayoutBringsBackNothingThatWasRetractedSinceItsLastWrite() {
    stopBeforeTheDrop();
    Store later = DB.store(keyspace);

    later.writer().retract(Map.of(new SourceName("c", "a"), (long) WallClock.stamp() + 60_000_000));
    later.writer().retract(Map.of(new SourceName("c", "a"), 50L));

    assertThat(later.reader().stream("c", TriplePattern.ANY)).isEmpty();
  }

  /** From tables that keep no stamps, so that the copies have a low one. */
  private void cutOver() {
    DB.create(keyspace, Database.QUADS);
    claim(store, OLD, 10);
    claim(store, NEW, 100);
    store.migrator().start(LayoutKind.SHARDED, 3);
    store.migrator().backfill(ALL, QUIET);
    store.migrator().verifyAndCutover(QUIET);
  }

  private void stopBeforeTheDrop() {
    cutOver();
    assertCrashes(() -> once(sends("DROP TABLE"), CRASH).migrator().finish(QUIET));
  }

  /** A store that does something before the first of some statements. */
  private Store once(Predicate<Statement<?>> when, Runnable action) {
    AtomicBoolean done = new AtomicBoolean();
    return Database.store(
        DB.watched(
            statement -> {
              if (when.test(statement) && !done.getAndSet(true)) {
                action.run();
              }
            }),
        keyspace);
  }

  private static Predicate<Statement<?>> sends(String words) {
    return statement -> Database.cqlOf(statement).matches(".*" + words + ".*");
  }

  private static boolean endsDualWrites(Statement<?> statement) {
    return statement instanceof BoundStatement bound
        && Database.cqlOf(bound).contains("SET value")
        && bound.getString("name").endsWith("drop_pending");
  }

  private static void assertCrashes(Runnable action) {
    assertThatThrownBy(action::run).isInstanceOf(CancellationException.class);
  }

  private static void claim(Store through, Triple triple, long stamp) {
    ChangeSet changes = new ChangeSet();
    changes.add(new Change.Insert("c", triple, "a"), stamp);
    through.writer().write(changes);
  }
}
