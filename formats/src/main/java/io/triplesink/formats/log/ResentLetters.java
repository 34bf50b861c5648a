package io.triplesink.formats.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.triplesink.graph.change.Checkpoint;
import io.triplesink.graph.change.Checkpoints;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.BiFunction;

/**
 * The letters of a dead-letter topic whose records have been sent again and stored. Kafka cannot
 * remove one letter, so this is how they are told from those that still need mending. A letter is
 * known by its record's first place and stamp, whose hash stands in a row for an offset.
 */
public final class ResentLetters {
  private final Checkpoints rows;

  /** {@code rows} gives those of a name and a partition. */
  public ResentLetters(String queue, BiFunction<String, Integer, Checkpoints> rows) {
    this.rows = rows.apply(queue + " resent", 0);
  }

  public void add(String place, long stamp) {
    rows.save(new Checkpoint(key(place, Long.toString(stamp)), 0, 0, false));
  }

  /** The {@link #key} of each. */
  public Set<Long> keys() {
    Set<Long> keys = new HashSet<>();
    List<Checkpoint> page = rows.after(Long.MIN_VALUE);
    while (!page.isEmpty()) {
      page.forEach(row -> keys.add(row.offset()));
      page = rows.after(page.get(page.size() - 1).offset());
    }
    return keys;
  }

  /** From the texts of a letter's two headers. */
  public static long key(String place, String stamp) {
    return UUID.nameUUIDFromBytes((place + " " + stamp).getBytes(UTF_8)).getLeastSignificantBits();
  }
}
