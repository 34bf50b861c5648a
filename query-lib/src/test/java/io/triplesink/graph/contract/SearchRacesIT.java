package io.triplesink.graph.contract;

import static io.triplesink.graph.Shared.DB;
import static org.assertj.core.api.Assertions.assertThat;

import com.datastax.oss.driver.api.core.CqlSession;
import io.triplesink.graph.WordRows;
import io.triplesink.graph.change.Change;
import io.triplesink.graph.change.Erasure;
import io.triplesink.graph.internal.claim.ChangeSet;
import io.triplesink.graph.internal.claim.SourceName;
import io.triplesink.graph.internal.graph.Store;
import io.triplesink.graph.internal.toolkit.fence.Retractions;
import io.triplesink.graph.model.Repair;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.TriplePattern;
import io.triplesink.graph.testing.Database;
import io.triplesink.graph.testing.Triples;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Stops a change before each of its requests in turn, and makes another there. The index must end
 * with the cells of the triples that stand, and no others.
 */
@ParameterizedClass
@MethodSource("io.triplesink.graph.contract.Subject#sourcedEngines")
class SearchRacesIT extends Contract {
  private static final Triple CLAMS = Triples.of("otter eats clams");
  private static final Triple SHARKS = Triples.of("otter fears sharks");

  @BeforeParameterizedClassInvocation(injectArguments = false)
  void index() {
    plain.index(null, rows -> {});
  }

  @Test
  void removalAtAnyStepOfAnOlderInsertLeavesNoWords() {
    atEachStep(
        c -> {},
        (store, c) -> apply(store, new Change.Insert(c, CLAMS), 5),
        c -> apply(plain, new Change.Removal(c, CLAMS), 10),
        Set.of());
  }

  @Test
  void olderInsertAtAnyStepOfARemovalKeepsTheNameThatTheyShare() {
    atEachStep(
        c -> apply(plain, new Change.Insert(c, CLAMS), 1),
        (store, c) -> apply(store, new Change.Removal(c, CLAMS), 10),
        c -> apply(plain, new Change.Insert(c, SHARKS), 5),
        Set.of("otter", "fears", "sharks"));
  }

  @Test
  void deletionAtAnyStepOfAnOlderInsertLeavesNoWords() {
    atEachStep(
        c -> {},
        (store, c) -> apply(store, new Change.Insert(c, CLAMS), 5),
        c -> plain.remover().delete(c, 10, rows -> {}),
        Set.of());
  }

  @Test
  void deletionAtAnyStepOfANewerInsertSparesItsWords() {
    atEachStep(
        c -> apply(plain, new Change.Insert(c, CLAMS), 1),
        (store, c) -> apply(store, new Change.Insert(c, SHARKS), 11),
        c -> plain.remover().delete(c, 10, rows -> {}),
        Set.of("otter", "fears", "sharks"));
  }

  @Test
  void retractionAtAnyStepOfAnOlderClaimLeavesNoWords() {
    atEachStep(
        c -> {},
        (store, c) -> apply(store, new Change.Insert(c, CLAMS, "doc"), 5),
        c -> plain.writer().retract(Map.of(new SourceName(c, "doc"), 10L)),
        Set.of());
  }

  @Test
  void retractionThatBeginsAtAnyStepOfARepeatedClaimLeavesNoWords() {
    atEachStep(
        c -> apply(plain, new Change.Insert(c, CLAMS, "doc"), 1),
        (store, c) -> {
          apply(store, new Change.Insert(c, CLAMS, "doc"), 5);
          plain.writer().retract(Map.of(new SourceName(c, "doc"), 10L));
        },
        this::beginRetraction,
        Set.of());
  }

  @Test
  void interruptedRetractionIsAProblemUntilARepairFinishesIt() {
    apply(plain, new Change.Insert("halfway", CLAMS, "doc"), 1);
    beginRetraction("halfway");

    assertThat(plain.health().problems())
        .singleElement()
        .asString()
        .contains("retraction", "\"halfway\"", "verify --repair");
    plain.verify("halfway", Repair.SAFE, "", rows -> {});
    assertThat(plain.health().problems()).isEmpty();
    assertThat(new WordRows(keyspace).texts("halfway")).isEmpty();
  }

  private void beginRetraction(String collection) {
    new Retractions(plain.keyspace())
        .raising(Map.of(new SourceName(collection, "doc"), 10L))
        .forEach(raising -> DB.session().execute(raising.statements().get().get(0)));
  }

  @Test
  void changesAtAnyStepOfIndexingAreKept() {
    atEachStep(
        c -> apply(plain, new Change.Insert(c, CLAMS), 1),
        (store, c) -> store.index(c, rows -> {}),
        c -> {
          apply(plain, new Change.Removal(c, CLAMS), 2);
          apply(plain, new Change.Insert(c, SHARKS), 3);
        },
        Set.of("otter", "fears", "sharks"));
  }

  @Test
  void retractionThatCrashedAtAnyStepTakesItsWordsWhenRunAgain() {
    crashAtEachStep(
        c -> apply(plain, new Change.Insert(c, CLAMS, "doc"), 1),
        (store, c) -> store.writer().retract(Map.of(new SourceName(c, "doc"), 10L)),
        Set.of());
  }

  @Test
  void erasureThatCrashedAtAnyStepTakesItsWordsWhenRunAgain() {
    TriplePattern otter = new TriplePattern("otter", null, null);
    crashAtEachStep(
        c -> apply(plain, new Change.Insert(c, CLAMS), 1),
        (store, c) -> store.erase(List.of(new Erasure(c, Optional.empty(), otter)), rows -> {}),
        Set.of());
  }

  @Test
  void insertThatCrashedAtAnyStepBringsItsWordsWhenRunAgain() {
    crashAtEachStep(
        c -> {},
        (store, c) -> apply(store, new Change.Insert(c, CLAMS), 1),
        Set.of("otter", "eats", "clams"));
  }

  private void crashAtEachStep(
      Consumer<String> before, BiConsumer<Store, String> action, Set<String> expected) {
    atEachStep(
        before,
        (store, c) -> {
          try {
            action.accept(store, c);
          } catch (CancellationException crash) {
            action.accept(plain, c);
          }
        },
        Steps::crash,
        expected);
  }

  private void atEachStep(
      Consumer<String> before,
      BiConsumer<Store, String> action,
      Consumer<String> interruption,
      Set<String> expected) {
    Thread test = Thread.currentThread();
    for (int step = 0; ; step++) {
      String collection = Database.newName();
      AtomicInteger left = new AtomicInteger(step);
      CqlSession session =
          DB.watched(
              statement -> {
                // The driver's threads must not be held, and 61 like batches are one step.
                if (Thread.currentThread().equals(test)
                    && !Database.cqlOf(statement)
                        .matches(".*(system_|triplesink_state|shard = \\?;).*")
                    && left.getAndDecrement() == 0) {
                  interruption.accept(collection);
                }
              });
      before.accept(collection);
      action.accept(Database.store(session, keyspace), collection);
      if (left.get() >= 0) {
        assertThat(step).isGreaterThan(4);
        return;
      }
      assertThat(new WordRows(keyspace).texts(collection)).as("step %d", step).isEqualTo(expected);
    }
  }

  private static void apply(Store store, Change.Edit change, long stamp) {
    ChangeSet changes = new ChangeSet();
    changes.add(change, stamp);
    store.writer().write(changes);
  }
}
