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
 * The records that a task has decoded and not yet written. It decides when a batch is ready. Those
 * that wait for a keyspace have room of their own, and so never take that of the others.
 */
final class Inbox {
  private record Waiting(Delivery delivery, long since) {}

  final Size batch;
  private final Size capacity;
  private final long lingerNanos;
  private final Deque<Waiting> queue = new ArrayDeque<>();
  private Size queued = Size.NONE;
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

  synchronized void add(Delivery delivery) {
    long now = System.nanoTime();
    if (isEmpty()) {
      lastProgress = now;
    }
    hold(delivery.size(), delivery.ready());
    queue.add(new Waiting(delivery, now));
    queued = queued.plus(delivery.size());
    if (queue.size() == 1 || queued.reaches(batch)) {
      notifyAll();
    }
  }

  /** Waits until a batch is full or its first record has lingered, and takes it. */
  synchronized List<Delivery> take() throws InterruptedException {
    while (queue.isEmpty()) {
      hurried = false;
      wait();
    }
    long due = queue.element().since() + lingerNanos;
    while (!queued.reaches(batch) && !hurried && due - System.nanoTime() > 0) {
      TimeUnit.NANOSECONDS.timedWait(this, due - System.nanoTime());
    }
    List<Delivery> taken = new ArrayList<>();
    Size size = Size.NONE;
    while (!queue.isEmpty() && !size.reaches(batch)) {
      Waiting next = queue.remove();
      taken.add(next.delivery());
      size = size.plus(next.delivery().size());
    }
    queued = queued.minus(size);
    return taken;
  }

  /** Ends the lingering of what is queued now. */
  synchronized void hurry() {
    hurried = !queue.isEmpty();
    notifyAll();
  }

  /** Makes room, once work that was taken is done. */
  synchronized void release(Size size, CompletableFuture<?> ready) {
    hold(size.times(-1), ready);
    lastProgress = System.nanoTime();
    notifyAll();
  }

  /** Waits for room until a {@link System#nanoTime}, and tells whether there is any. */
  synchronized boolean awaitRoom(long end) {
    try {
      while (held.reaches(capacity) && end - System.nanoTime() > 0) {
        TimeUnit.NANOSECONDS.timedWait(this, end - System.nanoTime());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return !held.reaches(capacity);
  }

  synchronized boolean hasRoomToWaitForKeyspaces() {
    return !heldForKeyspaces.reaches(capacity);
  }

  synchronized double stalledSeconds() {
    return isEmpty() ? 0 : (System.nanoTime() - lastProgress) / 1e9;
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
