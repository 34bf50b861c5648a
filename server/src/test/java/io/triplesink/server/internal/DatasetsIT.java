package io.triplesink.server.internal;

import static io.triplesink.server.internal.Fixture.EX;
import static io.triplesink.server.internal.Fixture.encode;
import static io.triplesink.server.internal.Fixture.get;
import static io.triplesink.server.internal.Fixture.post;
import static org.assertj.core.api.Assertions.assertThat;

import io.triplesink.graph.model.Triple;
import io.triplesink.server.CollectionGraph;
import io.triplesink.server.internal.Fixture.Answer;
import io.triplesink.server.internal.Fixture.Sharded;
import java.util.List;
import org.apache.jena.sparql.exec.QueryExec;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A request that names a dataset sees only the sources that it names, and a blank names none. */
class DatasetsIT {
  private static final String ENDPOINT = Sharded.SERVER.address() + "collections/scoped/sparql";
  private static final String FORM = "application/x-www-form-urlencoded";
  private static final String QUERY = "application/sparql-query";
  private static final String ALL =
      "SELECT ?o %s { { ?s ?p ?o } UNION { GRAPH ?g { ?s ?p ?o } } } ORDER BY ?o";

  @BeforeAll
  static void load() {
    Sharded.GRAPH.insertAll("scoped", List.of(new Triple(EX + "s", EX + "p", "unsourced")));
    for (String source : List.of("a", "b")) {
      Sharded.GRAPH
          .sources("scoped")
          .insertAll("urn:" + source, List.of(new Triple(EX + "s", EX + "p", source)));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "other=,                                     '',           a a b b unsourced",
    "default-graph-uri=,                         '',           ''",
    "default-graph-uri,                          '',           ''",
    "default-graph-uri=+,                        '',           ''",
    "named-graph-uri=,                           '',           ''",
    "default-graph-uri=&named-graph-uri=,        '',           ''",
    "default-graph-uri=urn:triplesink:source:,   '',           ''",
    "named-graph-uri=urn:triplesink:source:,     '',           ''",
    "default-graph-uri=urn:x-arq:UnionGraph,     '',           ''",
    "default-graph-uri=,                         FROM <urn:a>, ''",
    "default-graph-uri=&default-graph-uri=urn:a, '',           a",
    "named-graph-uri=&named-graph-uri=urn:b,     '',           b"
  })
  void parametersChooseTheSourcesHoweverTheyAreSent(String parameters, String from, String seen)
      throws Exception {
    String text = ALL.formatted(from);
    String form = "query=" + encode(text);
    String address = ENDPOINT + "?" + parameters;

    for (Answer answer :
        List.of(
            get(address + "&" + form),
            post(ENDPOINT, FORM, form + "&" + parameters),
            post(address, FORM, form),
            post(address, QUERY, text))) {
      assertThat(values(answer)).isEqualTo(seen);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "FROM <>,                             ''",
    "FROM NAMED <>,                       ''",
    "FROM <urn:triplesink:source:>,       ''",
    "FROM NAMED <urn:triplesink:source:>, ''",
    "FROM <urn:x-arq:DefaultGraph>,       ''",
    "FROM <urn:a>,                        a",
    "FROM NAMED <urn:b>,                  b"
  })
  void clausesChooseTheSourcesAtTheEndpointAndFromJava(String from, String seen) throws Exception {
    String text = ALL.formatted(from);

    assertThat(values(post(ENDPOINT, QUERY, text))).isEqualTo(seen);
    try (QueryExec query =
        QueryExec.graph(new CollectionGraph(Sharded.GRAPH, "scoped")).query(text).build()) {
      List<String> values =
          query.select().stream().map(row -> row.get("o").getLiteralLexicalForm()).toList();
      assertThat(String.join(" ", values)).isEqualTo(seen);
    }
  }

  @Test
  void blankGraphDescribesNothing() throws Exception {
    String describe = ENDPOINT + "?query=" + encode("DESCRIBE <" + EX + "s>");

    assertThat(get(describe).body()).contains("unsourced");
    assertThat(get(describe + "&default-graph-uri=").body()).isBlank();
  }

  @Test
  void blankGraphIsRefusedWhereNoSourcesAreKept() throws Exception {
    assertThat(get("collections/zoo/sparql?query=ASK%7B%7D&default-graph-uri=").error())
        .startsWith("400 default-graph-uri");
  }

  private static String values(Answer answer) throws Exception {
    assertThat(answer.status()).as(answer.body()).isEqualTo(200);
    return String.join(" ", answer.json().findValuesAsText("value"));
  }
}
