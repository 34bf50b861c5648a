package io.triplesink.server.internal.keyspace;

import io.triplesink.graph.KnowledgeGraph;
import io.triplesink.graph.model.Sources;
import io.triplesink.server.internal.http.Call;
import io.triplesink.server.internal.http.Parameters;

/**
 * A request that reads a graph.
 *
 * @param graph as far as both its token and its parameters show it
 */
public record Read(Call call, Parameters given, KnowledgeGraph graph) {
  public String collection() {
    return call.collection();
  }

  public Sources sources() {
    return graph.sources(call.collection());
  }
}
