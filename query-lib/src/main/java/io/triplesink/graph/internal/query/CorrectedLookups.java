package io.triplesink.graph.internal.query;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import io.triplesink.graph.failure.Futures;
import io.triplesink.graph.internal.claim.Patterns;
import io.triplesink.graph.internal.toolkit.cql.Chunks;
import io.triplesink.graph.internal.toolkit.rows.Select;
import io.triplesink.graph.internal.view.Corrections;
import io.triplesink.graph.model.Room;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.TriplePattern;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Lookups that follow a collection's corrections, and hold their whole answer. */
record CorrectedLookups(Reader stored, String collection, Corrections known) {
  private static final int FURTHER = 4;

  /** Up to {@code limit} matches, or fewer once some room is spent. */
  CompletableFuture<List<Triple>> first(TriplePattern pattern, int limit, Room room) {
    IntFunction<CompletableFuture<List<List<Triple>>>> read = most -> spelled(pattern, most, room);
    return read.apply(limit).thenCompose(parts -> filled(parts, limit, limit, read, room));
  }

  /** The triples of a subject with several names do not lie together by predicate. */
  CompletableFuture<Optional<List<Triple>>> pastPredicate(
      String subject, @Nullable String predicate, int limit, Room room) {
    if (known.spellings(new TriplePattern(subject, null, null)).size() > 1) {
      return completedFuture(Optional.empty());
    }
    IntFunction<CompletableFuture<List<List<Triple>>>> read =
        most ->
            stored
                .pastPredicate(collection, subject, predicate, most, room)
                .thenApply(found -> found.stream().toList());
    return read.apply(limit)
        .thenCompose(
            parts ->
                parts.isEmpty()
                    ? completedFuture(Optional.empty())
                    : filled(parts, limit, limit, read, room).thenApply(Optional::of));
  }

  /** A subject is left out if any of its names is. */
  CompletableFuture<Map<String, List<Triple>>> ofSubjects(
      Collection<String> subjects, @Nullable String p, @Nullable String o, Room room) {
    if (known.spellings(new TriplePattern(null, p, o)).size() > 1) {
      return oneByOne(subjects, p, o, room);
    }
    Map<String, List<String>> names = new LinkedHashMap<>();
    subjects.forEach(
        subject ->
            names.put(
                subject, subjectsOf(known.spellings(new TriplePattern(subject, null, null)))));
    return stored
        .ofSubjects(collection, names.values().stream().flatMap(List::stream).toList(), p, o, room)
        .thenApply(
            few -> {
              Map<String, List<Triple>> found = new HashMap<>();
              names.forEach(
                  (subject, own) -> {
                    if (few.keySet().containsAll(own)) {
                      found.put(
                          subject,
                          shown(own.stream().map(name -> requireNonNull(few.get(name))).toList()));
                    }
                  });
              found.values().removeIf(all -> all.size() >= Select.SOME);
              return found;
            });
  }

  private CompletableFuture<Map<String, List<Triple>>> oneByOne(
      Collection<String> subjects, @Nullable String p, @Nullable String o, Room room) {
    Map<String, List<Triple>> found = new ConcurrentHashMap<>();
    return Futures.all(
            subjects.stream()
                .map(
                    subject ->
                        first(new TriplePattern(subject, p, o), Select.SOME, room)
                            .thenAccept(
                                all -> {
                                  if (all.size() < Select.SOME && !room.isSpent()) {
                                    found.put(subject, all);
                                  }
                                }))
                .toList())
        .thenApply(done -> found);
  }

  /**
   * Whether each of some stored triples is the one that stands for its fact: it shows, and no
   * earlier spelling is stored. So a fact comes once, however it is paged.
   */
  List<Boolean> stand(List<Triple> triples) {
    return Futures.await(
        Futures.all(
            triples.stream()
                .map(
                    each ->
                        !known.shows(each) || known.isUnmerged(each)
                            ? completedFuture(known.shows(each))
                            : spelled(Patterns.exactly(each), 1, Room.endless())
                                .thenApply(
                                    parts ->
                                        parts.stream()
                                            .flatMap(List::stream)
                                            .allMatch(
                                                other ->
                                                    known.firstSpelled().compare(each, other)
                                                        <= 0)))
                .toList()));
  }

  /**
   * The stored matches of each spelling of a pattern: all, or at least {@code most} if there is
   * room.
   */
  CompletableFuture<List<List<Triple>>> spelled(TriplePattern pattern, int most, Room room) {
    List<TriplePattern> spellings = known.spellings(pattern);
    if (spellings.size() == 1) {
      return stored.first(collection, pattern, most, room).thenApply(List::of);
    }
    int subjects = known.spellings(new TriplePattern(pattern.s(), null, null)).size();
    return Futures.all(
            Chunks.of(spellings, subjects).stream()
                .map(alike -> together(alike, most, room))
                .toList())
        .thenApply(all -> all.stream().flatMap(List::stream).toList());
  }

  /** Patterns that differ only in their subjects share a request. */
  private CompletableFuture<List<List<Triple>>> together(
      List<TriplePattern> alike, int most, Room room) {
    TriplePattern any = alike.get(0);
    CompletableFuture<Map<String, List<Triple>>> few =
        alike.size() == 1
            ? completedFuture(new HashMap<>())
            : stored.ofSubjects(collection, subjectsOf(alike), any.p(), any.o(), room);
    return few.thenCompose(
        found ->
            Futures.all(
                alike.stream()
                    .map(
                        each ->
                            Optional.ofNullable(found.get(each.s()))
                                .map(CompletableFuture::completedFuture)
                                .orElseGet(() -> stored.first(collection, each, most, room)))
                    .toList()));
  }

  /** Reads again, and further, while corrections leave too few of what was read. */
  private CompletableFuture<List<Triple>> filled(
      List<List<Triple>> parts,
      int limit,
      int asked,
      IntFunction<CompletableFuture<List<List<Triple>>>> read,
      Room room) {
    List<Triple> shown = shown(parts);
    if (shown.size() >= limit
        || room.isSpent()
        || parts.stream().allMatch(part -> part.size() < asked)) {
      return completedFuture(shown.size() > limit ? shown.subList(0, limit) : shown);
    }
    int more = (int) Math.min(Integer.MAX_VALUE, (long) FURTHER * asked);
    return read.apply(more).thenCompose(again -> filled(again, limit, more, read, room));
  }

  /** The facts among the stored matches of all of a pattern's spellings. */
  List<Triple> shown(List<List<Triple>> parts) {
    return parts.size() == 1 && known.leaves(parts.get(0))
        ? parts.get(0)
        : parts.stream()
            .flatMap(List::stream)
            .filter(known::shows)
            .map(known::read)
            .distinct()
            .toList();
  }

  private static List<String> subjectsOf(List<TriplePattern> patterns) {
    return patterns.stream().map(each -> requireNonNull(each.s())).toList();
  }
}
