package io.triplesink.graph.contract;

import static io.triplesink.graph.Shared.DB;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.datastax.oss.driver.api.core.CqlSession;
import io.triplesink.graph.Answers;
import io.triplesink.graph.change.Change;
import io.triplesink.graph.internal.claim.ChangeSet;
import io.triplesink.graph.internal.claim.SourceName;
import io.triplesink.graph.internal.claim.StoredClaim;
import io.triplesink.graph.internal.engine.SourcedLayout;
import io.triplesink.graph.model.Claim;
import io.triplesink.graph.model.Repair;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.TriplePattern;
import io.triplesink.graph.testing.Database;
import io.triplesink.graph.testing.Triples;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** Stops a claim or a retraction before each of its requests, and does something else there. */
@ParameterizedClass
@MethodSource("io.triplesink.graph.contract.Subject#withSources")
class RetractionIT extends Contract {
  private static final List<Triple> OLD = Triples.numbered(0, 4);
  private static final List<Triple> NEW = Triples.numbered(2, 6);

  @Test
  void aRemovalOfEveryClaimAtAnyStepOfAnOlderClaimLeavesNothing() {
    steps.atEach(
        (store, c) -> store.writer().write(claims(c, OLD, 5)),
        c -> plain.writer().write(erasures(c, OLD, 10)),
        c -> assertHolds(c, List.of()));
  }

  @Test
  void aRemovalOfEveryClaimThatCrashesAtAnyStepCanBeRunAgain() {
    steps.atEach(
        (store, c) -> {
          plain.writer().write(claims(c, OLD, 5));
          store.writer().write(erasures(c, OLD, 10));
        },
        Steps::crash,
        c -> {
          plain.writer().write(erasures(c, OLD, 10));
          assertHolds(c, List.of());
        });
  }

  @Test
  void aRetractionAtAnyStepOfAnOlderClaimLeavesNothing() {
    steps.atEach(
        (store, c) -> store.writer().write(claims(c, OLD, 5)),
        c -> plain.writer().retract(Map.of(new SourceName(c, "doc"), 10L)),
        c -> assertHolds(c, List.of()));
  }

  @Test
  void claimsAtAnyStepOfARetractionSurviveOnlyIfNewer() {
    steps.atEach(
        (store, c) -> {
          plain.writer().write(claims(c, OLD.subList(1, 3), 4));
          store.writer().retract(Map.of(new SourceName(c, "doc"), 10L));
        },
        c -> {
          plain.writer().write(claims(c, OLD, 10));
          plain.writer().write(claims(c, NEW, 11));
        },
        c -> assertHolds(c, NEW));
  }

  @Test
  void aClaimThatCrashesAtAnyStepLeavesNoRowThatARetractionMisses() {
    steps.atEach(
        (store, c) -> store.writer().write(claims(c, OLD, 5)),
        Steps::crash,
        c -> {
          plain.writer().retract(Map.of(new SourceName(c, "doc"), 10L));
          assertHolds(c, List.of());
        });
  }

  @Test
  void aRetractionThatCrashesAtAnyStepIsWholeOrAbsentAfterARepair() {
    steps.atEach(
        (store, c) -> {
          plain.writer().write(claims(c, OLD, 5));
          store.writer().retract(Map.of(new SourceName(c, "doc"), 10L));
        },
        Steps::crash,
        c -> {
          boolean begun =
              !plain.verify(c, Repair.NONE, "", rows -> {}).unfinishedDeletions().isEmpty();
          assertThat(plain.verify(c, Repair.SAFE, "", rows -> {}).isClean()).isTrue();
          assertHolds(c, begun ? List.of() : OLD);
        });
  }

  @Test
  void aReaderAtAnyStepOfAReplacementSeesWhatBothVersionsAssert() {
    steps.atEach(
        (store, c) -> {
          plain.writer().write(claims(c, OLD, 5));
          ChangeSet replacement = claims(c, NEW, 10);
          replacement.add(new Change.Retraction(c, "doc", true), 10);
          store.writer().write(replacement);
        },
        c -> assertThat(plain.reader().stream(c, TriplePattern.ANY)).containsAll(OLD.subList(2, 4)),
        c -> assertHolds(c, NEW));
  }

  /** Each shard takes a request of its own, and that of s1, which lacks the marker, goes first. */
  @Test
  @Tag("slow")
  void aLargeSourcesWriteThatCrashesAtAnyStepHidesNoOlderClaimFromItsRetraction() {
    List<Triple> all =
        IntStream.range(0, 40).mapToObj(i -> new Triple("s" + i, "p", "o".repeat(700))).toList();
    steps.atEach(
        (store, c) -> {
          plain.writer().write(claims(c, all, 4));
          plain.writer().write(claims(c, all, 5));
          store.writer().write(claims(c, all.subList(1, all.size()), 15));
        },
        Steps::crash,
        c -> {
          plain.writer().retract(Map.of(new SourceName(c, "doc"), 10L));
          plain.writer().retract(Map.of(new SourceName(c, "doc"), 20L));
          assertThat(plain.reader().stream(c, TriplePattern.ANY).map(Triple::s)).isEmpty();
        });
  }

  @Test
  void repairErasesWhatAWriteListedAfterItsRetractionAndBeforeItCrashed() {
    String c = Database.newName();
    SourcedLayout first = (SourcedLayout) subject.layouts().get(0);
    String listing = first.range(new SourceName(c, "doc")).table().name();
    AtomicBoolean listed = new AtomicBoolean();
    CqlSession session =
        DB.watched(
            statement -> {
              String cql = Database.cqlOf(statement);
              if (cql.matches(".*(INSERT INTO|UPDATE) \\S+" + listing + ".*")
                  && !listed.getAndSet(true)) {
                plain.writer().retract(Map.of(new SourceName(c, "doc"), 10L));
              } else if (listed.get() && cql.startsWith("SELECT")) {
                Steps.crash(c);
              }
            });
    assertThatThrownBy(() -> Database.store(session, keyspace).writer().write(claims(c, OLD, 5)))
        .isInstanceOf(CancellationException.class);
    assertThat(listed).isTrue();
    plain.verify(c, Repair.SAFE, "", rows -> {});
    assertThat(plain.verify(c, Repair.NONE, "", rows -> {}).rows().values()).containsOnly(0L);
  }

  private static ChangeSet claims(String collection, List<Triple> triples, long stamp) {
    ChangeSet changes = new ChangeSet();
    triples.forEach(triple -> changes.insert(new StoredClaim(collection, triple, "doc"), stamp));
    return changes;
  }

  private static ChangeSet erasures(String collection, List<Triple> triples, long stamp) {
    ChangeSet changes = new ChangeSet();
    triples.forEach(triple -> changes.add(new Change.Removal(collection, triple), stamp));
    return changes;
  }

  private void assertHolds(String collection, List<Triple> triples) {
    DB.assertHolds(keyspace, tables(), collection, triples);
    Answers.checkSources(
        plain.sources(collection),
        triples.stream().map(triple -> new Claim(triple, "doc")).collect(toSet()),
        List.of(TriplePattern.ANY));
  }
}
