package io.triplesink.graph.internal.claim;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;

/** Stamps from the system clock, in microseconds. Each is higher than the last in this JVM. */
public final class WallClock {
  private static final AtomicLong LAST = new AtomicLong();

  private WallClock() {}

  public static long stamp() {
    long now = ChronoUnit.MICROS.between(Instant.EPOCH, Instant.now());
    return LAST.updateAndGet(last -> Math.max(last + 1, now));
  }

  /** A stamp above a collection's highest, which it then becomes. */
  public static long stampAbove(Map<String, Long> highest, String collection) {
    return highest.merge(collection, stamp(), (known, now) -> Math.max(known + 1, now));
  }
}
