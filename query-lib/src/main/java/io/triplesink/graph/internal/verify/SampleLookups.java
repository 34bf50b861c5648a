package io.triplesink.graph.internal.verify;

import io.triplesink.graph.failure.Failures;
import io.triplesink.graph.failure.Futures;
import io.triplesink.graph.internal.claim.Patterns;
import io.triplesink.graph.internal.claim.StoredClaim;
import io.triplesink.graph.internal.engine.Layout;
import io.triplesink.graph.internal.schema.Migration;
import io.triplesink.graph.internal.schema.Schema;
import io.triplesink.graph.model.GraphException;
import io.triplesink.graph.model.Lookup;
import io.triplesink.graph.model.Room;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.TriplePattern;
import io.triplesink.graph.text.Printable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tries all eight lookups on both sides, since the legacy table's indexes can be stale too. */
final class SampleLookups {
  private static final Logger LOG = LoggerFactory.getLogger(SampleLookups.class);
  private static final int SAMPLES = 8;
  private static final int LIMIT = 200;
  private static final long BYTES = 8 << 20;

  private record Question(String collection, TriplePattern pattern) {
    String about(Triple triple) {
      return "the %s lookup in %s finds %s on one side only"
          .formatted(pattern.lookup(), Printable.quoted(collection), Printable.quoted(triple));
    }
  }

  private final Schema schema;
  private final Migration migration;
  private final List<StoredClaim> samples = new ArrayList<>();
  private final Set<Lookup> tooSlow = EnumSet.noneOf(Lookup.class);
  private long offered;

  SampleLookups(Schema schema, Migration migration) {
    this.migration = migration;
    this.schema = schema;
  }

  /** What a lookup finds, unless it times out, as a secondary index does in a large collection. */
  private static Optional<List<Triple>> inTime(CompletableFuture<List<Triple>> lookup) {
    try {
      return Optional.of(Futures.await(lookup));
    } catch (GraphException e) {
      if (Failures.isTimeout(e)) {
        return Optional.empty();
      }
      throw e;
    }
  }

  /** Keeps an even sample of the claims offered. */
  void offer(StoredClaim claim) {
    long slot = ThreadLocalRandom.current().nextLong(++offered);
    if (samples.size() < SAMPLES) {
      samples.add(claim);
    } else if (slot < SAMPLES) {
      samples.set((int) slot, claim);
    }
  }

  /** Describes some of the lookups that go on giving different answers, if any do. */
  List<String> differing() {
    Set<Question> asked = new HashSet<>();
    for (StoredClaim sample : samples) {
      // Samples often share a predicate, and a legacy index takes longest over the commonest.
      List<String> found =
          differing(
              Patterns.of(sample.triple()).stream()
                  .map(each -> new Question(sample.collection(), each))
                  .filter(asked::add)
                  .toList());
      if (!found.isEmpty()) {
        return found;
      }
    }
    return List.of();
  }

  private List<String> differing(List<Question> questions) {
    Map<Question, Set<Triple>> disputed = new LinkedHashMap<>();
    try {
      questions.forEach(each -> disputed(each).ifPresent(triples -> disputed.put(each, triples)));
      for (Duration pause : schema.waits().rechecks()) {
        disputed.values().removeIf(Set::isEmpty);
        Futures.sleep(disputed.isEmpty() ? Duration.ZERO : pause);
        disputed.forEach((question, triples) -> disputed(question).ifPresent(triples::retainAll));
      }
    } catch (GraphException e) {
      // A difference is a verdict, whatever else failed, and only an answer can clear one.
      if (disputed.values().stream().allMatch(Set::isEmpty)) {
        throw e;
      }
      LOG.warn("A lookup failed after others had differed: {}", e.getMessage());
    }
    return disputed.entrySet().stream()
        .flatMap(e -> e.getValue().stream().limit(1).map(e.getKey()::about))
        .toList();
  }

  /**
   * The triples that one side gives and the other, giving all that it has, does not, if both
   * answer.
   */
  private Optional<Set<Triple>> disputed(Question question) {
    Lookup kind = question.pattern().lookup();
    Room oldRoom = new Room(BYTES);
    List<Triple> old =
        tooSlow.contains(kind)
            ? null
            : inTime(ask(migration.from(), question, oldRoom)).orElse(null);
    if (old == null) {
      // A legacy table too slow to answer is the reason to migrate, so it must not block that.
      if (tooSlow.add(kind)) {
        LOG.warn(
            "The legacy table's lookup by {} timed out, so its samples are left out. Every triple has been compared.",
            kind);
      }
      return Optional.empty();
    }
    Room newRoom = new Room(BYTES);
    List<Triple> fresh = Futures.await(ask(migration.to(), question, newRoom));
    Set<Triple> disputed = new HashSet<>();
    Stream.concat(absent(old, fresh, newRoom), absent(fresh, old, oldRoom)).forEach(disputed::add);
    // A layout may rightly find a triple by other cells than those that it reads as.
    for (Layout side : migration.layouts()) {
      disputed.removeIf(each -> !side.readsAsGiven(new StoredClaim(question.collection(), each)));
    }
    return Optional.of(disputed);
  }

  private CompletableFuture<List<Triple>> ask(Layout side, Question question, Room room) {
    return schema.engine(side).first(question.collection(), question.pattern(), LIMIT, room);
  }

  private static Stream<Triple> absent(List<Triple> given, List<Triple> other, Room itsRoom) {
    return other.size() < LIMIT && !itsRoom.isSpent()
        ? given.stream().filter(triple -> !other.contains(triple))
        : Stream.empty();
  }
}
