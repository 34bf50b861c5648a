package io.triplesink.graph.contract;

import static io.triplesink.graph.Shared.DB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.triplesink.graph.change.BulkWriter;
import io.triplesink.graph.change.Change;
import io.triplesink.graph.change.Erasure;
import io.triplesink.graph.internal.claim.ChangeSet;
import io.triplesink.graph.internal.claim.WallClock;
import io.triplesink.graph.model.CollectionInfo;
import io.triplesink.graph.model.Sources;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.TriplePattern;
import io.triplesink.graph.testing.Database;
import io.triplesink.graph.testing.Triples;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** A call that returns has had its effect, though a producer's clock has stamped changes ahead. */
@ParameterizedClass
@MethodSource("io.triplesink.graph.contract.Subject#engines")
class ClockAheadIT extends Contract {
  private static final Triple ONE = Triples.of("a b c");
  private static final Triple TWO = Triples.of("d e f");

  private final long ahead = WallClock.stamp() + TimeUnit.MINUTES.toMicros(30);

  private String collection;

  @BeforeEach
  void name() {
    collection = Database.newName();
  }

  @Test
  void aDeletionTakesWhatIsStampedAheadAndSparesWhatComesLater() {
    write(new Change.Insert(collection, ONE), ahead);

    plain.deleteNow(collection, rows -> {});

    assertHolds();
    assertThat(plain.reader().collections())
        .extracting(CollectionInfo::name)
        .doesNotContain(collection);
    write(new Change.Insert(collection, ONE), ahead);
    write(new Change.Insert(collection, TWO), WallClock.stamp());
    assertHolds(TWO);
    plain.sources(collection).insertAll("", List.of(ONE));
    assertHolds(ONE, TWO);
  }

  @Test
  void anErasureGoesAheadOfTheClockOnlyForItsOwnMatches() {
    List<Erasure> ofA =
        List.of(new Erasure(collection, Optional.empty(), new TriplePattern("a", null, null)));
    write(new Change.Insert(collection, ONE), WallClock.stamp());
    write(new Change.Insert(collection, TWO), ahead);
    plain.erase(ofA, rows -> {});
    assertHolds(TWO);
    write(new Change.Insert(collection, ONE), WallClock.stamp());
    assertHolds(ONE, TWO);

    write(new Change.Insert(collection, ONE), ahead);
    plain.erase(ofA, rows -> {});
    write(new Change.Insert(collection, ONE), ahead);
    assertHolds(TWO);
  }

  @Test
  void aRetractionGoesAheadOfTheClockOnlyForItsOwnClaims() {
    Sources sources = plain.sources(collection);
    assumeTrue(sources.areKept());
    write(new Change.Insert(collection, ONE, "doc"), WallClock.stamp());
    write(new Change.Insert(collection, TWO, "other"), ahead);
    sources.retract("doc");
    assertThat(sources.find("doc", TriplePattern.ANY)).isEmpty();
    write(new Change.Insert(collection, ONE, "doc"), WallClock.stamp());
    assertThat(sources.find("doc", TriplePattern.ANY)).containsExactly(ONE);

    sources.retract("other");
    write(new Change.Insert(collection, TWO, "other"), ahead);
    assertThat(sources.find("other", TriplePattern.ANY)).isEmpty();
  }

  @Test
  void insertsAreStoredAfterADeletionThatIsStampedAhead() {
    plain.remover().delete(collection, ahead, rows -> {});

    plain.sources(collection).insertAll("", List.of(ONE));
    plain.writer().insert(new Change.Insert(collection, TWO));

    assertHolds(ONE, TWO);
    plain.deleteNow(collection, rows -> {});
    assertHolds();
  }

  @Test
  void aRemovalTakesATripleThatIsStampedAhead() {
    write(new Change.Insert(collection, ONE), ahead);
    plain.sources(collection).remove("", ONE);
    assertHolds();
  }

  @Test
  void anInsertIsStoredAfterARemovalThatIsStampedAhead() {
    write(new Change.Removal(collection, ONE), ahead);
    plain.writer().insert(new Change.Insert(collection, ONE));
    assertHolds(ONE);
  }

  @Test
  void bulkChangesKeepTheirOrderAheadOfTheClock() {
    plain.remover().delete(collection, ahead, rows -> {});
    Map<String, String> small = Map.of("batch.size", "1");
    try (BulkWriter out =
        Database.store(DB.session(), keyspace, Database.LAYOUTS, small).bulkWriter()) {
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
    plain.writer().write(changes);
  }

  private void assertHolds(Triple... triples) {
    DB.assertHolds(keyspace, tables(), collection, List.of(triples));
  }
}
