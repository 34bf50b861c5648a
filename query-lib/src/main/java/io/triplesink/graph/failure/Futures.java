package io.triplesink.graph.failure;

import io.triplesink.graph.model.GraphException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** Waiting, with an interruption or a failure thrown as a {@link GraphException}. */
public final class Futures {
  private Futures() {}

  public static <T> T await(Future<T> future) {
    return interruptibly(future::get);
  }

  /** All of some results, in order. */
  public static <T> CompletableFuture<List<T>> all(List<CompletableFuture<T>> futures) {
    return CompletableFuture.allOf(futures.toArray(CompletableFuture<?>[]::new))
        .thenApply(done -> futures.stream().map(CompletableFuture::join).toList());
  }

  public static void acquire(Semaphore permits) {
    interruptibly(() -> permits.tryAcquire(Long.MAX_VALUE, TimeUnit.NANOSECONDS));
  }

  public static void sleep(Duration time) {
    interruptibly(
        () -> {
          TimeUnit.NANOSECONDS.sleep(time.toNanos());
          return time;
        });
  }

  public static <T> T interruptibly(Callable<T> waiting) {
    try {
      return waiting.call();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new GraphException("interrupted", e, false);
    } catch (Exception e) {
      throw Failures.explain(e);
    }
  }
}
