package io.triplesink.connector.internal.pipeline;

import io.triplesink.connector.internal.outage.Outages;
import io.triplesink.connector.internal.record.Reading;
import io.triplesink.graph.KnowledgeGraph;
import io.triplesink.graph.change.Change;
import io.triplesink.graph.change.Write;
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
  private final List<Write> writes = new ArrayList<>();
  private final Map<String, Filling> filling = new HashMap<>();

  /** A keyspace's latest write. */
  private static final class Filling {
    final Write write;
    Size size = Size.NONE;

    Filling(Write write) {
      this.write = write;
    }
  }

  /** No one write holds more than the limit. */
  Batch(KnowledgeGraph graph, Size limit) {
    this.graph = graph;
    this.limit = limit;
  }

  void add(Reading.Routed routed, long stamp) {
    int bytes = routed.change() instanceof Change.Edit edit ? edit.size() : 0;
    Filling open = filling.get(routed.keyspace());
    if (open == null || open.size.reaches(limit)) {
      open = new Filling(graph.inKeyspace(routed.keyspace()).changes().newWrite());
      filling.put(routed.keyspace(), open);
      writes.add(open.write);
    }
    open.write.add(routed.change(), stamp);
    open.size = open.size.plus(new Size(1, bytes));
  }

  void run() {
    writes.forEach(write -> Outages.waitOut(write::send));
    afterChanges.forEach(Runnable::run);
  }
}
