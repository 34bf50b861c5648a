package io.triplesink.graph.failure;

import io.triplesink.graph.model.GraphException;
import java.time.Duration;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** Waiting, with an interruption or a failure thrown as a {@link GraphException}. */
public final class Futures {
  private Futures() {}

  public static <T> T await(Future<T> future) {
    try {
      return future.get();
    } catch (InterruptedException e) {
      throw interrupted(e);
    } catch (ExecutionException e) {
      throw Failures.explain(e);
    }
  }

  public static <T> Future<T> take(CompletionService<T> tasks) {
    try {
      return tasks.take();
    } catch (InterruptedException e) {
      throw interrupted(e);
    }
  }

  public static void acquire(Semaphore permits) {
    try {
      permits.acquire();
    } catch (InterruptedException e) {
      throw interrupted(e);
    }
  }

  public static void sleep(Duration time) {
    try {
      TimeUnit.NANOSECONDS.sleep(time.toNanos());
    } catch (InterruptedException e) {
      throw interrupted(e);
    }
  }

  private static GraphException interrupted(InterruptedException e) {
    Thread.currentThread().interrupt();
    return new GraphException("interrupted", e, false);
  }
}
