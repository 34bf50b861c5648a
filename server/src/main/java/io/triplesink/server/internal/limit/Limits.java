package io.triplesink.server.internal.limit;

import java.time.Duration;

/**
 * What the server may spend.
 *
 * @param time for one request, waiting included
 * @param heapBytes the live heap beyond which queries are stopped
 * @param clientBytes for all the connections that wait for their clients
 */
public record Limits(Duration time, long heapBytes, long clientBytes) {
  /** Capped, since every request waits while a larger heap is collected. */
  private static final long HEAP = Math.min(Runtime.getRuntime().maxMemory() / 5 * 3, 1L << 30);

  /** What a lookup of long objects may hold: a full page, what is read ahead, and its reply. */
  private static final long LOOKUP_BYTES = 96 << 20;

  /** How many lookups run at a time: as many as the heap can bear at their largest. */
  public static final int LOOKUPS =
      (int) Math.max(2, Math.min(16, Runtime.getRuntime().maxMemory() / LOOKUP_BYTES));

  public static final Limits DEFAULT = new Limits(Duration.ofSeconds(30), HEAP, HEAP / 4);

  public Limits withTime(Duration other) {
    return new Limits(other, heapBytes, clientBytes);
  }
}
