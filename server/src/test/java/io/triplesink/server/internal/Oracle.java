package io.triplesink.server.internal;

import io.triplesink.formats.Cells;
import io.triplesink.graph.model.Triple;
import java.util.List;
import org.apache.jena.graph.Graph;
import org.apache.jena.sparql.ARQConstants;
import org.apache.jena.sparql.core.DatasetGraph;
import org.apache.jena.sparql.core.DatasetGraphFactory;
import org.apache.jena.sparql.engine.QueryEngineRegistry;
import org.apache.jena.sparql.engine.ref.QueryEngineRef;
import org.apache.jena.sparql.exec.QueryExec;

/**
 * Jena's reference engine in memory. It has no optimizer, and evaluates a query as it is written.
 */
final class Oracle {
  private Oracle() {}

  static QueryExec query(DatasetGraph data, String text) {
    QueryEngineRegistry engines = new QueryEngineRegistry();
    engines.add(QueryEngineRef.getFactory());
    return QueryExec.dataset(data)
        .query(text)
        .set(ARQConstants.registryQueryEngines, engines)
        .build();
  }

  static QueryExec query(Graph data, String text) {
    return query(DatasetGraphFactory.wrap(data), text);
  }

  /** The same triples, to be stored. */
  static List<Triple> cells(Graph graph) {
    return graph.stream()
        .map(
            triple ->
                new Triple(
                    Cells.encode(triple.getSubject()),
                    Cells.encode(triple.getPredicate()),
                    Cells.encode(triple.getObject())))
        .toList();
  }
}
