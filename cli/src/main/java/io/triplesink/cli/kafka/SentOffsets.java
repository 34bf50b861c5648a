package io.triplesink.cli.kafka;

import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** The offsets that Kafka gave one producer's records on a partition, among those of others. */
final class SentOffsets {
  /** The end of each unbroken run, by its first offset. */
  private final NavigableMap<Long, Long> runs = new TreeMap<>();

  synchronized void add(long offset) {
    Map.Entry<Long, Long> before = runs.floorEntry(offset);
    runs.merge(
        before != null && before.getValue() >= offset ? before.getKey() : offset,
        offset + 1,
        Math::max);
  }

  synchronized boolean contains(long offset) {
    Map.Entry<Long, Long> run = runs.floorEntry(offset);
    return run != null && offset < run.getValue();
  }

  synchronized boolean isEmpty() {
    return runs.isEmpty();
  }

  synchronized long first() {
    return runs.firstKey();
  }

  /** The offset after the last. */
  synchronized long end() {
    return runs.lastEntry().getValue();
  }
}
