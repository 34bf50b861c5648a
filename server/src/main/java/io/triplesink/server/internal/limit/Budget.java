package io.triplesink.server.internal.limit;

import static java.util.Objects.requireNonNull;

import com.sun.management.ThreadMXBean;
import io.triplesink.server.internal.http.Refusal;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.OptionalLong;
import java.util.function.Supplier;
import org.apache.jena.query.QueryCancelledException;
import org.jspecify.annotations.Nullable;

/**
 * Stops a query once its thread is interrupted or the heap is full. Java cannot stop a thread from
 * outside, so a query must check often: each step between two checks has a limit that keeps it
 * short and small.
 */
public final class Budget {
  private static final ThreadLocal<@Nullable Budget> CURRENT = new ThreadLocal<>();
  private static final ThreadMXBean THREADS =
      ManagementFactory.getPlatformMXBean(ThreadMXBean.class);
  private static final long NANOS_BETWEEN_LOOKS = 1_000_000;

  private final long heapBytes;
  private final long allocatedBefore = THREADS.getCurrentThreadAllocatedBytes();
  private long lastLook = System.nanoTime();
  private OptionalLong deadline = OptionalLong.empty();

  private Budget(long heapBytes) {
    this.heapBytes = heapBytes;
  }

  /** Runs a query on this thread. Outside this, a check heeds only an interruption. */
  public static <T> T within(long heapBytes, Supplier<T> query) {
    Budget budget = new Budget(heapBytes);
    CURRENT.set(budget);
    try {
      return query.get();
    } catch (OutOfMemoryError oneLargeArray) {
      throw budget.outOfMemory();
    } finally {
      CURRENT.remove();
    }
  }

  /** Stops this thread's query after some time, as an interruption would. */
  public static void stopAfter(Duration time) {
    requireNonNull(CURRENT.get()).deadline = OptionalLong.of(System.nanoTime() + time.toNanos());
  }

  public static void check() {
    if (Thread.currentThread().isInterrupted()) {
      throw new QueryCancelledException();
    }
    Budget current = CURRENT.get();
    if (current != null && System.nanoTime() - current.lastLook > NANOS_BETWEEN_LOOKS) {
      current.lookAtClock();
      current.lookAtHeap();
    }
  }

  /** For a stream's or an iterator's {@code map}. */
  public static <T> T check(T item) {
    check();
    return item;
  }

  private void lookAtClock() {
    if (deadline.isPresent() && System.nanoTime() - deadline.getAsLong() > 0) {
      throw new QueryCancelledException();
    }
  }

  /**
   * Only a collection tells what is live from garbage. The margin keeps collections apart, and a
   * query that has allocated little is not stopped for what others hold.
   */
  private void lookAtHeap() {
    if (heapUsed() > heapBytes + heapBytes / 4
        && THREADS.getCurrentThreadAllocatedBytes() - allocatedBefore > heapBytes / 100) {
      System.gc();
      if (heapUsed() > heapBytes) {
        throw outOfMemory();
      }
    }
    lastLook = System.nanoTime();
  }

  private static long heapUsed() {
    return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
  }

  private Refusal outOfMemory() {
    return Refusal.overLimit(
        "stopped at the memory limit of "
            + (heapBytes >> 20)
            + " MiB, which all queries share: ask for less");
  }
}
