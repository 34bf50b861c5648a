package io.triplesink.graph.model;

import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * How many bytes of triples a caller will hold. A read stops once they are spent, and so overshoots
 * by no more than one reply. Reads on any threads may share one.
 */
public final class Room {
  private final AtomicLong left;
  private final @Nullable Room outer;
  private final boolean takesFromOuter;

  /** Room for so many bytes. */
  public Room(long bytes) {
    this(bytes, null, false);
  }

  private Room(long bytes, @Nullable Room outer, boolean takesFromOuter) {
    this.takesFromOuter = takesFromOuter;
    this.left = new AtomicLong(bytes);
    this.outer = outer;
  }

  /** Room that is never spent. */
  public static Room endless() {
    return new Room(Long.MAX_VALUE);
  }

  /** Further room, which takes nothing from this one, but is spent whenever this is. */
  public Room beside(long bytes) {
    return new Room(bytes, this, false);
  }

  /** A share of this room. */
  public Room within(long bytes) {
    return new Room(bytes, this, true);
  }

  /** Whether no read is to take more. */
  public boolean isSpent() {
    return left.get() <= 0 || (outer != null && outer.isSpent());
  }

  /** Counts some bytes as held. */
  public void spend(long bytes) {
    left.addAndGet(-bytes);
    if (outer != null && takesFromOuter) {
      outer.spend(bytes);
    }
  }
}
