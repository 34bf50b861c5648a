package io.triplesink.graph.internal.toolkit;

import static java.util.Objects.requireNonNullElse;

import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** Runs requests with equal keys one after another, without holding a thread while they wait. */
final class KeyedQueue {
  private static final CompletableFuture<?> NONE = CompletableFuture.completedFuture(null);

  private final Map<Object, CompletableFuture<?>> last = new ConcurrentHashMap<>();

  /**
   * A failure also fails those that wait behind it, which would each sit through the same outage.
   */
  <T> CompletableFuture<T> run(Object key, Supplier<CompletableFuture<T>> request) {
    CompletableFuture<CompletableFuture<?>> before = new CompletableFuture<>();
    CompletableFuture<T> reply =
        before.thenCompose(earlier -> earlier.thenCompose(done -> request.get()));
    before.complete(requireNonNullElse(last.put(key, reply), NONE));
    return reply.whenComplete((done, failure) -> last.remove(key, reply));
  }
}
