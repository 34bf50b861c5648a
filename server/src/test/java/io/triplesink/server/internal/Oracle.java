package io.triplesink.server.internal;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import io.triplesink.formats.Cells;
import io.triplesink.graph.model.Triple;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.jena.graph.Graph;
import org.apache.jena.graph.Node;
import org.apache.jena.sparql.ARQConstants;
import org.apache.jena.sparql.core.DatasetGraph;
import org.apache.jena.sparql.core.DatasetGraphFactory;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.engine.QueryEngineRegistry;
import org.apache.jena.sparql.engine.ref.QueryEngineRef;
import org.apache.jena.sparql.exec.QueryExec;
import org.apache.jena.sparql.exec.RowSet;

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

  /** How often each row comes. */
  static Map<Map<Var, Node>, Long> bag(QueryExec query) {
    try (query) {
      RowSet rows = query.select();
      List<Map<Var, Node>> all = new ArrayList<>();
      rows.forEachRemaining(
          row -> {
            Map<Var, Node> values = new HashMap<>();
            row.forEach(values::put);
            values.keySet().retainAll(rows.getResultVars());
            all.add(values);
          });
      return all.stream().collect(groupingBy(row -> row, counting()));
    }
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
