package io.triplesink.connector.internal.pipeline;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.connect.sink.SinkRecord;
import org.jspecify.annotations.Nullable;

/** One partition, from its first record until it is revoked or read anew. */
final class OpenPartition {
  final TopicPartition id;
  final String topicId;
  final Offsets.Progress progress;
  final Continuity continuity;

  // The task's thread alone.
  final Deque<SinkRecord> undecoded = new ArrayDeque<>();

  CompletableFuture<?> pausedUntil = TenantKeyspaces.READY;

  /** Whether it takes no more records, since the partition is to be read anew. */
  boolean ended;

  /** The dispatcher's alone, which starts it at the first record. */
  @Nullable Stamper stamper;

  /** Where errors are not tolerated, the place and the problem of the record that stopped it. */
  volatile @Nullable String badRecord;

  volatile boolean revoked;

  OpenPartition(TopicPartition id, Offsets.Progress progress, Continuity continuity) {
    this.topicId = continuity.topicId();
    this.continuity = continuity;
    this.id = id;
    this.progress = progress;
  }

  void receive(SinkRecord record) {
    progress.receive(record.originalKafkaOffset());
    undecoded.add(record);
  }
}
