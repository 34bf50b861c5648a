package io.triplesink.graph.internal.toolkit.cql;

import static java.util.concurrent.CompletableFuture.completedFuture;

import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ForkJoinPool;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Limits the requests in flight, by number and by the memory that they may take on a node, and
 * queues the others in order. It never blocks, so a request may start on a thread of the driver's.
 * The driver's own throttler knows nothing of bytes, and cannot be added to a caller's session.
 */
final class Throttle {
  /**
   * A node copies a reply as it builds it, so this may come to about a third of a 2 GB heap. The
   * replies have to fit this heap too.
   */
  private static final long MOST_BYTES = Math.min(256 << 20, Runtime.getRuntime().maxMemory() / 2);

  private record Waiting(long bytes, CompletableFuture<Void> turn) {}

  private final int mostRequests;
  private final Queue<Waiting> queue = new ArrayDeque<>();
  private int requests;
  private long bytes;

  Throttle(int mostRequests) {
    this.mostRequests = mostRequests;
  }

  <T> CompletableFuture<T> run(long size, Supplier<CompletableFuture<T>> request) {
    Waiting waiting = new Waiting(Math.min(size, MOST_BYTES), new CompletableFuture<>());
    synchronized (this) {
      if (queue.isEmpty() && takePlace(waiting)) {
        waiting.turn().complete(null);
      } else {
        queue.add(waiting);
      }
    }

    return waiting.turn().thenCompose(turn -> send(waiting, request));
  }

  private <T> CompletableFuture<T> send(Waiting sent, Supplier<CompletableFuture<T>> request) {
    CompletableFuture<T> reply = completedFuture(request).thenCompose(Supplier::get);
    // On a closed session each request fails at once, and a long queue would overflow the stack.
    Executor thread = reply.isDone() && hasQueue() ? ForkJoinPool.commonPool() : Runnable::run;
    return reply.whenCompleteAsync((result, failure) -> release(sent), thread);
  }

  private synchronized boolean hasQueue() {
    return !queue.isEmpty();
  }

  private void release(Waiting done) {
    synchronized (this) {
      requests--;
      bytes -= done.bytes();
    }
    for (Waiting next = nextThatFits(); next != null; next = nextThatFits()) {
      next.turn().complete(null);
    }
  }

  private synchronized @Nullable Waiting nextThatFits() {
    return !queue.isEmpty() && takePlace(queue.element()) ? queue.remove() : null;
  }

  private synchronized boolean takePlace(Waiting request) {
    if (requests == mostRequests || bytes + request.bytes() > MOST_BYTES) {
      return false;
    }
    requests++;
    bytes += request.bytes();
    return true;
  }
}
