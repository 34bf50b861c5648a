package io.triplesink.graph.contract;

import static io.triplesink.graph.Shared.DB;
import static org.assertj.core.api.Assertions.assertThat;

import io.triplesink.graph.change.Change;
import io.triplesink.graph.change.Erasure;
import io.triplesink.graph.internal.graph.Store;
import io.triplesink.graph.model.Correction;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.TriplePattern;
import io.triplesink.graph.testing.Triples;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** Removing what a lookup finds, through a crash before each request. */
@ParameterizedClass
@MethodSource("io.triplesink.graph.contract.Subject#all")
class RemoverIT extends Contract {
  private static final TriplePattern PHONES = new TriplePattern(null, "phone", null);
  private static final Triple KEPT = Triples.of("ann knows bo");

  /** The last is over the size at which a stock server warns of a batch. */
  private static final List<Triple> ALL =
      List.of(KEPT, Triples.of("ann phone 1"), new Triple("bo", "phone", "2".repeat(3000)));

  @Test
  void aTripleThatNoBatchCanHoldIsRemovedToo() {
    plain.sources("c").insertAll("", List.of(KEPT, new Triple("a", "phone", "1".repeat(30_000))));
    remove(DB.store(keyspace), "c");
    DB.assertHolds(keyspace, tables(), "c", List.of(KEPT));
  }

  @Test
  void runAgainItLeavesNoTripleInAnyTable() {
    Store store = plain;
    steps.atEach(
        (crashing, c) -> {
          store.sources(c).insertAll("", ALL);
          if (store.sources(c).areKept()) {
            store.sources(c).insertAll("a", ALL);
          }
          remove(crashing, c);
        },
        Steps::crash,
        c -> {
          remove(store, c);
          DB.assertHolds(keyspace, tables(), c, List.of(KEPT));
        });
  }

  @Test
  void correctionsOutlastTheFactsOfAnErasureThatCrashes() {
    Triple denied = Triples.of("bo knows annie");
    Triple other = Triples.of("cy is 1");
    steps.atEach(
        (crashing, c) -> {
          plain.sources(c).insertAll("", List.of(other, denied));
          plain.sources(c).correct("", Correction.merge("annie", "ann"));
          plain.sources(c).correct("", Correction.deny(Triples.of("bo knows ann")));
          crashing.erase(ofEntities(c, "ann", "annie"), triples -> {});
        },
        Steps::crash,
        c -> {
          assertThat(
                  DB.store(keyspace).reader().corrected().stream(
                      c, new TriplePattern("bo", "knows", null)))
              .isEmpty();
          plain.erase(ofEntities(c, "ann", "annie"), triples -> {});
          assertThat(plain.reader().stream(c, TriplePattern.ANY)).containsExactly(other);
        });
  }

  @Test
  void olderDenialDoesNotBringBackAnErasedObject() {
    Triple other = Correction.deny(Triples.of("bo knows cy")).stored();
    plain.erase(ofEntities("denied", "ann"), triples -> {});

    plain
        .newWrite()
        .add(new Change.Insert("denied", Correction.deny(Triples.of("bo knows ann")).stored()), 10)
        .add(new Change.Insert("denied", other), 10)
        .send();

    assertThat(plain.reader().stream("denied", TriplePattern.ANY)).containsExactly(other);
  }

  private static List<Erasure> ofEntities(String collection, String... names) {
    return Stream.of(names)
        .flatMap(name -> Erasure.patternsOfEntity(name).stream())
        .map(pattern -> new Erasure(collection, Optional.empty(), pattern))
        .toList();
  }

  private static void remove(Store store, String collection) {
    store.erase(List.of(new Erasure(collection, Optional.empty(), PHONES)), triples -> {});
  }
}
