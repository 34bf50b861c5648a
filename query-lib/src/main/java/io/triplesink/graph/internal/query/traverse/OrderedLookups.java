package io.triplesink.graph.internal.query.traverse;

import io.triplesink.graph.failure.Futures;
import io.triplesink.graph.model.Room;
import io.triplesink.graph.model.TriplePattern;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.BiFunction;
import java.util.function.Predicate;

/** Runs lookups concurrently, and hands over their answers in the order they were asked for. */
public final class OrderedLookups {
  private static final int IN_FLIGHT = 32;
  private static final long BYTES = 16 << 20;

  private OrderedLookups() {}

  /**
   * Goes on for as long as the taker returns true. The lookups that are ahead share one room. One
   * that ends with that spent may be cut short, so it is made again in its turn, with a room of its
   * own. So timing alters no answer.
   */
  public static <T> void run(
      List<TriplePattern> patterns,
      BiFunction<TriplePattern, Room, CompletableFuture<T>> lookup,
      Predicate<T> taker) {
    Queue<Future<Optional<T>>> answers = new ArrayDeque<>();
    Room shared = new Room(BYTES);
    for (int next = 0; next < patterns.size(); next++) {
      while (next + answers.size() < patterns.size() && answers.size() < IN_FLIGHT) {
        Room room = shared.isSpent() ? new Room(BYTES) : shared;
        answers.add(
            lookup
                .apply(patterns.get(next + answers.size()), room)
                .thenApply(answer -> Optional.of(answer).filter(whole -> !room.isSpent())));
        shared = room;
      }
      TriplePattern pattern = patterns.get(next);
      T answer =
          Futures.await(answers.remove())
              .orElseGet(() -> Futures.await(lookup.apply(pattern, new Room(BYTES))));
      if (!taker.test(answer)) {
        return;
      }
    }
  }
}
