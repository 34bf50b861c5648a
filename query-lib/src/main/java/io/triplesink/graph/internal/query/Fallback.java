package io.triplesink.graph.internal.query;

import io.triplesink.graph.internal.toolkit.Keyspace;
import io.triplesink.graph.settings.Settings;
import io.triplesink.graph.settings.StoreSettings;
import java.time.Duration;
import java.util.BitSet;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Judges the new layout by its last lookups, and reads the old one while those are bad. */
final class Fallback {
  private static final Logger LOG = LoggerFactory.getLogger(Fallback.class);
  private static final int WINDOW = 50;

  private final Keyspace keyspace;
  private final int percent;
  private final Duration latency;
  private final Duration retry;
  private final BitSet bad = new BitSet(WINDOW);
  private int next;
  private volatile long until = System.nanoTime();

  Fallback(Keyspace keyspace, Settings settings) {
    this.keyspace = keyspace;
    this.percent = settings.get(StoreSettings.FALLBACK_PERCENT);
    this.latency = Duration.ofMillis(settings.get(StoreSettings.FALLBACK_LATENCY_MS));
    this.retry = Duration.ofMillis(settings.get(StoreSettings.FALLBACK_RETRY_MS));
  }

  <T> CompletableFuture<T> run(
      Function<TimedLookup, CompletableFuture<T>> read, TimedLookup fresh, TimedLookup old) {
    long start = System.nanoTime();
    Supplier<CompletableFuture<T>> fallBack =
        () -> {
          keyspace.listener().fellBack();
          return read.apply(old);
        };
    if (start - until < 0) {
      return fallBack.get();
    }
    return read.apply(fresh)
        .whenComplete((page, failure) -> record(failure != null, System.nanoTime() - start))
        .exceptionallyCompose(failure -> fallBack.get());
  }

  /** The same for a read that is no lookup, and so is neither judged nor counted. */
  <T> CompletableFuture<T> follow(
      Function<TimedLookup, CompletableFuture<T>> read, TimedLookup fresh, TimedLookup old) {
    return System.nanoTime() - until < 0
        ? read.apply(old)
        : read.apply(fresh).exceptionallyCompose(failure -> read.apply(old));
  }

  private synchronized void record(boolean failed, long nanos) {
    bad.set(next, failed || nanos >= latency.toNanos());
    next = (next + 1) % WINDOW;
    if (bad.cardinality() * 100 >= percent * WINDOW) {
      String why =
          "%s of the last %s lookups in keyspace %s failed or took over %s ms"
              .formatted(bad.cardinality(), WINDOW, keyspace.name(), latency.toMillis());
      LOG.warn("{}: reading the old layout for {} ms", why, retry.toMillis());
      bad.clear();
      until = System.nanoTime() + retry.toNanos();
    }
  }
}
