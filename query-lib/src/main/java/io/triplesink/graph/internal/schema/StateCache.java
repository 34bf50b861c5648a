package io.triplesink.graph.internal.schema;

import io.triplesink.graph.failure.Futures;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Follows a keyspace's state as other programs change it. */
final class StateCache {
  private record Look(CompletableFuture<KeyspaceState> state, long begun) {
    boolean isYoungerThan(Duration age) {
      return System.nanoTime() - begun < age.toNanos() && !state.isCompletedExceptionally();
    }
  }

  private final StateReader reader;
  private final Duration maxAge;
  private final Duration refreshAge;
  private volatile @Nullable Look latest;
  private volatile @Nullable Look previous;

  StateCache(StateReader reader, Duration maxAge) {
    this.reader = reader;
    this.maxAge = maxAge;
    this.refreshAge = maxAge.dividedBy(4);
  }

  CompletableFuture<KeyspaceState> recent() {
    Look look = latest;
    if (look == null || !look.isYoungerThan(refreshAge)) {
      look = lookAgain(look);
    }
    Look before = previous;
    return before != null && !look.state().isDone() && before.isYoungerThan(maxAge)
        ? before.state()
        : look.state();
  }

  KeyspaceState current() {
    return Futures.await(look().state());
  }

  private synchronized Look lookAgain(@Nullable Look stale) {
    Look look = latest;
    return look == null || look.equals(stale) ? look() : look;
  }

  private synchronized Look look() {
    long begun = System.nanoTime();
    Look look = new Look(reader.read(), begun);
    previous = latest;
    latest = look;
    return look;
  }
}
