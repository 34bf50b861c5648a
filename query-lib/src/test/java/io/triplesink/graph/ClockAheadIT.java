package io.triplesink.graph;

import static io.triplesink.graph.Shared.DB;
import static io.triplesink.graph.testing.Database.FOUR;
import static org.assertj.core.api.Assertions.assertThat;

import io.triplesink.graph.change.BulkWriter;
import io.triplesink.graph.change.Change;
import io.triplesink.graph.internal.claim.ChangeSet;
import io.triplesink.graph.internal.claim.WallClock;
import io.triplesink.graph.internal.graph.Cluster;
import io.triplesink.graph.internal.graph.Store;
import io.triplesink.graph.model.CollectionInfo;
import io.triplesink.graph.model.GraphListener;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.settings.Settings;
import io.triplesink.graph.testing.Database;
import io.triplesink.graph.testing.Triples;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** A call that returns has had its effect, though a producer's clock has stamped changes ahead. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ClockAheadIT {
  private static final Triple ONE = Triples.of("a b c");
  private static final Triple TWO = Triples.of("d e f");

  private final String keyspace = Database.newName();
  private final KnowledgeGraph graph = DB.graph(keyspace);
  private final Store store = DB.store(keyspace);
  private final long ahead = WallClock.stamp() + TimeUnit.MINUTES.toMicros(30);

  private String collection;

  List<String> tables() {
    return FOUR;
  }

  @BeforeEach
  void create() {
    DB.create(keyspace, tables());
    collection = Database.newName();
  }

  @Test
  void aDeletionTakesWhatIsStampedAheadAndSparesWhatComesLater() {
    write(new Change.Insert(collection, ONE), ahead);

    graph.deleteCollection(collection);

    assertHolds();
    assertThat(graph.collections()).extracting(CollectionInfo::name).doesNotContain(collection);
    write(new Change.Insert(collection, ONE), ahead);
    write(new Change.Insert(collection, TWO), WallClock.stamp());
    assertHolds(TWO);
    graph.insertAll(collection, List.of(ONE));
    assertHolds(ONE, TWO);
  }

  @Test
  void insertsAreStoredAfterADeletionThatIsStampedAhead() {
    store.remover().delete(collection, ahead, rows -> {});

    graph.insertAll(collection, List.of(ONE));
    graph.insert(collection, "d", "e", "f");

    assertHolds(ONE, TWO);
    graph.deleteCollection(collection);
    assertHolds();
  }

  @Test
  void aRemovalTakesATripleThatIsStampedAhead() {
    write(new Change.Insert(collection, ONE), ahead);
    graph.remove(collection, "a", "b", "c");
    assertHolds();
  }

  @Test
  void anInsertIsStoredAfterARemovalThatIsStampedAhead() {
    write(new Change.Removal(collection, ONE), ahead);
    graph.insert(collection, "a", "b", "c");
    assertHolds(ONE);
  }

  @Test
  void bulkChangesKeepTheirOrderAheadOfTheClock() {
    store.remover().delete(collection, ahead, rows -> {});
    Settings small = new Settings(Map.of("batch.size", "1"));
    try (BulkWriter out =
        Cluster.over(DB.session(), small, new GraphListener() {}).store(keyspace).bulkWriter()) {
      for (int i = 0; i < 10; i++) {
        out.add(List.of(new Change.Removal(collection, ONE)));
        out.add(List.of(new Change.Insert(collection, ONE)));
      }
      out.add(List.of(new Change.Insert(collection, TWO)));
      out.add(List.of(new Change.Removal(collection, TWO)));
      out.flush();
    }
    assertHolds(ONE);
  }

  private void write(Change.OfTriple change, long stamp) {
    ChangeSet changes = new ChangeSet();
    changes.add(change, stamp);
    store.writer().write(changes);
  }

  private void assertHolds(Triple... triples) {
    DB.assertHolds(keyspace, tables(), collection, List.of(triples));
  }
}
