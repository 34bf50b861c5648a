package io.triplesink.graph;

import static io.triplesink.graph.Shared.DB;

import io.triplesink.graph.change.Erasure;
import io.triplesink.graph.internal.graph.Store;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.TriplePattern;
import io.triplesink.graph.settings.LayoutKind;
import io.triplesink.graph.testing.Database;
import io.triplesink.graph.testing.Triples;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Removing what a lookup finds, through a crash before each request. */
@Tag("slow")
class RemoverIT {
  private static final TriplePattern PHONES = new TriplePattern(null, "phone", null);
  private static final Triple KEPT = Triples.of("ann knows bo");

  /** The last is over the size at which a stock server warns of a batch. */
  private static final List<Triple> ALL =
      List.of(KEPT, Triples.of("ann phone 1"), new Triple("bo", "phone", "2".repeat(3000)));

  static Stream<List<String>> layouts() {
    return Stream.of(Database.FOUR, Database.FIVE, Database.SHARDED, Database.QUADS);
  }

  @ParameterizedTest
  @MethodSource("layouts")
  void runAgainItLeavesNoTripleInAnyTable(List<String> tables) {
    crashAndRunAgain(DB.create(Database.newName(), tables), tables);
  }

  @Test
  void soItDoesInBothLayoutsOfAMigration() {
    String keyspace = DB.create(Database.newName(), Database.FOUR);
    DB.store(keyspace).migrator().start(LayoutKind.SHARDED, 3);
    crashAndRunAgain(
        keyspace, Stream.concat(Database.FOUR.stream(), Database.SHARDED.stream()).toList());
  }

  @Test
  void aTripleThatNoBatchCanHoldIsRemovedToo() {
    String keyspace = DB.create(Database.newName(), Database.FOUR);
    DB.graph(keyspace).insertAll("c", List.of(KEPT, new Triple("a", "phone", "1".repeat(60_000))));
    remove(DB.store(keyspace), "c");
    DB.assertHolds(keyspace, Database.FOUR, "c", List.of(KEPT));
  }

  private static void crashAndRunAgain(String keyspace, List<String> tables) {
    Store store = DB.store(keyspace);
    new Steps(keyspace)
        .atEach(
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
              DB.assertHolds(keyspace, tables, c, List.of(KEPT));
            });
  }

  private static void remove(Store store, String collection) {
    store.erase(new Erasure(collection, Optional.empty(), PHONES), triples -> {});
  }
}
