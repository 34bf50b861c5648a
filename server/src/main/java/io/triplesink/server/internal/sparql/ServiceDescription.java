package io.triplesink.server.internal.sparql;

import io.triplesink.server.internal.http.Call;
import io.triplesink.server.internal.http.Reply;
import io.triplesink.server.internal.read.Phrases;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.query.QueryFactory;
import org.apache.jena.sparql.exec.QueryExec;
import org.apache.jena.sparql.graph.GraphFactory;

/** What an endpoint says of itself, in the vocabulary of SPARQL 1.1 Service Description. */
final class ServiceDescription {
  private static final String QUERY =
      """
      PREFIX sd: <http://www.w3.org/ns/sparql-service-description#>
      PREFIX formats: <http://www.w3.org/ns/formats/>
      CONSTRUCT {
        [] a sd:Service ;
          sd:endpoint ?endpoint ;
          sd:supportedLanguage sd:SPARQL11Query ;
          sd:feature sd:UnionDefaultGraph ;
          sd:resultFormat
            formats:SPARQL_Results_JSON, formats:SPARQL_Results_XML, formats:SPARQL_Results_CSV,
            formats:SPARQL_Results_TSV, formats:Turtle, formats:N-Triples, formats:JSON-LD,
            formats:RDF_XML ;
          sd:defaultDataset [ a sd:Dataset ; sd:defaultGraph [ a sd:Graph ] ]
      } {}
      """;

  private ServiceDescription() {}

  static Reply of(Call call) {
    try (QueryExec run =
        QueryExec.graph(GraphFactory.createDefaultGraph())
            .query(QueryFactory.create(QUERY))
            .substitution("endpoint", NodeFactory.createURI(call.address()))
            .build()) {
      return Results.of(run, Phrases.TEXT, call.accept());
    }
  }
}
