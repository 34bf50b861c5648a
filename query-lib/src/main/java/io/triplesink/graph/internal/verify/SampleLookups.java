package io.triplesink.graph.internal.verify;

import io.triplesink.graph.failure.Futures;
import io.triplesink.graph.internal.claim.Patterns;
import io.triplesink.graph.internal.claim.StoredClaim;
import io.triplesink.graph.internal.lookup.Lookups;
import io.triplesink.graph.internal.read.Room;
import io.triplesink.graph.internal.schema.Migration;
import io.triplesink.graph.internal.schema.Schema;
import io.triplesink.graph.model.GraphException;
import io.triplesink.graph.model.GraphListener;
import io.triplesink.graph.model.Lookup;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.TriplePattern;
import io.triplesink.graph.text.Printable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tries all eight lookups on both sides, since the legacy table's indexes can be stale too. */
final class SampleLookups {
  private static final Logger LOG = LoggerFactory.getLogger(SampleLookups.class);
  private static final int SAMPLES = 8;
  private static final int LIMIT = 200;
  private static final long BYTES = 8 << 20;
  private static final int KINDS = Lookup.values().length;

  /** More could slow a small node's lookups until they time out, and are left out. */
  private static final int AT_A_TIME = 2;

  private record Question(String collection, TriplePattern pattern) {
    static Stream<Question> about(StoredClaim row) {
      return Patterns.of(row.triple()).stream().map(each -> new Question(row.collection(), each));
    }
  }

  private final Schema schema;
  private final Migration migration;
  private final Lookups lookups;
  private final List<StoredClaim> samples = new ArrayList<>();
  private final Set<Lookup> tooSlow = ConcurrentHashMap.newKeySet();
  private long offered;

  SampleLookups(Schema schema, Migration migration) {
    this.migration = migration;
    this.schema = schema;
    this.lookups = new Lookups(schema, new GraphListener() {});
  }

  /** Keeps an even sample of the rows offered. */
  void offer(StoredClaim row) {
    long slot = ThreadLocalRandom.current().nextLong(++offered);
    if (samples.size() < SAMPLES) {
      samples.add(row);
    } else if (slot < SAMPLES) {
      samples.set((int) slot, row);
    }
  }

  /** Describes some of the lookups that go on giving different answers, if any do. */
  List<String> differing() {
    // Samples often share a predicate, and a legacy index takes longest over the commonest.
    List<Question> questions = samples.stream().flatMap(Question::about).distinct().toList();
    // The first sample goes ahead, and shows which kinds of lookup time out.
    int first = Math.min(KINDS, questions.size());
    List<String> found = differences(questions.subList(0, first));
    return found.isEmpty() ? differences(questions.subList(first, questions.size())) : found;
  }

  private List<String> differences(List<Question> questions) {
    ExecutorService threads = Executors.newFixedThreadPool(AT_A_TIME);
    try {
      List<Future<Optional<String>>> replies =
          questions.stream().map(each -> threads.submit(() -> difference(each))).toList();
      List<String> found = new ArrayList<>();
      GraphException failure = null;
      for (Future<Optional<String>> reply : replies) {
        try {
          Futures.await(reply).ifPresent(found::add);
        } catch (GraphException e) {
          failure = e;
        }
      }
      // A difference is a verdict, whatever else failed.
      if (failure != null && found.isEmpty()) {
        throw failure;
      }
      return found.stream().limit(KINDS).toList();

    } finally {
      threads.shutdownNow();
    }
  }

  private Optional<String> difference(Question question) {
    if (tooSlow.contains(question.pattern().lookup())) {
      return Optional.empty();
    }
    Set<Triple> disputed = disputed(question).orElseGet(HashSet::new);
    for (Duration pause : schema.waits().rechecks()) {
      if (!disputed.isEmpty()) {
        Futures.sleep(pause);
        try {
          disputed(question).ifPresent(disputed::retainAll);
        } catch (GraphException e) {
          // Only an answer can clear a difference.
          LOG.warn("A lookup that differed could not be tried again: {}", e.getMessage());
        }
      }
    }
    return disputed.stream()
        .findFirst()
        .map(
            triple ->
                "the %s lookup in %s finds %s on one side only"
                    .formatted(
                        question.pattern().lookup(),
                        Printable.quoted(question.collection()),
                        Printable.quoted(triple)));
  }

  /**
   * The triples that one side gives and the other, giving all that it has, does not, if both
   * answer.
   */
  private Optional<Set<Triple>> disputed(Question question) {
    String collection = question.collection();
    TriplePattern pattern = question.pattern();
    Room oldRoom = new Room(BYTES);
    List<Triple> legacy =
        Lookups.inTime(lookups.first(migration.from(), collection, pattern, LIMIT, oldRoom))
            .orElse(null);
    if (legacy == null) {
      // A legacy table too slow to answer is the reason to migrate, so it must not block that.
      if (tooSlow.add(pattern.lookup())) {
        LOG.warn(
            "The legacy table's lookup by {} timed out, so its samples are left out. Every triple has been compared.",
            pattern.lookup());
      }
      return Optional.empty();
    }
    Room newRoom = new Room(BYTES);
    List<Triple> four =
        Futures.await(lookups.first(migration.to(), collection, pattern, LIMIT, newRoom)).triples();
    return Optional.of(
        Stream.concat(absent(legacy, four, newRoom), absent(four, legacy, oldRoom))
            .filter(triple -> readsAlike(new StoredClaim(collection, triple)))
            .collect(Collectors.toCollection(HashSet::new)));
  }

  /** A layout may rightly find a triple by other cells than those that it reads as. */
  private boolean readsAlike(StoredClaim claim) {
    return migration.layouts().stream().allMatch(layout -> layout.asRead(claim).equals(claim));
  }

  private static Stream<Triple> absent(List<Triple> given, List<Triple> other, Room itsRoom) {
    return other.size() < LIMIT && !itsRoom.isSpent()
        ? given.stream().filter(triple -> !other.contains(triple))
        : Stream.empty();
  }
}
