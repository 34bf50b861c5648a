package io.triplesink.graph.failure;

import io.triplesink.graph.model.GraphException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * Tries an action again after a failure that may pass. The action must be safe to repeat.
 *
 * @param worthTrying narrows which of those failures are tried again
 * @param onRetry hears of each one that is
 */
public record Retries(
    int mostTries, Predicate<RuntimeException> worthTrying, Consumer<RuntimeException> onRetry) {
  /** The waits between this many tries come to about ten seconds. */
  public static final int BRIEFLY = 8;

  private static final long FIRST_MILLIS = 100;
  private static final int MOST_DOUBLINGS = 5;

  /** Runs the action, and waits, on this thread. */
  public <T> T call(Supplier<T> action) {
    for (int tries = 1; ; tries++) {
      try {
        return action.get();
      } catch (GraphException e) {
        Futures.sleep(waitOrThrow(e, tries));
      }
    }
  }

  public <T> CompletableFuture<T> callAsync(Supplier<CompletableFuture<T>> action) {
    return callAsync(action, 1);
  }

  private <T> CompletableFuture<T> callAsync(Supplier<CompletableFuture<T>> action, int tries) {
    return action
        .get()
        .exceptionallyCompose(
            thrown -> {
              long millis = waitOrThrow(Failures.explain(thrown), tries).toMillis();
              return new CompletableFuture<Integer>()
                  .completeOnTimeout(tries + 1, millis, TimeUnit.MILLISECONDS)
                  .thenCompose(next -> callAsync(action, next));
            });
  }

  /** From 0.1 s, doubling to 3.2 s, less up to a quarter so that clients fall out of step. */
  private Duration waitOrThrow(RuntimeException failure, int tries) {
    if (tries == mostTries || !Failures.isRetriable(failure) || !worthTrying.test(failure)) {
      throw failure;
    }
    onRetry.accept(failure);
    long millis = FIRST_MILLIS << Math.min(tries - 1, MOST_DOUBLINGS);
    return Duration.ofMillis(millis - ThreadLocalRandom.current().nextLong(millis / 4));
  }
}
