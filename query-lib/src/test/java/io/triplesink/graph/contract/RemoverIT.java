package io.triplesink.graph.contract;

import static io.triplesink.graph.Shared.DB;

import io.triplesink.graph.change.Erasure;
import io.triplesink.graph.internal.graph.Store;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.TriplePattern;
import io.triplesink.graph.testing.Triples;
import java.util.List;
import java.util.Optional;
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

  private static void remove(Store store, String collection) {
    store.erase(new Erasure(collection, Optional.empty(), PHONES), triples -> {});
  }
}
