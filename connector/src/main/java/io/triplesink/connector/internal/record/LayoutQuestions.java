package io.triplesink.connector.internal.record;

import io.triplesink.graph.internal.api.Cluster;
import io.triplesink.graph.internal.api.Store;
import io.triplesink.graph.internal.api.change.Change;
import io.triplesink.graph.internal.api.change.Keys;
import io.triplesink.graph.internal.api.failure.Futures;
import io.triplesink.graph.internal.api.failure.Outages;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * What one record needs to know of its keyspaces: whose they are, and whether they keep sources and
 * hold its long triples. Decoding notes what cannot be answered at once, and is repeated once the
 * keyspaces have been asked. It is for one thread at a time.
 */
public final class LayoutQuestions {
  private final CompletableFuture<Cluster> connected;
  private final Map<String, Consumer<Store>> unowned = new LinkedHashMap<>();
  private final Set<String> unasked = new HashSet<>();
  private final Map<String, Boolean> keepSources = new HashMap<>();
  private final Set<Reading.Routed> undecided = new HashSet<>();
  private final Set<Reading.Routed> held = new HashSet<>();
  private final Map<Reading.Routed, IllegalArgumentException> refused = new HashMap<>();

  public LayoutQuestions(CompletableFuture<Cluster> connected) {
    this.connected = connected;
  }

  public boolean areAnswered() {
    return unowned.isEmpty() && unasked.isEmpty() && undecided.isEmpty();
  }

  /** Asks the keyspaces, for as long as an outage lasts. */
  public void answer(Cluster cluster) {
    unowned.forEach((name, ask) -> Outages.waitOut(() -> ask.accept(cluster.store(name))));
    unowned.clear();
    for (String keyspace : unasked) {
      keepSources.put(
          keyspace, Outages.waitOut(() -> Futures.await(cluster.store(keyspace).holdsSources())));
    }
    unasked.clear();
    for (Reading.Routed routed : undecided) {
      try {
        Outages.waitOut(
            () -> cluster.store(routed.keyspace()).check((Change.Edit) routed.change()));
        held.add(routed);
      } catch (IllegalArgumentException refusal) {
        refused.put(routed, refusal);
      }
    }
    undecided.clear();
  }

  /** Notes how to find out whose a keyspace is. */
  void askOwner(String keyspace, Consumer<Store> question) {
    unowned.putIfAbsent(keyspace, question);
  }

  /** A guess, unless the questions {@link #areAnswered} afterwards. It never waits. */
  boolean keepsSources(String keyspace) {
    if (!keepSources.containsKey(keyspace) && !unasked.contains(keyspace)) {
      CompletableFuture<Boolean> answer =
          connected.isDone()
              ? connected.join().store(keyspace).holdsSources()
              : new CompletableFuture<>();
      if (answer.isDone() && !answer.isCompletedExceptionally()) {
        keepSources.put(keyspace, answer.join());
      } else {
        unasked.add(keyspace);
      }
    }
    return keepSources.getOrDefault(keyspace, true);
  }

  /** Throws {@link IllegalArgumentException} for a change that is known to be too long. */
  void check(Change change, Supplier<String> keyspace) {
    if (change instanceof Change.OfTriple one && !Keys.fitsEveryLayout(one.row())) {
      Reading.Routed routed = new Reading.Routed(keyspace.get(), change);
      IllegalArgumentException refusal = refused.get(routed);
      if (refusal != null) {
        throw refusal;
      }
      if (!held.contains(routed) && unasked.isEmpty()) {
        undecided.add(routed);
      }
    }
  }
}
