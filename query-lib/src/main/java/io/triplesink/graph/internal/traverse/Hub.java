package io.triplesink.graph.internal.traverse;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import io.triplesink.graph.internal.lookup.Reader;
import io.triplesink.graph.internal.read.Room;
import io.triplesink.graph.model.NeighbourhoodFilter;
import io.triplesink.graph.model.Page;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.TriplePattern;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Reads an entity that has more triples than room, so that each of its predicates gets a share. */
final class Hub {
  /** An object's triples lie in order of subject, so only reading them finds their predicates. */
  private static final int MOST_READ = 2000;

  private final Reader reader;
  private final String collection;
  private final TriplePattern entity;
  private final int fetched;
  private final Shares shares;
  private final Room bytes;

  private Hub(
      Reader reader,
      String collection,
      TriplePattern entity,
      int fetched,
      Shares shares,
      Room bytes) {
    this.bytes = bytes;
    this.reader = reader;
    this.collection = collection;
    this.entity = entity;
    this.fetched = fetched;
    this.shares = shares;
  }

  /**
   * The shares of a subject or an object.
   *
   * @param room less than the largest int
   * @param start a subject's first {@code room + 1} triples, if they lie together by predicate
   */
  static CompletableFuture<Shares> read(
      Reader reader,
      String collection,
      TriplePattern entity,
      int room,
      NeighbourhoodFilter filter,
      Optional<Page> start,
      Room bytes) {
    Hub hub = new Hub(reader, collection, entity, room + 1, new Shares(room, filter), bytes);
    if (!filter.follow().isEmpty()) {
      return hub.each(filter.follow().stream().distinct().filter(filter::allows).iterator());
    }
    return hub.leap(start);
  }

  private CompletableFuture<Shares> each(Iterator<String> predicates) {
    return predicates.hasNext() && !shares.isSettled()
        ? offerAll(predicates.next()).thenCompose(done -> each(predicates))
        : completedFuture(shares);
  }

  /** Where a subject's triples lie together by predicate, the rest of a large one is leapt over. */
  private CompletableFuture<Shares> leap(Optional<Page> page) {
    if (page.isEmpty()) {
      return scan();
    }
    List<Triple> found = page.get().triples();
    if (found.size() < fetched) {
      shares.offer(found);
      return completedFuture(shares);
    }
    String last = found.get(found.size() - 1).p();
    List<Triple> others = found.stream().filter(each -> !each.p().equals(last)).toList();
    shares.offer(others.isEmpty() ? found : others);
    return (others.isEmpty() ? completedFuture(shares) : offerAll(last))
        .thenCompose(
            done ->
                shares.isSettled()
                    ? completedFuture(shares)
                    : reader
                        .pastPredicate(collection, requireNonNull(entity.s()), last, fetched, bytes)
                        .thenCompose(this::leap));
  }

  private CompletableFuture<Shares> scan() {
    int most = Math.max(MOST_READ, fetched);
    return reader
        .first(collection, entity, most, bytes)
        .thenApply(
            page -> {
              shares.offer(page.triples());
              if (page.triples().size() == most) {
                shares.markCut();
              }
              return shares;
            });
  }

  private CompletableFuture<Shares> offerAll(String predicate) {
    return reader
        .first(collection, new TriplePattern(entity.s(), predicate, entity.o()), fetched, bytes)
        .thenApply(
            page -> {
              shares.offer(page.triples());
              return shares;
            });
  }
}
