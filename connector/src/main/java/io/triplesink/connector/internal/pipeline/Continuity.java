package io.triplesink.connector.internal.pipeline;

import io.triplesink.formats.log.CommitNote;
import java.util.List;
import java.util.OptionalLong;

/**
 * Tells whether a poll goes on where the last one ended. Without a word to the task, a consumer
 * keeps its position in a topic that was deleted and made again, goes back when a log is truncated,
 * and jumps by {@code auto.offset.reset} when Kafka has deleted its next record.
 */
final class Continuity {
  /** What the consumer knows of the partition now. */
  interface Log {
    /** Empty if it is not known. */
    String topicId();

    /** The next offset that it would return, if it has one. */
    OptionalLong position();

    /** The first offset that Kafka still has, if Kafka answers. It takes a request. */
    OptionalLong start();
  }

  /** After any but the first, the poll is dropped, and reading begins anew at {@link #next}. */
  enum Verdict {
    CONTINUES,
    /** The topic's id has only now become known, or Kafka did not answer. */
    READ_AGAIN,
    /** The consumer has gone back. */
    REWOUND,
    /** Kafka has deleted records that had not been read. */
    LOST,
    /** The topic is another one of the same name. */
    REMADE
  }

  /** The offset of the last bad record, or -1. The dispatcher's thread sets it. */
  volatile long refused;

  private String topicId;
  private long next;
  private long read;
  private long lost;
  private long lostAt;

  /** Starts at the consumer's position, with what the partition's last task has committed. */
  Continuity(String topicId, long position, CommitNote note) {
    this.topicId = note.topicId().isEmpty() ? topicId : note.topicId();
    this.next = position;
    this.read = note.read();
    this.refused = note.refused();
    this.lost = note.lost();
    this.lostAt = note.lostAt();
  }

  /** Judges a poll by the offsets of the records that it brought, in order. */
  Verdict judge(Log log, List<Long> offsets) {
    String id = log.topicId();
    if (!id.isEmpty() && !id.equals(topicId)) {
      boolean remade = !topicId.isEmpty();
      topicId = id;
      if (remade) {
        goBackTo(0);
      }
      return remade ? Verdict.REMADE : Verdict.READ_AGAIN;
    }
    long position = log.position().orElse(next);
    long from = offsets.isEmpty() ? position : offsets.get(0);
    if (from < next) {
      goBackTo(from);
      return Verdict.REWOUND;
    }
    // Compaction, transactions and transforms leave gaps too, but above the log's start.
    OptionalLong start = from > next ? log.start() : OptionalLong.of(next);
    if (start.isEmpty()) {
      return Verdict.READ_AGAIN;
    }
    if (start.getAsLong() > next) {
      return skipTo(Math.min(from, start.getAsLong()));
    }
    next = offsets.isEmpty() ? position : Math.max(position, offsets.get(offsets.size() - 1) + 1);
    return Verdict.CONTINUES;
  }

  private Verdict skipTo(long start) {
    long unread = start - Math.max(next, read);
    next = start;
    if (unread <= 0) {
      return Verdict.READ_AGAIN;
    }
    lost += unread;
    lostAt = System.currentTimeMillis();
    return Verdict.LOST;
  }

  /** Expects the next poll to start at an offset that the consumer had passed. */
  void goBackTo(long offset) {
    next = offset;
    read = offset;
  }

  /** Where the next poll should start. */
  long next() {
    return next;
  }

  /** The offset up to which this task, or the last one, has read the log. */
  long read() {
    return Math.max(next, read);
  }

  String topicId() {
    return topicId;
  }

  long lost() {
    return lost;
  }

  long lostAt() {
    return lostAt;
  }
}
