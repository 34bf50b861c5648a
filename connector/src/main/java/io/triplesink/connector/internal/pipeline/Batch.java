package io.triplesink.connector.internal.pipeline;

import io.triplesink.connector.internal.outage.Outages;
import io.triplesink.connector.internal.record.Reading;
import io.triplesink.graph.KnowledgeGraph;
import io.triplesink.graph.change.Batcher;
import io.triplesink.graph.change.Change;
import io.triplesink.graph.change.Stamped;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** The stamped work of some records, for one thread to do. */
final class Batch {
  final CompletableFuture<Void> done = new CompletableFuture<>();
  final List<Runnable> afterChanges = new ArrayList<>();
  Size size = Size.NONE;
  long lastTime;

  private final KnowledgeGraph graph;
  private final Size limit;
  private final List<Runnable> changes = new ArrayList<>();
  private final Map<String, Batcher<Stamped>> filling = new HashMap<>();

  /** No one write holds more than the limit. */
  Batch(KnowledgeGraph graph, Size limit) {
    this.graph = graph;
    this.limit = limit;
  }

  void add(Reading.Routed routed, long stamp) {
    int bytes = routed.change() instanceof Change.Edit edit ? edit.size() : 0;
    filling
        .computeIfAbsent(routed.keyspace(), this::batcher)
        .add(new Stamped(routed.change(), stamp), 1, bytes);
  }

  void run() {
    filling.values().forEach(Batcher::flush);
    changes.forEach(Outages::waitOut);
    afterChanges.forEach(Runnable::run);
  }

  private Batcher<Stamped> batcher(String keyspace) {
    return new Batcher<>(
        limit.changes(),
        limit.bytes(),
        full -> changes.add(() -> graph.inKeyspace(keyspace).changes().write(full)));
  }
}
