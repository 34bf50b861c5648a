package io.triplesink.graph.internal.query.traverse;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import io.triplesink.graph.internal.query.Reader;
import io.triplesink.graph.model.NeighbourhoodFilter;
import io.triplesink.graph.model.Room;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.TriplePattern;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * Reads an entity that has more triples than room, so that each of its predicates gets a share.
 *
 * @param fetched one more than the room
 */
record Hub(
    Reader reader,
    String collection,
    TriplePattern entity,
    int fetched,
    Shares shares,
    Room bytes) {
  /** An object's triples lie in order of subject, so only reading them finds their predicates. */
  private static final int MOST_READ = 2000;

  /**
   * The shares of a subject or an object.
   *
   * @param start a subject's first {@code fetched} triples, if they lie together by predicate
   */
  CompletableFuture<Shares> read(NeighbourhoodFilter filter, Optional<List<Triple>> start) {
    return filter.follow().isEmpty()
        ? leap(start)
        : each(filter.follow().stream().distinct().filter(filter::allows).iterator());
  }

  private CompletableFuture<Shares> each(Iterator<String> predicates) {
    return predicates.hasNext() && !shares.isSettled()
        ? offerAll(predicates.next()).thenCompose(done -> each(predicates))
        : completedFuture(shares);
  }

  /** Where a subject's triples lie together by predicate, the rest of a large one is leapt over. */
  private CompletableFuture<Shares> leap(Optional<List<Triple>> page) {
    if (page.isEmpty()) {
      return scan();
    }
    List<Triple> found = page.get();
    if (found.size() < fetched) {
      return completedFuture(shares.offer(found));
    }
    String last = found.get(found.size() - 1).p();
    List<Triple> others = found.stream().filter(each -> !each.p().equals(last)).toList();
    shares.offer(others.isEmpty() ? found : others);
    return (others.isEmpty() ? completedFuture(shares) : offerAll(last))
        .thenCompose(done -> shares.isSettled() ? completedFuture(shares) : leapPast(last));
  }

  private CompletableFuture<Shares> leapPast(String predicate) {
    String subject = requireNonNull(entity.s());
    return reader
        .pastPredicate(collection, subject, predicate, fetched, bytes)
        .thenCompose(this::leap);
  }

  private CompletableFuture<Shares> scan() {
    int most = Math.max(MOST_READ, fetched);
    return reader
        .first(collection, entity, most, bytes)
        .thenApply(page -> shares.offer(page).cutIf(page.size() == most));
  }

  private CompletableFuture<Shares> offerAll(String predicate) {
    return reader
        .first(collection, new TriplePattern(entity.s(), predicate, entity.o()), fetched, bytes)
        .thenApply(shares::offer);
  }
}
