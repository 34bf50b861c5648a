package io.triplesink.graph.internal.verify;

import static java.util.stream.Collectors.toSet;

import io.triplesink.graph.failure.Futures;
import io.triplesink.graph.internal.claim.SourceName;
import io.triplesink.graph.internal.schema.Schema;
import io.triplesink.graph.internal.toolkit.fence.Fence;
import io.triplesink.graph.internal.toolkit.fence.Fences;
import io.triplesink.graph.internal.toolkit.fence.Retractions;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/** Tells a deletion or a retraction that is about to end from one that is not. */
public final class RunningDeletions {
  private static final Duration POLL = Duration.ofMillis(200);

  private final Schema schema;
  private final Predicate<String> chosen;
  private final Map<String, Long> givenUp = new HashMap<>();

  public RunningDeletions(Schema schema, Predicate<String> chosen) {
    this.schema = schema;
    this.chosen = chosen;
  }

  /** Waits a while for the deletions under way now, and returns the collections of those left. */
  public Set<String> unfinished() {
    Map<String, Long> waiting = schema.current().unfinishedDeletions(schema.keyspace());
    waiting.keySet().removeIf(chosen.negate());
    await(Fences.ofCollections(schema.keyspace()), waiting, givenUp);
    givenUp.putAll(waiting);
    return waiting.keySet();
  }

  /** The same for retractions, which are far more to read. */
  public Set<String> unfinishedRetractions() {
    Map<SourceName, Long> waiting = schema.current().unfinishedRetractions(schema.keyspace());
    waiting.keySet().removeIf(source -> !chosen.test(source.collection()));
    await(new Retractions(schema.keyspace()).fences(), waiting, Map.of());
    return waiting.keySet().stream().map(SourceName::collection).collect(toSet());
  }

  private <K> void await(Fences<K> fences, Map<K, Long> waiting, Map<K, Long> hopeless) {
    long limit = System.nanoTime() + schema.waits().deletions().toNanos();
    while (!hopeless.entrySet().containsAll(waiting.entrySet()) && System.nanoTime() - limit < 0) {
      Futures.sleep(POLL);
      Function<K, Fence> now = fences.read(waiting.keySet());
      waiting.entrySet().removeIf(e -> now.apply(e.getKey()).finished() >= e.getValue());
    }
  }
}
