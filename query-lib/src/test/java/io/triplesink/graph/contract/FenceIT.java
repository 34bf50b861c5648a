package io.triplesink.graph.contract;

import static io.triplesink.graph.Shared.DB;
import static org.assertj.core.api.Assertions.assertThat;

import io.triplesink.graph.internal.claim.ChangeSet;
import io.triplesink.graph.internal.claim.StoredClaim;
import io.triplesink.graph.internal.engine.TableEngine;
import io.triplesink.graph.internal.graph.Store;
import io.triplesink.graph.model.CollectionInfo;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.TriplePattern;
import io.triplesink.graph.testing.Triples;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Stops a write or a deletion before each of its requests in turn, and does something else there.
 */
@ParameterizedClass
@MethodSource("io.triplesink.graph.contract.Subject#all")
class FenceIT extends Contract {
  private static final List<Triple> OLD = Triples.numbered(0, 20);
  private static final List<Triple> NEW = Triples.numbered(100, 120);

  @Test
  void aDeletionAtAnyStepOfAnOlderWriteLeavesNothing() {
    steps.atEach(
        (store, c) -> store.writer().write(inserts(c, OLD, 5)),
        c -> delete(plain, c, 10),
        c -> assertHolds(c, List.of()));
  }

  @Test
  void aDeletionAtAnyStepOfAnOlderAtomicInsertLeavesNothing() {
    steps.atEach(
        (store, c) ->
            TableEngine.insertAtomically(
                store.schema().engines(plain.schema().current().stage().inUse()),
                new StoredClaim(c, OLD.get(0)),
                5),
        c -> delete(plain, c, 10),
        c -> assertHolds(c, List.of()));
  }

  @Test
  void writesAtAnyStepOfADeletionSurviveOnlyIfNewer() {
    steps.atEach(
        (store, c) -> {
          plain.writer().write(inserts(c, Triples.numbered(50, 60), 4));
          delete(store, c, 10);
        },
        c -> {
          plain.writer().write(inserts(c, OLD, 10));
          plain.writer().write(inserts(c, NEW, 11));
        },
        c -> assertHolds(c, NEW));
  }

  @Test
  void aWriteThatCrashesAtAnyStepLeavesNoRowThatADeletionMisses() {
    steps.atEach(
        (store, c) -> store.writer().write(inserts(c, OLD, 5)),
        Steps::crash,
        c -> assertDeletable(c));
  }

  @Test
  void aRemovalThatCrashesAtAnyStepLeavesNoRowThatADeletionMisses() {
    steps.atEach(
        (store, c) -> {
          plain.writer().write(inserts(c, OLD, 5));
          ChangeSet removals = new ChangeSet();
          OLD.forEach(triple -> removals.remove(new StoredClaim(c, triple), 6));
          store.writer().write(removals);
        },
        Steps::crash,
        c -> assertDeletable(c));
  }

  @Test
  void aDeletionThatCrashesAtAnyStepIsMarkedAndCanBeFinished() {
    steps.atEach(
        (store, c) -> {
          plain.writer().write(inserts(c, OLD, 5));
          delete(store, c, 10);
        },
        Steps::crash,
        c -> {
          if (plain.reader().collections().contains(new CollectionInfo(c, false))) {
            assertHolds(c, OLD);
          }
          assertDeletable(c);
          assertThat(plain.reader().collections())
              .extracting(CollectionInfo::name)
              .doesNotContain(c);
        });
  }

  @Test
  void aLaterDeletionAtAnyStepOfAnEarlierOneIsNotUndone() {
    steps.atEach(
        (store, c) -> delete(store, c, 10),
        c -> delete(plain, c, 20),
        c -> {
          DB.store(keyspace).writer().write(inserts(c, OLD, 15));
          assertHolds(c, List.of());
        });
  }

  private void assertDeletable(String collection) {
    plain.deleteNow(collection, rows -> {});
    assertHolds(collection, List.of());
  }

  private static void delete(Store store, String collection, long stamp) {
    store.remover().delete(collection, stamp, rows -> {});
  }

  private static ChangeSet inserts(String collection, List<Triple> triples, long stamp) {
    ChangeSet changes = new ChangeSet();
    triples.forEach(triple -> changes.insert(new StoredClaim(collection, triple), stamp));
    return changes;
  }

  private void assertHolds(String collection, List<Triple> triples) {
    DB.assertHolds(keyspace, tables(), collection, triples);
    assertThat(plain.reader().stream(collection, new TriplePattern("s12", null, null)))
        .containsExactlyInAnyOrderElementsOf(
            triples.stream().filter(triple -> triple.s().equals("s12")).toList());
  }
}
