package io.triplesink.server;

import io.triplesink.graph.KnowledgeGraph;
import io.triplesink.graph.change.Keys;
import io.triplesink.graph.model.GraphException;
import io.triplesink.server.internal.join.JoinEngine;
import io.triplesink.server.internal.join.QueryGraphs;
import io.triplesink.server.internal.read.Phrases;
import io.triplesink.server.internal.read.Statistics;
import org.apache.jena.graph.Triple;
import org.apache.jena.graph.impl.GraphBase;
import org.apache.jena.util.iterator.ExtendedIterator;

/**
 * A collection as a read-only Jena graph, whose terms are the {@linkplain Cells decoded} cells.
 *
 * <pre>{@code
 * try (QueryExec query = QueryExec.graph(new CollectionGraph(graph, "zoo")).query(text).build()) {
 *   query.select().forEachRemaining(System.out::println);
 * }
 * }</pre>
 *
 * <p>Each {@code find} is one lookup, paged as it is used. A query over this graph alone joins its
 * most selective pattern first and looks ahead concurrently, and its {@code GRAPH} and {@code FROM}
 * read the sources. The graph is thread-safe and keeps no triple between calls; {@link #size} reads
 * the whole collection. A lookup that fails throws {@link GraphException}.
 */
public final class CollectionGraph extends GraphBase {
  static {
    JoinEngine.register(CollectionGraph.class, CollectionGraph::graphs);
  }

  private final KnowledgeGraph graph;
  private final String collection;
  private final Statistics statistics = new Statistics();

  /** A view of a collection. The knowledge graph stays the caller's to close. */
  public CollectionGraph(KnowledgeGraph graph, String collection) {
    Keys.check(collection);
    this.graph = graph;
    this.collection = collection;
  }

  @Override
  protected ExtendedIterator<Triple> graphBaseFind(Triple pattern) {
    return graphs().find(pattern);
  }

  private QueryGraphs graphs() {
    return new QueryGraphs(graph, collection, Phrases.TEXT, statistics);
  }
}
