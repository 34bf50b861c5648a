package io.triplesink.server.internal.sparql;

import static java.util.stream.Collectors.toMap;

import io.triplesink.formats.Cells;
import io.triplesink.formats.codec.NQuads;
import io.triplesink.graph.text.Printable;
import io.triplesink.server.internal.http.Refusal;
import io.triplesink.server.internal.http.Reply;
import io.triplesink.server.internal.limit.Budget;
import io.triplesink.server.internal.read.Phrases;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.Triple;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.engine.binding.Binding;
import org.apache.jena.sparql.exec.QueryExec;
import org.apache.jena.sparql.exec.RowSet;
import org.eclipse.jetty.http.HttpStatus;

/** A result as rows of cells, which the explorer can look up. It is for the explorer alone. */
final class CellResults {
  static final String TYPE = "application/x.cells+json";

  private CellResults() {}

  static Reply of(QueryExec run, Phrases phrases) {
    if (run.getQuery().isAskType()) {
      return Reply.json(Map.of("boolean", run.ask()));
    }
    if (run.getQuery().isSelectType()) {
      RowSet rows = run.select();
      List<Var> columns = rows.getResultVars();
      return table(
          Var.varNames(columns), Results.take(rows).stream().map(row -> cells(row, columns)));
    }
    ResultGraph triples = ResultGraph.of(run, phrases);
    return table(
        List.of("s", "p", "o"),
        Stream.concat(triples.stream(), triples.notRdf().stream()).map(CellResults::cells));
  }

  private static Reply table(List<String> columns, Stream<Map<String, String>> rows) {
    return Reply.json(Map.of("columns", columns, "rows", rows.toList()));
  }

  private static Map<String, String> cells(Binding row, List<Var> columns) {
    return columns.stream()
        .filter(row::contains)
        .collect(toMap(Var::getVarName, name -> cell(row.get(name))));
  }

  private static Map<String, String> cells(Triple triple) {
    return Map.of(
        "s",
        cell(triple.getSubject()),
        "p",
        cell(triple.getPredicate()),
        "o",
        cell(triple.getObject()));
  }

  private static String cell(Node term) {
    try {
      Budget.check();
      return Phrases.isStandIn(term)
          ? NQuads.cell(term.getURI()).orElseThrow()
          : Cells.encode(term);
    } catch (IllegalArgumentException e) {
      throw new Refusal(
          HttpStatus.NOT_ACCEPTABLE_406,
          "no cell can hold a term of this result: "
              + Printable.of(String.valueOf(e.getMessage())));
    }
  }
}
