package io.triplesink.graph.internal.verify;

import static java.util.stream.Collectors.toSet;

import io.triplesink.graph.internal.api.change.SourceName;
import io.triplesink.graph.internal.api.failure.Futures;
import io.triplesink.graph.internal.fence.Fence;
import io.triplesink.graph.internal.fence.Fences;
import io.triplesink.graph.internal.fence.SourceFences;
import io.triplesink.graph.internal.schema.Keyspace;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;

/** Tells a deletion or a retraction that is running from one that was interrupted. */
public final class RunningDeletions {
  private static final Duration POLL = Duration.ofMillis(200);

  private final Keyspace keyspace;
  private final Fences fences;
  private final Predicate<String> chosen;
  private final Map<String, Fence> givenUp = new HashMap<>();

  public RunningDeletions(Keyspace keyspace, Predicate<String> chosen) {
    this.keyspace = keyspace;
    this.fences = new Fences(keyspace);
    this.chosen = chosen;
  }

  /** Waits a while for the deletions under way now, and returns the collections of those left. */
  public Set<String> unfinished() {
    Map<String, Fence> waiting = new TreeMap<>(fences.all(keyspace.current()));
    waiting.entrySet().removeIf(e -> !e.getValue().isUnfinished() || !chosen.test(e.getKey()));
    long limit = System.nanoTime() + keyspace.waits().deletions().toNanos();
    while (!givenUp.entrySet().containsAll(waiting.entrySet()) && System.nanoTime() - limit < 0) {
      Futures.sleep(POLL);
      Map<String, Fence> now = fences.read(waiting.keySet());
      waiting
          .entrySet()
          .removeIf(
              e -> now.getOrDefault(e.getKey(), Fence.NONE).finished() >= e.getValue().raised());
    }
    givenUp.putAll(waiting);
    return waiting.keySet();
  }

  /** The same for retractions, which are far more to read. */
  public Set<String> unfinishedRetractions() {
    SourceFences sources = new SourceFences(keyspace);
    Map<SourceName, Long> waiting = sources.unfinished(keyspace.current(), chosen);
    long limit = System.nanoTime() + keyspace.waits().deletions().toNanos();
    while (!waiting.isEmpty() && System.nanoTime() - limit < 0) {
      Futures.sleep(POLL);
      Map<SourceName, Fence> now = sources.read(waiting.keySet());
      waiting
          .entrySet()
          .removeIf(e -> now.getOrDefault(e.getKey(), Fence.NONE).finished() >= e.getValue());
    }
    return waiting.keySet().stream().map(SourceName::collection).collect(toSet());
  }
}
