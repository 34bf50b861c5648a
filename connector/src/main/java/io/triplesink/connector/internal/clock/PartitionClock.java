package io.triplesink.connector.internal.clock;

import io.triplesink.graph.change.Checkpoint;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Stamps the records of one partition: in log order along it, and by record time against others.
 *
 * <p>A redelivered record must never get a higher stamp than it had, or a replayed tombstone would
 * wipe what other partitions wrote since. So the clock starts from the checkpoint at or before its
 * first offset, and rises to each checkpoint that it passes. One that follows another record than
 * it did is from a log that has since been truncated or made again, and is dropped with all after
 * it.
 */
public final class PartitionClock {
  /** The stamp of a record, and whether an earlier run refused the record for its date. */
  public record Tick(long stamp, boolean refusedBefore) {}

  /** What a record is, as far as that bears on its stamp. */
  public enum Kind {
    USUAL,
    /** It needs the stamp before its own too, for its good part. */
    PARTLY_BAD,
    /** It is refused for its date, and does not move the clock to that. */
    FROM_FUTURE
  }

  /** Where the checkpoints are kept. */
  interface Storage {
    Optional<Checkpoint> atOrBefore(long offset);

    /** The next checkpoints in order, or none if there are no more. */
    List<Checkpoint> after(long offset);

    /** The offset below which a release before 0.3.0 has given each record just one stamp. */
    long endOfSingleStamps();

    void save(Checkpoint checkpoint);

    void dropAfter(long offset);
  }

  private final Storage storage;
  private final Deque<Checkpoint> ahead = new ArrayDeque<>();
  private final long endOfSingleStamps;
  private long readUpTo;
  private boolean readAll;
  private Checkpoint now;

  PartitionClock(Storage storage, long firstOffset) {
    this.storage = storage;
    this.endOfSingleStamps = storage.endOfSingleStamps();
    this.readUpTo = firstOffset;
    this.now = storage.atOrBefore(firstOffset).orElse(new Checkpoint(firstOffset, 0, 0, false));
  }

  /**
   * Stamps the next record.
   *
   * @param time the record's own date in milliseconds, or 0
   * @param millis the date to order it by
   */
  public Tick tick(long offset, long time, long millis, Kind kind) {
    long clock = now.clock();
    Checkpoint next = peek();
    for (; next != null && next.offset() <= offset; next = peek()) {
      clock = Math.max(clock, ahead.remove().clock());
    }
    Checkpoint following = new Checkpoint(offset + 1, 0, 0, false);
    if (next != null && next.offset() == offset + 1) {
      if (next.time() <= 0 || next.time() == time) {
        following = next;
      } else {
        storage.dropAfter(offset);
        ahead.clear();
        readAll = true;
      }
    }
    boolean refused = kind == Kind.FROM_FUTURE || following.refused();
    int stamps = kind == Kind.PARTLY_BAD && !refused && offset >= endOfSingleStamps ? 2 : 1;
    long stamp = Math.max(clock + stamps, refused ? 0 : TimeUnit.MILLISECONDS.toMicros(millis));
    now = new Checkpoint(offset + 1, Math.max(stamp, following.clock()), time, refused);
    return new Tick(stamp, following.refused());
  }

  /** What saves the clock as it is now, whenever it is run. */
  public Runnable checkpoint() {
    Checkpoint reached = now;
    return () -> storage.save(reached);
  }

  private @Nullable Checkpoint peek() {
    if (ahead.isEmpty() && !readAll) {
      ahead.addAll(storage.after(readUpTo));
      readAll = ahead.isEmpty();
      readUpTo = readAll ? readUpTo : ahead.getLast().offset();
    }
    return ahead.peek();
  }
}
