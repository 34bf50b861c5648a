package io.triplesink.graph.internal.toolkit.fence;

import io.triplesink.graph.internal.claim.WallClock;
import io.triplesink.graph.internal.toolkit.Keyspace;
import io.triplesink.graph.internal.toolkit.Notes;
import java.time.Duration;
import java.util.List;
import java.util.Set;

/**
 * Shows other programs that a long deletion or retraction is still running. It is for one thread.
 */
public final class Heartbeat {
  private static final Duration INTERVAL = Duration.ofSeconds(2);
  private static final int LASTS_SECONDS = 8;

  private final Notes beats;
  private long last = System.nanoTime();

  public Heartbeat(Keyspace keyspace) {
    this.beats = new Notes(keyspace, "removing");
  }

  /** Tells of progress in some collections, unless it has just done so. */
  public void beat(Set<String> collections) {
    if (System.nanoTime() - last > INTERVAL.toNanos()) {
      last = System.nanoTime();
      beats.put(collections, "", WallClock.stamp(), LASTS_SECONDS);
    }
  }

  /** Those of some collections that have had no beat in the last seconds. */
  public List<String> silent(Set<String> collections) {
    Set<String> beating = beats.get(collections).keySet();
    return collections.stream().filter(name -> !beating.contains(name)).sorted().toList();
  }
}
