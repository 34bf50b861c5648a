package io.triplesink.graph;

import static io.triplesink.graph.Shared.DB;
import static org.assertj.core.api.Assertions.assertThat;

import io.triplesink.graph.admin.BackfillOptions;
import io.triplesink.graph.buckets.BucketLayout;
import io.triplesink.graph.change.BulkWriter;
import io.triplesink.graph.change.Change;
import io.triplesink.graph.internal.claim.Patterns;
import io.triplesink.graph.internal.engine.Layout;
import io.triplesink.graph.internal.graph.Store;
import io.triplesink.graph.internal.schema.Layouts;
import io.triplesink.graph.model.CollectionInfo;
import io.triplesink.graph.model.Difference;
import io.triplesink.graph.model.Repair;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.testing.Database;
import io.triplesink.graph.testing.Triples;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongConsumer;
import org.junit.jupiter.api.Test;

/**
 * The writer, reader, deleter, verifier and backfill work on a layout that they have never heard
 * of.
 */
class LayoutIT {
  private static final Layouts LAYOUTS =
      new Layouts(
          List.of(
              Layouts.DEFAULT::named,
              name ->
                  Optional.<Layout>of(new BucketLayout())
                      .filter(any -> name.equals("buckets") || name.equals("facts"))));
  private static final List<Triple> TRIPLES = Triples.numbered(0, 100);
  private static final LongConsumer QUIET = rows -> {};

  @Test
  void aLayoutOfItsOwnIsWrittenReadVerifiedAndDeleted() {
    String keyspace = DB.keyspaceWith(new BucketLayout().tables().get(0).create("$.facts"));
    Store store = Database.store(DB.session(), keyspace, LAYOUTS);
    try (BulkWriter out = store.bulkWriter()) {
      TRIPLES.forEach(triple -> out.add(List.of(new Change.Insert("c", triple))));
      out.add(List.of(new Change.Insert("other", TRIPLES.get(0))));
      out.add(List.of(new Change.Removal("c", TRIPLES.get(0))));
      out.flush();
    }
    assertThat(DB.tables(keyspace))
        .contains("facts", "mentions")
        .doesNotContainAnyElementsOf(Database.FIVE);
    assertAnswers(store, TRIPLES.subList(1, 100));

    DB.run("TRUNCATE " + keyspace + ".mentions");
    assertThat(store.verify("c", Repair.NONE, "", QUIET).differences())
        .isEqualTo(Map.of(Difference.Kind.MISSING, 99L));
    assertThat(store.verify(null, Repair.SAFE, "", QUIET).repaired()).isEqualTo(100);
    assertAnswers(store, TRIPLES.subList(1, 100));

    store.deleteNow("c", QUIET);
    assertAnswers(store, List.of());
    assertThat(store.verify(null, Repair.NONE, "", QUIET).rows())
        .isEqualTo(Map.of("facts", 1L, "mentions", 1L));
    assertThat(store.reader().collections()).containsExactly(new CollectionInfo("other", false));
  }

  @Test
  void theLegacyTableMigratesToIt() {
    String keyspace = DB.legacyKeyspace();
    DB.put(keyspace, "triples", "c", TRIPLES);
    Store store = Database.store(DB.session(), keyspace, LAYOUTS);
    store.migrator().start(new BucketLayout());
    store.migrator().backfill(new BackfillOptions(null, 0, false, 1), QUIET);
    store.migrator().verifyAndCutover(QUIET);
    store.migrator().finish(QUIET);
    assertThat(DB.tables(keyspace)).doesNotContainAnyElementsOf(Database.FIVE);
    assertAnswers(store, TRIPLES);
  }

  private static void assertAnswers(Store store, List<Triple> held) {
    Patterns.of(TRIPLES.get(41)).forEach(pattern -> Answers.check(store, "c", pattern, held, 4));
  }
}
