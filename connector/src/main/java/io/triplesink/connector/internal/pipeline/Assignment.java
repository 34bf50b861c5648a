package io.triplesink.connector.internal.pipeline;

import static java.util.stream.Collectors.groupingBy;

import io.triplesink.connector.internal.metrics.TaskMetrics;
import io.triplesink.formats.log.CommitNote;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.connect.sink.SinkRecord;
import org.apache.kafka.connect.sink.SinkTaskContext;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The task's partitions. It hands each its share of a poll, and where a poll does not go on from
 * the last, lets the work under way finish and opens the partition anew. Its methods are for the
 * task's thread.
 */
final class Assignment {
  private static final Logger LOG = LoggerFactory.getLogger(Assignment.class);

  private final SinkTaskContext context;
  private final TaskConsumer consumer;
  private final Offsets offsets;
  private final TaskMetrics metrics;
  private final String queue;
  private final Map<TopicPartition, OpenPartition> partitions = new HashMap<>();

  /**
   * Kafka drops a deleted topic's offsets, and with them the id that would show the next is new.
   */
  private final Map<String, String> formerIds = new HashMap<>();

  /** {@code queue} is the dead-letter topic, or empty. */
  Assignment(SinkTaskContext context, Offsets offsets, TaskMetrics metrics, String queue) {
    this.context = context;
    this.consumer = new TaskConsumer(context);
    this.offsets = offsets;
    this.metrics = metrics;
    this.queue = queue;
  }

  Collection<OpenPartition> partitions() {
    return partitions.values();
  }

  void add(Collection<TopicPartition> assigned) {
    consumer.starts(Set.copyOf(assigned), formerIds).forEach(this::open);
  }

  void remove(TopicPartition id) {
    offsets.forget(id);
    OpenPartition partition = partitions.remove(id);
    if (partition != null) {
      partition.revoked = true;
      formerIds.put(id.topic(), partition.continuity.topicId());
    }
  }

  /** Takes a poll, even an empty one. */
  void receive(Collection<SinkRecord> poll) {
    Map<TopicPartition, List<SinkRecord>> shares =
        poll.stream()
            .collect(
                groupingBy(r -> new TopicPartition(r.originalTopic(), r.originalKafkaPartition())));
    shares.forEach(
        (id, records) -> {
          if (!partitions.containsKey(id)) {
            open(id, new Continuity("", records.get(0).originalKafkaOffset(), CommitNote.NONE));
          }
        });
    for (OpenPartition partition : List.copyOf(partitions.values())) {
      receive(partition, shares.getOrDefault(partition.id, List.of()));
    }
  }

  private void receive(OpenPartition partition, List<SinkRecord> records) {
    Continuity continuity = partition.continuity;
    boolean ready = !partition.ended && partition.undecoded.isEmpty();
    if (ready && continues(partition, records)) {
      records.forEach(partition::receive);
    } else if (ready || !records.isEmpty()) {
      partition.ended |= ready;
      context.offset(partition.id, continuity.next());
    }
    // The new clock starts from the old one's checkpoint, and no commit may pass the old records.
    if (partition.ended && partition.progress.hasSavedAllTaken()) {
      open(partition.id, continuity);
    }
  }

  private boolean continues(OpenPartition partition, List<SinkRecord> records) {
    Continuity continuity = partition.continuity;
    long lostBefore = continuity.lost();
    Continuity.Verdict verdict =
        continuity.judge(
            consumer.log(partition.id),
            records.stream().map(SinkRecord::originalKafkaOffset).toList());
    switch (verdict) {
      case CONTINUES, READ_AGAIN -> {}
      case REWOUND ->
          LOG.warn(
              "The consumer of {} has gone back to offset {}, as it does when a log is truncated.",
              partition.id,
              continuity.next());
      case REMADE ->
          LOG.warn(
              "The topic of {} was deleted and made again. Reading it from its start.",
              partition.id);
      case LOST -> {
        metrics.lost(continuity.lost() - lostBefore);
        LOG.error(
            "Kafka deleted {} records of {}, before offset {}, that had not been read. Send them"
                + " again, and raise the topic's retention.",
            continuity.lost() - lostBefore,
            partition.id,
            continuity.next());
      }
    }
    return verdict == Continuity.Verdict.CONTINUES;
  }

  /** Has a record and those after it delivered again. Kafka keeps them, so the task need not. */
  void putBack(OpenPartition partition, long offset) {
    partition.undecoded.clear();
    partition.continuity.goBackTo(offset);
    context.offset(partition.id, offset);
  }

  /**
   * What may be committed, given how far Connect has consumed. The note also makes Connect commit a
   * partition's first position, without which {@code auto.offset.reset} would choose it again.
   */
  Map<TopicPartition, OffsetAndMetadata> committable(
      Map<TopicPartition, OffsetAndMetadata> consumed) {
    Map<TopicPartition, OffsetAndMetadata> safe = offsets.committable(consumed);
    partitions.forEach(
        (id, partition) ->
            safe.computeIfPresent(id, (same, offset) -> noted(partition, offset.offset())));
    return safe;
  }

  /** Connect counts as consumed a poll that was dropped here. */
  private OffsetAndMetadata noted(OpenPartition partition, long saved) {
    Continuity continuity = partition.continuity;
    long offset = Math.min(saved, continuity.next());
    CommitNote note =
        new CommitNote(
            continuity.topicId(),
            partition.progress.hasSavedAllReceived() ? continuity.read() : offset,
            continuity.refused,
            continuity.lost(),
            continuity.lostAt(),
            queue);
    return new OffsetAndMetadata(offset, note.metadata());
  }

  private void open(TopicPartition id, Continuity continuity) {
    // That record is to be read again, or was one of another log.
    if (continuity.refused >= continuity.next()) {
      continuity.refused = -1;
    }
    partitions.put(id, new OpenPartition(id, offsets.follow(id, continuity.next()), continuity));
  }
}
