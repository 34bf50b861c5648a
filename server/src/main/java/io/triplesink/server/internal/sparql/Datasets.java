package io.triplesink.server.internal.sparql;

import io.triplesink.server.internal.http.Parameters;
import io.triplesink.server.internal.http.Refusal;
import io.triplesink.server.internal.join.QueryGraphs;
import java.util.List;
import org.apache.jena.query.Query;

/** FROM, FROM NAMED and the protocol's graph parameters, which name sources and load nothing. */
final class Datasets {
  private static final String DEFAULT = "default-graph-uri";
  private static final String NAMED = "named-graph-uri";
  private static final int MOST_GRAPHS = 1000;

  private Datasets() {}

  /**
   * The graphs that a request asks for. Its parameters may be any text, and win over the query's
   * clauses, which are taken out of it. A blank one counts too, and shows nothing: it is what a
   * program sends whose list of allowed sources is empty.
   */
  static QueryGraphs take(Query query, Parameters given, QueryGraphs whole) {
    List<String> merged = given.all(DEFAULT);
    List<String> named = given.all(NAMED);
    String what = merged.isEmpty() ? NAMED : DEFAULT;
    boolean asked = given.has(DEFAULT) || given.has(NAMED);
    if (!asked) {
      merged = List.copyOf(query.getGraphURIs());
      named = List.copyOf(query.getNamedGraphURIs());
      what = "FROM";
    }
    query.getGraphURIs().clear();
    query.getNamedGraphURIs().clear();
    if (!asked && merged.isEmpty() && named.isEmpty()) {
      return whole;
    }
    if (!whole.keepsSources()) {
      throw Refusal.noSources(what);
    }
    if (merged.size() + named.size() > MOST_GRAPHS) {
      throw Refusal.overLimit("the request names over " + MOST_GRAPHS + " graphs: name fewer");
    }
    return whole.from(merged, named);
  }
}
