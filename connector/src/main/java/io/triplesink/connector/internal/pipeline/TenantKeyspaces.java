package io.triplesink.connector.internal.pipeline;

import io.triplesink.connector.internal.outage.Outages;
import io.triplesink.connector.internal.record.Reading;
import io.triplesink.graph.KnowledgeGraph;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/**
 * Gets each tenant's keyspace ready, apart from the writes, since creating one takes seconds. Its
 * methods are for the task's thread.
 */
final class TenantKeyspaces {
  static final CompletableFuture<?> READY = CompletableFuture.completedFuture(null);

  private final CompletableFuture<KnowledgeGraph> connected;
  private final TaskThreads threads;
  private final Executor checker;
  private final Executor creator;
  private final Map<String, CompletableFuture<?>> keyspaces = new HashMap<>();

  /** The task's own keyspace counts as ready, since nothing is dispatched before it is. */
  TenantKeyspaces(String own, CompletableFuture<KnowledgeGraph> connected, TaskThreads threads) {
    this.connected = connected;
    this.threads = threads;
    this.checker = threads.pool(1);
    // One at a time, as Cassandra changes its schema, so that the first need not wait for the last.
    this.creator = threads.pool(1);
    keyspaces.put(own, READY);
  }

  /** What a record's changes must wait for: {@link #READY} itself if nothing. */
  CompletableFuture<?> readyFor(Reading reading) {
    Set<CompletableFuture<?>> pending = new HashSet<>();
    for (Reading.Routed change : reading.changes()) {
      CompletableFuture<?> ready = keyspaces.computeIfAbsent(change.keyspace(), this::prepare);
      if (!ready.isDone() || ready.isCompletedExceptionally()) {
        pending.add(ready);
      }
    }
    return switch (pending.size()) {
      case 0 -> READY;
      case 1 -> pending.iterator().next();
      default -> CompletableFuture.allOf(pending.toArray(CompletableFuture<?>[]::new));
    };
  }

  private CompletableFuture<?> prepare(String keyspace) {
    return threads.watch(
        connected
            .thenApply(graph -> graph.inKeyspace(keyspace).changes())
            .thenComposeAsync(
                store ->
                    Outages.waitOut(store::isPrepared)
                        ? CompletableFuture.<Void>completedFuture(null)
                        : CompletableFuture.runAsync(
                            () -> Outages.waitOut(store::prepare), creator),
                checker));
  }
}
