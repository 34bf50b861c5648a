package io.triplesink.graph.internal.toolkit.rows;

import java.util.concurrent.atomic.AtomicLong;

/**
 * How many bytes of rows a caller will hold. A reader stops once they are spent, and so overshoots
 * by no more than one reply. Readers on any threads may share one.
 */
public final class Room {
  private final AtomicLong left;

  public Room(long bytes) {
    this.left = new AtomicLong(bytes);
  }

  public static Room endless() {
    return new Room(Long.MAX_VALUE);
  }

  public boolean isSpent() {
    return left.get() <= 0;
  }

  public void spend(long bytes) {
    left.addAndGet(-bytes);
  }
}
