package io.triplesink.connector.internal.clock;

import io.triplesink.graph.change.Checkpoint;
import io.triplesink.graph.change.Checkpoints;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What one connector keeps of the stamps of one partition.
 *
 * <p>A checkpoint is right only for a connector that would have reached it itself: one that reads
 * the same log and stamps it in the same way. So each is saved under two names. That of the
 * stamping serves a replay under another connector's name, and that of the connector keeps its log
 * in order when its settings change. Releases before 0.3.0 used the topic's bare name, and those
 * rows count for every connector until they expire.
 */
public final class PartitionCheckpoints {
  private static final Logger LOG = LoggerFactory.getLogger(PartitionCheckpoints.class);

  /**
   * Who stamps which log.
   *
   * @param topicId Kafka's id of the topic, or empty if it is not known
   * @param stamping the same text for all settings that give the same stamps
   */
  public record Owner(
      String topic, String topicId, int partition, String connector, String stamping) {
    /** The connector's, and then the stamping's. No topic has a space in its name. */
    private List<String> names(String kind) {
      String log = topic + " " + topicId + " " + kind;
      return List.of(log + " of connector " + connector, log + " of stamping " + stamping);
    }
  }

  private final Owner owner;
  private final Checkpoints bare;
  private final List<Checkpoints> written;
  private final List<Checkpoints> read;

  /** Their rows have a version's id in place of an offset. */
  private final List<Checkpoints> versions;

  private @Nullable Checkpoint lastVersion;

  /** {@code rows} gives those of a name and a partition. */
  public PartitionCheckpoints(Owner owner, BiFunction<String, Integer, Checkpoints> rows) {
    Function<String, Checkpoints> named = name -> rows.apply(name, owner.partition());
    this.owner = owner;
    this.bare = named.apply(owner.topic());
    this.written = owner.names("offsets").stream().map(named).toList();
    this.read = Stream.concat(written.stream(), Stream.of(bare)).toList();
    this.versions = owner.names("versions").stream().map(named).toList();
  }

  /** The partition's clock, for its records from an offset on. */
  public PartitionClock clockFrom(long first) {
    return new PartitionClock(new Merged(), first);
  }

  /** Gives a version the stamp of its first record, unless it has a higher one, and returns it. */
  public long beginVersion(long id, long stamp) {
    Checkpoint begun = new Checkpoint(id, Math.max(stamp, storedVersion(id).orElse(0L)), 0, false);
    versions.forEach(rows -> rows.save(begun));
    lastVersion = begun;
    return begun.clock();
  }

  /** The stamp that a version began at. If its first record was never seen, its id stands in. */
  public long stampOfVersion(long id) {
    if (lastVersion == null || lastVersion.offset() != id) {
      lastVersion = new Checkpoint(id, storedVersion(id).orElse(id), 0, false);
    }
    return lastVersion.clock();
  }

  /** Notes that this connector has refused a record of a version, until that begins again. */
  public void refuseVersion(long id) {
    versions.get(0).save(new Checkpoint(id, stampOfVersion(id), System.currentTimeMillis(), true));
  }

  public boolean hasRefusedVersion(long id) {
    return at(versions.get(0), id).filter(Checkpoint::refused).isPresent();
  }

  private static Optional<Checkpoint> at(Checkpoints rows, long id) {
    return rows.atOrBefore(id).filter(found -> found.offset() == id);
  }

  private Optional<Long> storedVersion(long id) {
    return versions.stream()
        .flatMap(rows -> at(rows, id).stream())
        .map(Checkpoint::clock)
        .max(Long::compare);
  }

  /** The rows of all the names as one series, in which the higher clock counts. */
  private final class Merged implements PartitionClock.Storage {
    private final BinaryOperator<Checkpoint> higher =
        BinaryOperator.maxBy(Comparator.comparingLong(Checkpoint::clock));

    @Override
    public Optional<Checkpoint> atOrBefore(long offset) {
      return read.stream().flatMap(rows -> rows.atOrBefore(offset).stream()).reduce(higher);
    }

    @Override
    public List<Checkpoint> after(long offset) {
      Map<Long, Checkpoint> merged = new TreeMap<>();
      for (Checkpoints rows : read) {
        rows.after(offset).forEach(each -> merged.merge(each.offset(), each, higher));
      }
      // Beyond one page, a name may have rows that were not read.
      return merged.values().stream().limit(Checkpoints.PAGE).toList();
    }

    @Override
    public long endOfSingleStamps() {
      return bare.atOrBefore(Long.MAX_VALUE).map(Checkpoint::offset).orElse(0L);
    }

    @Override
    public void save(Checkpoint checkpoint) {
      written.forEach(rows -> rows.save(checkpoint));
    }

    @Override
    public void dropAfter(long offset) {
      LOG.warn(
          "{}-{} has another record at offset {} than it had, so its log was truncated, or its"
              + " topic made again. Dropping the checkpoints after that.",
          owner.topic(),
          owner.partition(),
          offset);
      read.forEach(rows -> rows.dropAfter(offset));
    }
  }
}
