package io.triplesink.connector.internal.pipeline;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * Which offset may be committed. An offset is <em>received</em> when Connect hands over the record
 * before it, <em>taken</em> when that record sets off for the tables, <em>durable</em> once every
 * write, deletion and dead letter up to it is done, and <em>saved</em> once its checkpoint is in
 * Cassandra too. Only a saved offset is committed; but where all that was received is saved, so is
 * Connect's own, which also covers the records that a transform dropped.
 */
final class Offsets {
  /** Each checkpoint is a row that stays for 90 days. */
  private static final Duration CHECKPOINT_INTERVAL = Duration.ofSeconds(2);

  private static final Duration TICK = Duration.ofMillis(50);

  private record Durable(long offset, Runnable saveCheckpoint) {}

  /** The offsets of one partition. */
  static final class Progress {
    private long received;
    private long taken;
    private CompletableFuture<?> work = CompletableFuture.completedFuture(null);
    private volatile @Nullable Durable durable;
    private volatile long saved;
    private long started;
    private volatile long stoppedAt = Long.MAX_VALUE;

    /** There is nothing to do below the first offset. */
    private Progress(long first) {
      saved = first;
    }

    /** Notes a record, on the task's thread. */
    void receive(long offset) {
      received = Math.max(received, offset + 1);
    }

    /** Notes that a record is on its way to the tables, on the same thread. */
    void take(long offset) {
      taken = offset + 1;
    }

    /** Notes work that was started for its records, on the dispatcher's. */
    void await(CompletableFuture<?> more) {
      work = CompletableFuture.allOf(work, more);
    }

    /** Says that the work for every record below an offset has been noted. */
    void startedBelow(long offset, Runnable saveCheckpoint) {
      started = offset;
      work = work.thenRun(() -> durable = new Durable(offset, saveCheckpoint));
    }

    /** Says that no more work will be started, though more records may have been taken. */
    void stop() {
      stoppedAt = started;
    }

    boolean isStopped() {
      return stoppedAt != Long.MAX_VALUE;
    }

    boolean hasSavedAllTaken() {
      return saved >= taken;
    }

    boolean hasSavedAllReceived() {
      return saved >= received;
    }

    private boolean isSettled() {
      return saved >= Math.min(taken, stoppedAt);
    }
  }

  private final Map<TopicPartition, Progress> partitions = new ConcurrentHashMap<>();
  private final AtomicBoolean moved = new AtomicBoolean();
  private volatile boolean settling;

  /** Its first offset is worth a commit too. */
  Progress follow(TopicPartition partition, long first) {
    moved.set(true);
    Progress progress = new Progress(first);
    partitions.put(partition, progress);
    return progress;
  }

  void forget(TopicPartition partition) {
    partitions.remove(partition);
  }

  /**
   * What may be committed, given how far Connect has consumed. Every partition gets an answer: for
   * one left out, Connect would commit the offset that the task last sent it to.
   */
  Map<TopicPartition, OffsetAndMetadata> committable(
      Map<TopicPartition, OffsetAndMetadata> consumed) {
    Map<TopicPartition, OffsetAndMetadata> safe = new HashMap<>();
    consumed.forEach(
        (partition, offset) -> {
          Progress progress = partitions.get(partition);
          boolean allSaved = progress == null || progress.hasSavedAllReceived();
          safe.put(
              partition,
              allSaved
                  ? offset
                  : new OffsetAndMetadata(
                      Math.min(requireNonNull(progress).saved, offset.offset())));
        });
    return safe;
  }

  /** Whether there has been an offset to commit since this was last asked. */
  boolean haveMoved() {
    return moved.getAndSet(false);
  }

  /** Waits until all that was taken is saved, for as long as it is worth waiting. */
  void settle(BooleanSupplier worthWaiting) {
    settling = true;
    while (!partitions.values().stream().allMatch(Progress::isSettled)
        && worthWaiting.getAsBoolean()) {
      LockSupport.parkNanos(TICK.toNanos() / 10);
    }
    settling = false;
  }

  /** Saves durable offsets until interrupted: now and then, or at once while settling. */
  void keepSaving() throws InterruptedException {
    long due = System.nanoTime();
    while (true) {
      Thread.sleep(TICK.toMillis());
      if ((settling || System.nanoTime() - due >= 0) && saveDurable()) {
        due = System.nanoTime() + CHECKPOINT_INTERVAL.toNanos();
      }
    }
  }

  /** Saves each partition's durable offset, and tells whether any had moved. */
  boolean saveDurable() {
    boolean any = false;
    for (Progress progress : partitions.values()) {
      Durable durable = progress.durable;
      if (durable != null && durable.offset() != progress.saved) {
        durable.saveCheckpoint().run();
        progress.saved = durable.offset();
        moved.set(true);
        any = true;
      }
    }
    return any;
  }
}
