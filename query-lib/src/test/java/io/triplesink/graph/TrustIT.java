package io.triplesink.graph;

import static io.triplesink.graph.Shared.DB;
import static io.triplesink.graph.testing.Database.FIVE;
import static io.triplesink.graph.testing.Database.FOUR;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.datastax.oss.driver.api.core.DriverTimeoutException;
import io.triplesink.graph.admin.Migrator.BackfillOptions;
import io.triplesink.graph.change.Change;
import io.triplesink.graph.internal.claim.ChangeSet;
import io.triplesink.graph.internal.claim.WallClock;
import io.triplesink.graph.model.GraphException;
import io.triplesink.graph.model.Repair;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.Verification;
import io.triplesink.graph.testing.Database;
import io.triplesink.graph.testing.Triples;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One side of a migration is trusted, or fallen back on, only where it is known to be whole. */
class TrustIT {
  private static final List<Triple> TRIPLES = Triples.numbered(0, 20);
  private static final List<Triple> LONE = List.of(Triples.of("the only copy"));

  private final String keyspace = DB.legacyKeyspace();

  @BeforeEach
  void write() {
    DB.put(keyspace, "triples", "a", TRIPLES);
    DB.put(keyspace, "triples", "b", TRIPLES);
  }

  @Test
  void theManifestIsTrustedOnlyForCollectionsThatWereBackfilled() {
    backfill("a");
    DB.put(keyspace, "triples_o", "a", LONE);

    assertRefused(Repair.TRUST_MANIFEST, "\"b\"", "20 triples", "migrate backfill");
    DB.assertHolds(keyspace, List.of("triples"), "b", TRIPLES);
    assertThat(DB.triples(keyspace, "triples_o", "a")).containsAll(LONE);

    assertThat(verify("a", Repair.TRUST_MANIFEST).repaired()).isEqualTo(1);
    DB.assertHolds(keyspace, FIVE, "a", TRIPLES);

    backfill(null);
    DB.put(keyspace, "triples", "born later", LONE);
    assertRefused(Repair.TRUST_MANIFEST, "\"born later\"");
  }

  @Test
  void anInterruptedBackfillIsNoGroundForTrust() {
    AtomicLong read = new AtomicLong();
    LongConsumer crash =
        rows -> {
          if (read.addAndGet(rows) == 35) {
            throw new CancellationException();
          }
        };
    assertThatThrownBy(
            () ->
                DB.store(keyspace)
                    .migrator()
                    .backfill(new BackfillOptions(null, 8, false, 1), crash))
        .isInstanceOf(CancellationException.class);

    assertRefused(Repair.TRUST_MANIFEST, "migrate backfill");
    DB.assertHolds(keyspace, List.of("triples"), "a", TRIPLES);
    DB.assertHolds(keyspace, List.of("triples"), "b", TRIPLES);
  }

  @Test
  void afterAnInferredCutoverNeitherSideIsTrustedEvenOnceRolledBack() {
    Stream.of("s", "p", "o")
        .forEach(index -> DB.run("DROP INDEX " + keyspace + ".triples_" + index));
    DB.graph(keyspace).createSchema();
    DB.run("TRUNCATE " + keyspace + ".triplesink_state");
    FOUR.forEach(table -> DB.put(keyspace, table, "c", LONE));

    assertRefused(Repair.TRUST_MANIFEST, "migrate backfill");
    assertRefused(Repair.TRUST_LEGACY, "\"c\"", "verify --repair");
    DB.store(keyspace).migrator().rollback();
    assertRefused(Repair.TRUST_LEGACY, "\"c\"");

    DB.assertHolds(keyspace, FOUR, "c", LONE);
    DB.assertHolds(keyspace, List.of("triples"), "a", TRIPLES);
  }

  @Test
  void trustingTheLegacyTableCarriesOverWhatAnotherProgramDidThere() {
    backfill(null);
    DB.deleteRow(keyspace, "triples", "a", TRIPLES.get(0));
    DB.put(keyspace, "triples", "c", LONE);

    assertThat(verify(null, Repair.TRUST_LEGACY).repaired()).isEqualTo(2);

    DB.assertHolds(keyspace, FIVE, "a", TRIPLES.subList(1, 20));
    DB.assertHolds(keyspace, FIVE, "c", LONE);
  }

  @ParameterizedTest
  @CsvSource({"four_table, TRUST_LEGACY", "legacy, TRUST_MANIFEST"})
  void aWriterThatLeavesOutASideEndsTheTrustInIt(String mode, Repair trust) {
    backfill(null);
    DB.store(keyspace).migrator().verifyAndCutover(rows -> {});
    DB.graph(keyspace, "write.mode", mode).insertAll("a", LONE);

    assertRefused(trust, "\"a\"", "1 triple");
  }

  @Test
  void aLegacyTableThatAWriterHasLeftBehindIsNoFallback() {
    backfill(null);
    DB.store(keyspace).migrator().verifyAndCutover(rows -> {});
    assertThat(withFailingIndex().getS("a", "s1")).hasSize(8);

    DB.graph(keyspace, "write.mode", "four_table").insert("a", "s1", "is", "new");
    assertThatThrownBy(() -> withFailingIndex().getS("a", "s1")).hasMessageContaining("no answer");

    verify(null, Repair.SAFE);
    DB.store(keyspace).migrator().cutover(rows -> {});
    assertThat(withFailingIndex().getS("a", "s1")).hasSize(9);
  }

  @Test
  void aLegacyTableThatAVerificationFoundToDifferIsNoFallback() {
    backfill(null);
    DB.store(keyspace).migrator().verifyAndCutover(rows -> {});
    FOUR.forEach(table -> DB.put(keyspace, table, "a", LONE));

    assertThat(verify("a", Repair.NONE).isClean()).isFalse();

    assertThatThrownBy(() -> withFailingIndex().getS("a", "the")).hasMessageContaining("no answer");
  }

  @Test
  void whatTrustWouldRemoveIsCountedWithoutAChange() {
    backfill(null);
    DB.put(keyspace, "triples", "a", LONE);
    DB.put(keyspace, "triples_p", "b", LONE);
    DB.deleteRow(keyspace, "triples_s", "b", TRIPLES.get(0));
    assertThat(DB.store(keyspace).lossesOf(null, Repair.TRUST_MANIFEST, "", rows -> {}))
        .isEqualTo(2);
    assertThat(DB.store(keyspace).lossesOf(null, Repair.TRUST_LEGACY, "", rows -> {})).isEqualTo(1);
    assertThat(verify(null, Repair.NONE).examples()).hasSize(3);
  }

  @Test
  void aDeletionOrRemovalThatIsOlderThanWhatWasCopiedLeavesTheManifestWhole() {
    backfill(null);
    long anHourAgo = WallClock.stamp() - TimeUnit.HOURS.toMicros(1);
    DB.store(keyspace).remover().delete("a", anHourAgo, rows -> {});
    ChangeSet late = new ChangeSet();
    late.add(new Change.Removal("b", TRIPLES.get(0)), anHourAgo);
    DB.store(keyspace).writer().write(late);

    assertThat(verify(null, Repair.TRUST_MANIFEST).repaired()).isZero();
    DB.assertHolds(keyspace, FIVE, "a", TRIPLES);
    DB.assertHolds(keyspace, FIVE, "b", TRIPLES);
  }

  private KnowledgeGraph withFailingIndex() {
    return KnowledgeGraph.over(
        DB.watched(
            statement -> {
              if (Database.cqlOf(statement).contains("triples_s")) {
                throw new DriverTimeoutException("no answer");
              }
            }),
        DB.settings(keyspace));
  }

  private void assertRefused(Repair trust, String... words) {
    assertThatThrownBy(() -> verify(null, trust))
        .isInstanceOf(GraphException.class)
        .hasMessageContainingAll(words);
  }

  private void backfill(String collection) {
    DB.store(keyspace).migrator().backfill(new BackfillOptions(collection, 0, false, 1), n -> {});
  }

  private Verification verify(String collection, Repair repair) {
    return DB.store(keyspace).verify(collection, repair, "", rows -> {});
  }
}
