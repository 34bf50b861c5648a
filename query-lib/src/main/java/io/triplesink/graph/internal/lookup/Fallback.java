package io.triplesink.graph.internal.lookup;

import io.triplesink.graph.settings.Settings;
import io.triplesink.graph.settings.StoreSettings;
import java.time.Duration;
import java.util.BitSet;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Judges the new layout by its last lookups, and says when to read the old one instead. */
final class Fallback {
  private static final Logger LOG = LoggerFactory.getLogger(Fallback.class);
  private static final int WINDOW = 50;

  private final String keyspace;
  private final int percent;
  private final Duration latency;
  private final Duration retry;
  private final BitSet bad = new BitSet(WINDOW);
  private int next;
  private volatile long until = System.nanoTime();

  Fallback(String keyspace, Settings settings) {
    this.keyspace = keyspace;
    this.percent = settings.get(StoreSettings.FALLBACK_PERCENT);
    this.latency = Duration.ofMillis(settings.get(StoreSettings.FALLBACK_LATENCY_MS));
    this.retry = Duration.ofMillis(settings.get(StoreSettings.FALLBACK_RETRY_MS));
  }

  boolean isActive() {
    return System.nanoTime() - until < 0;
  }

  synchronized void record(boolean failed, Duration took) {
    bad.set(next, failed || took.compareTo(latency) >= 0);
    next = (next + 1) % WINDOW;
    if (bad.cardinality() * 100 >= percent * WINDOW) {
      LOG.warn(
          "{} of the last {} lookups in keyspace {} failed or took over {} ms: reading the old layout for {} ms",
          bad.cardinality(),
          WINDOW,
          keyspace,
          latency.toMillis(),
          retry.toMillis());
      bad.clear();
      until = System.nanoTime() + retry.toNanos();
    }
  }
}
