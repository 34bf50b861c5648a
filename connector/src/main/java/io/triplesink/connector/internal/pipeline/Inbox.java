package io.triplesink.connector.internal.pipeline;

import io.triplesink.connector.internal.config.SinkConfig;
import io.triplesink.connector.internal.config.SinkSettings;
import io.triplesink.graph.change.ChangeWriter;
import io.triplesink.graph.settings.Settings;
import io.triplesink.graph.settings.StoreSettings;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * The records that a task has decoded and not yet written. It decides when a batch is ready: while
 * every writer is busy, the next one grows. Those that wait for a keyspace have room of their own,
 * and so never take that of the others.
 */
final class Inbox {

  /** After a full batch the task is probably behind, and the next is worth this wait to fill. */
  private static final long FILLING_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

  final Size batch;
  private final Size capacity;
  private final long lingerNanos;
  private final Deque<Delivery> queue = new ArrayDeque<>();

  /** What has been taken for the next batch, and since when its first record has waited. */
  private Size gathered = Size.NONE;

  private long since;
  private boolean lastWasFull;

  /** When the queue was last empty. */
  private long queuedSince;

  private int freeWriters = ChangeWriter.CONCURRENT_WRITES;
  private Size held = Size.NONE;
  private Size heldForKeyspaces = Size.NONE;
  private long lastProgress;
  private boolean hurried;

  /** It has room for the running writes and for the next. */
  Inbox(SinkConfig config) {
    Settings settings = config.settings();
    this.batch =
        new Size(settings.get(StoreSettings.BATCH_SIZE), settings.get(StoreSettings.BATCH_BYTES));
    this.capacity = batch.times(ChangeWriter.CONCURRENT_WRITES + 1);
    this.lingerNanos = TimeUnit.MILLISECONDS.toNanos(settings.get(SinkSettings.LINGER_MS));
  }

  synchronized void add(List<Delivery> deliveries) {
    long now = System.nanoTime();
    lastProgress = isEmpty() ? now : lastProgress;
    queuedSince = queue.isEmpty() ? now : queuedSince;
    deliveries.forEach(delivery -> hold(delivery.size(), delivery.ready()));
    queue.addAll(deliveries);
    notifyAll();
  }

  /**
   * Waits for more records of the next batch. There are none once it is full or has lingered, and a
   * writer is free. That writer is then the batch's.
   */
  synchronized List<Delivery> take() throws InterruptedException {
    while (queue.isEmpty() || gathered.reaches(batch)) {
      long lingering = gathered.reaches(batch) || hurried ? 0 : due() - System.nanoTime();
      if (gathered.changes() == 0 || (lingering <= 0 && freeWriters == 0)) {
        wait();
      } else if (lingering > 0) {
        TimeUnit.NANOSECONDS.timedWait(this, lingering);
      } else {
        freeWriters--;
        lastWasFull = gathered.reaches(batch);
        gathered = Size.NONE;
        hurried &= !queue.isEmpty();
        return List.of();
      }
    }
    since = gathered.changes() == 0 ? queuedSince : since;
    List<Delivery> taken = new ArrayList<>(queue.size());
    while (!queue.isEmpty() && !gathered.reaches(batch)) {
      taken.add(queue.element());
      gathered = gathered.plus(queue.remove().size());
    }
    return taken;
  }

  synchronized void freeWriter() {
    freeWriters++;
    notifyAll();
  }

  /** Ends the lingering of what has come so far. */
  synchronized void hurry() {
    hurried = !queue.isEmpty() || gathered.changes() > 0;
    notifyAll();
  }

  /** Makes room, once work that was taken is done. */
  synchronized void release(Size size, CompletableFuture<?> ready) {
    hold(size.times(-1), ready);
    lastProgress = System.nanoTime();
    notifyAll();
  }

  /** Waits for room until a {@link System#nanoTime}, and tells how much there is. */
  synchronized Size awaitRoom(long end) {
    try {
      while (held.reaches(capacity) && end - System.nanoTime() > 0) {
        TimeUnit.NANOSECONDS.timedWait(this, end - System.nanoTime());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return capacity.minus(held);
  }

  synchronized boolean hasRoomToWaitForKeyspaces() {
    return !heldForKeyspaces.reaches(capacity);
  }

  synchronized double stalledSeconds() {
    return isEmpty() ? 0 : (System.nanoTime() - lastProgress) / 1e9;
  }

  private long due() {
    boolean behind = lastWasFull && freeWriters < ChangeWriter.CONCURRENT_WRITES;
    return since + Math.max(lingerNanos, behind ? FILLING_NANOS : 0);
  }

  private void hold(Size size, CompletableFuture<?> ready) {
    if (ready == TenantKeyspaces.READY) {
      held = held.plus(size);
    } else {
      heldForKeyspaces = heldForKeyspaces.plus(size);
    }
  }

  private boolean isEmpty() {
    return held.changes() + heldForKeyspaces.changes() == 0;
  }
}
