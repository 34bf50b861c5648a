package io.triplesink.connector.internal.outage;

import io.triplesink.graph.failure.Retries;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tries an action for as long as an outage lasts. Every action here can safely be run again. */
public final class Outages {
  private static final Logger LOG = LoggerFactory.getLogger(Outages.class);

  private Outages() {}

  public static void waitOut(Runnable action) {
    waitOut(
        () -> {
          action.run();
          return true;
        });
  }

  public static <T> T waitOut(Supplier<T> action) {
    long start = System.nanoTime();
    AtomicBoolean waited = new AtomicBoolean();
    Consumer<RuntimeException> warn =
        failure -> {
          waited.set(true);
          LOG.warn(
              "Waiting for Cassandra for {} s now; nothing is lost: {}",
              secondsSince(start),
              failure.getMessage());
        };
    T result = new Retries(Integer.MAX_VALUE, any -> true, warn).call(action);
    if (waited.get()) {
      LOG.info("Cassandra is answering again, after {} s", secondsSince(start));
    }
    return result;
  }

  private static long secondsSince(long start) {
    return Duration.ofNanos(System.nanoTime() - start).toSeconds();
  }
}
