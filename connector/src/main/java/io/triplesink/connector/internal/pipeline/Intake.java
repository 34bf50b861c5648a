package io.triplesink.connector.internal.pipeline;

import static java.util.Objects.requireNonNullElse;

import io.triplesink.connector.internal.record.DeadLetters;
import io.triplesink.connector.internal.record.Reading;
import io.triplesink.connector.internal.record.RecordReader;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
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
      while (hasNext(partition, end)) {
        decode(partition, inbox.awaitRoom(end), end);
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

  private static boolean hasNext(OpenPartition partition, long end) {
    return !partition.undecoded.isEmpty()
        && partition.badRecord == null
        && end - System.nanoTime() > 0
        && !Thread.currentThread().isInterrupted();
  }

  /** Hands over together as many of a partition's records as fill some room. */
  private void decode(OpenPartition partition, Size room, long end) {
    List<Delivery> decoded = new ArrayList<>(partition.undecoded.size());
    Size size = Size.NONE;
    while (!size.reaches(room) && hasNext(partition, end)) {
      Optional<Delivery> next =
          readings
              .read(partition.undecoded.element(), end)
              .flatMap(reading -> admit(partition, partition.undecoded.remove(), reading));
      if (next.isPresent()) {
        decoded.add(next.get());
        // One that waits for its keyspace takes other room, which the inbox has to know of at once.
        size = next.get().ready() == TenantKeyspaces.READY ? size.plus(next.get().size()) : room;
      }
    }
    inbox.add(decoded);
  }

  private Optional<Delivery> admit(OpenPartition partition, SinkRecord record, Reading reading) {
    long offset = record.originalKafkaOffset();
    if (reading.problem() != null && !toleratesErrors) {
      partition.badRecord = RecordReader.place(record) + ": " + reading.problem();
      return Optional.empty();
    }
    CompletableFuture<?> ready = keyspaces.readyFor(reading);
    if (!ready.isDone() && !inbox.hasRoomToWaitForKeyspaces()) {
      partition.pausedUntil = ready;
      assignment.putBack(partition, offset);
      return Optional.empty();
    }
    boolean mayBeBad = reading.problem() != null || reading.takesAway();
    partition.progress.take(offset);
    return Optional.of(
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
