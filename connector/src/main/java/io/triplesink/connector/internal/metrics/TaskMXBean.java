package io.triplesink.connector.internal.metrics;

/** The metrics of one task. Counts run from the task's start. */
public interface TaskMXBean {
  /** Writes completed. */
  long getBatches();

  /** Inserts and removals in those writes. */
  long getChanges();

  /** Requests that were sent again. */
  long getRetries();

  long getBadRecords();

  /** Offsets that Kafka deleted before the connector had read them. */
  long getLostRecords();

  /** Inserts dropped because their collection was deleted at a later stamp. */
  long getDroppedAtFence();

  long getMergedQuads();

  long getSkippedQuads();

  long getDeletionsUnderWay();

  /** How old the last record written was, by its own time, when it became readable. */
  double getRecordAgeSeconds();

  /** How long the task has held records without completing a write. */
  double getStalledSeconds();

  /** The largest partition on disk in the keyspaces that the task writes to, or 0 if unknown. */
  long getLargestPartitionBytes();
}
