package io.triplesink.connector.internal.pipeline;

import static java.util.Objects.requireNonNullElse;

import io.triplesink.connector.internal.record.DeadLetters;
import io.triplesink.connector.internal.record.Reading;
import io.triplesink.connector.internal.record.RecordReader;
import java.util.Collection;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.connect.sink.SinkRecord;
import org.apache.kafka.connect.sink.SinkTaskContext;

/**
 * Decodes a poll's records only as the inbox has room for them, and pauses the consumer so that it
 * never holds more than one poll. Its methods are for the task's thread.
 */
final class Intake {
  private final SinkTaskContext context;
  private final Assignment assignment;
  private final Readings readings;
  private final boolean toleratesErrors;
  private final TenantKeyspaces keyspaces;
  private final Inbox inbox;
  private Set<TopicPartition> paused = new HashSet<>();

  /** Unless it tolerates errors, nothing of a partition is taken from its first bad record on. */
  Intake(
      SinkTaskContext context,
      Assignment assignment,
      Readings readings,
      boolean toleratesErrors,
      TenantKeyspaces keyspaces,
      Inbox inbox) {
    this.context = context;
    this.assignment = assignment;
    this.readings = readings;
    this.toleratesErrors = toleratesErrors;
    this.keyspaces = keyspaces;
    this.inbox = inbox;
  }

  /** Takes what it can until a {@link System#nanoTime}, and tells whether anything is left. */
  boolean take(Collection<SinkRecord> records, long end) {
    assignment.receive(records);
    boolean behind = false;
    for (OpenPartition partition : assignment.partitions()) {
      while (!partition.undecoded.isEmpty()
          && partition.badRecord == null
          && end - System.nanoTime() > 0
          && inbox.awaitRoom(end)) {
        readings
            .read(partition.undecoded.element(), end)
            .ifPresent(reading -> admit(partition, partition.undecoded.remove(), reading));
      }
      behind |= !partition.undecoded.isEmpty();
    }
    pause(behind);
    return behind;
  }

  /** The place and the problem of a record that a partition has stopped at. */
  Optional<String> badRecord() {
    return assignment.partitions().stream()
        .flatMap(partition -> Stream.ofNullable(partition.badRecord))
        .findFirst();
  }

  void forget(TopicPartition id) {
    assignment.remove(id);
    paused.remove(id);
  }

  private void admit(OpenPartition partition, SinkRecord record, Reading reading) {
    long offset = record.originalKafkaOffset();
    if (reading.problem() != null && !toleratesErrors) {
      partition.badRecord = RecordReader.place(record) + ": " + reading.problem();
      return;
    }
    CompletableFuture<?> ready = keyspaces.readyFor(reading);
    if (!ready.isDone() && !inbox.hasRoomToWaitForKeyspaces()) {
      partition.pausedUntil = ready;
      assignment.putBack(partition, offset);
      return;
    }
    boolean mayBeBad = reading.problem() != null || reading.takesAway();
    partition.progress.take(offset);
    inbox.add(
        new Delivery(
            partition,
            offset,
            requireNonNullElse(record.timestamp(), 0L),
            reading,
            Size.of(reading, mayBeBad ? DeadLetters.bytes(record) : 0),
            ready,
            mayBeBad ? record : null));
  }

  /** Pausing is repeated while it lasts, to take in partitions that were assigned meanwhile. */
  private void pause(boolean all) {
    Set<TopicPartition> next = new HashSet<>(all ? context.assignment() : Set.of());
    for (OpenPartition partition : assignment.partitions()) {
      if (partition.ended || !partition.pausedUntil.isDone()) {
        next.add(partition.id);
      }
    }
    paused.removeAll(next);
    if (!paused.isEmpty()) {
      context.resume(paused.toArray(TopicPartition[]::new));
    }
    if (!next.isEmpty()) {
      context.pause(next.toArray(TopicPartition[]::new));
    }
    paused = next;
  }
}
