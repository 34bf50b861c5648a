package io.triplesink.server.internal;

import static io.triplesink.server.internal.Fixture.EX;
import static io.triplesink.server.internal.Fixture.encode;
import static io.triplesink.server.internal.Fixture.get;
import static org.assertj.core.api.Assertions.assertThat;

import io.triplesink.formats.Cells;
import io.triplesink.formats.codec.NQuads;
import io.triplesink.graph.model.Triple;
import io.triplesink.server.CollectionGraph;
import io.triplesink.server.internal.Fixture.Sharded;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.jena.graph.Node;
import org.apache.jena.sparql.core.DatasetGraph;
import org.apache.jena.sparql.core.DatasetGraphFactory;
import org.apache.jena.sparql.core.Quad;
import org.apache.jena.sparql.exec.QueryExec;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds GRAPH and FROM to the answers of Jena in memory, and to names that Jena cannot have. */
class NamedGraphsIT {
  private static final String PREFIX = "PREFIX : <" + EX + "> ";
  private static final String ROOT = Sharded.SERVER.address() + "collections/";
  private static final DatasetGraph MEMORY = DatasetGraphFactory.create();
  private static final List<String> ODD =
      List.of(
          "doc 7", "_:b", "s3://docs/7", "<s3://docs/7>", "\"x\"@en", "urn:triplesink:source:a");

  @BeforeAll
  static void load() {
    add("g1", "a knows b", "b knows c", "a likes c", "g1 by a");
    add("g2", "a knows b", "c knows d", "b likes b", "g1 by d");
    add("g3", "d likes a");
    add("", "a knows b", "d knows e");
    for (String source : ODD) {
      Sharded.GRAPH.sources("odd names").insertAll(source, List.of(new Triple("s", "p", source)));
    }
  }

  private static void add(String source, String... lines) {
    List<Triple> triples =
        Stream.of(lines)
            .map(line -> line.split(" ", -1))
            .map(cells -> new Triple(EX + cells[0], EX + cells[1], EX + cells[2]))
            .toList();
    List<Node> graphs = new ArrayList<>(List.of(Quad.defaultGraphIRI));
    if (source.isEmpty()) {
      Sharded.GRAPH.insertAll("graphs", triples);
    } else {
      Sharded.GRAPH.sources("graphs").insertAll(EX + source, triples);
      graphs.add(Cells.decode(EX + source));
    }
    for (Node graph : graphs) {
      triples.forEach(
          t -> MEMORY.add(graph, Cells.decode(t.s()), Cells.decode(t.p()), Cells.decode(t.o())));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "* { ?s ?p ?o }",
        "* { GRAPH ?g { ?s ?p ?o } }",
        "* { GRAPH ?g { :a :knows :b } }",
        "* { GRAPH ?g {} }",
        "* { { GRAPH :g1 {} } UNION { GRAPH :absent { BIND(1 AS ?n) } } }",
        "* { GRAPH :g2 { ?s :knows ?o } }",
        "* { GRAPH ?g { ?a :knows ?b . ?b :knows ?c } }",
        "* { GRAPH ?g { ?a ?p ?a } }",
        "* { GRAPH ?g { ?g :by ?who } }",
        "* { GRAPH ?g { ?a :knows ?b FILTER(!BOUND(?g)) } }",
        "* { GRAPH ?g { ?a :knows ?b OPTIONAL { ?a :likes ?c } } }",
        "* { GRAPH ?g { OPTIONAL { :a :likes ?c } } }",
        "* { GRAPH ?g { ?a :knows ?b MINUS { ?a :likes ?c } } }",
        "* { GRAPH ?g { ?a :knows ?b FILTER NOT EXISTS { ?b :likes ?c } BIND(1 AS ?n) } }",
        "* { GRAPH ?g { { ?a :knows ?b } UNION { ?a :likes ?b } } }",
        "* { GRAPH ?g { :a :knows+ ?b } }",
        "* { GRAPH ?g { ?a :knows ?b { ?c :likes ?d FILTER(!BOUND(?a)) } } }",
        "* { GRAPH ?g { ?a :knows ?b OPTIONAL { ?c :likes ?d OPTIONAL { ?d ?p ?a } } } }",
        "* { GRAPH ?g { ?a :knows ?b VALUES ?a { :a :c } } }",
        "* { ?a :knows ?b GRAPH ?g { ?b :knows ?c MINUS { ?a :likes ?d } } }",
        "* { GRAPH ?g { ?a :likes ?c . ?a :knows+ ?b } }",
        "* { GRAPH ?g { SELECT (COUNT(*) AS ?n) { ?s ?p ?o } } }",
        "* { GRAPH ?g { ?a :knows ?b GRAPH ?h { ?b :knows ?c } } }",
        "* { ?a :knows ?b OPTIONAL { GRAPH ?g { ?a :knows ?b } } }",
        "* { ?a :knows ?b FILTER NOT EXISTS { GRAPH ?g { ?a :knows ?b } } }",
        "* { ?g :by ?who GRAPH ?g { ?a :likes ?b } }",
        "* { GRAPH ?g { ?a :likes ?b } FILTER(?g IN (:g1, :g3)) }",
        "?g (COUNT(*) AS ?n) { GRAPH ?g { ?s ?p ?o } } GROUP BY ?g",
        "* FROM :g1 { ?s ?p ?o }",
        "* FROM :g1 FROM :g2 FROM :absent { ?a :knows ?b . ?b :knows ?c }",
        "* FROM :g1 { ?a :knows ?b OPTIONAL { GRAPH ?g { ?a ?p ?b } } }",
        "* FROM NAMED :g2 { { ?s ?p ?o } UNION { GRAPH ?g { ?s ?p ?o } } UNION { GRAPH :g1 {} } }"
      })
  void answersAsJenaDoesInMemory(String body) {
    String query = PREFIX + "SELECT " + body;

    try (QueryExec expected = Oracle.query(MEMORY, query);
        QueryExec served = QueryExec.service(ROOT + "graphs/sparql").query(query).build()) {
      assertThat(served.select().stream().toList())
          .isNotEmpty()
          .containsExactlyInAnyOrderElementsOf(expected.select().stream().toList());
    }
  }

  @Test
  void sourceThatIsNoIriOrBlankNodeIsALiteral() throws Exception {
    assertThat(
            csv(
                "odd names",
                "SELECT ?o { GRAPH ?g { ?s ?p ?o } FILTER(!isLiteral(?g) && !isBlank(?g)) }",
                ""))
        .containsExactly("s3://docs/7");
    assertThat(
            csv(
                "odd names",
                "SELECT (COUNT(*) AS ?n) { GRAPH ?g { ?s ?p ?o } GRAPH ?g { ?t ?q ?o } }",
                ""))
        .containsExactly("6");
    assertThat(csv("odd names", "SELECT ?o { VALUES ?g { 'doc 7' '' } GRAPH ?g { ?s ?p ?o } }", ""))
        .containsExactly("doc 7");
    assertThat(csv("odd names", "SELECT ?o { GRAPH ?g { ?s ?p ?o } FILTER(?g = 'doc 7') }", ""))
        .containsExactly("doc 7");
  }

  @ParameterizedTest
  @CsvSource({"s3://docs/7, s3://docs/7", "urn:triplesink:source:doc%207, doc 7"})
  void graphHasTheNameThatNQuadsGiveIt(String iri, String source) throws Exception {
    assertThat(NQuads.line(new Triple("s", "p", "o"), source)).endsWith("<" + iri + "> .");
    for (String form :
        List.of(
            "{ GRAPH <%s> { ?s ?p ?o } }",
            "{ VALUES ?g { <%s> } GRAPH ?g { ?s ?p ?o } }",
            "FROM <%s> { ?s ?p ?o }",
            "FROM NAMED <%s> { GRAPH ?g { ?s ?p ?o } }")) {
      assertThat(csv("odd names", "SELECT ?o " + form.replace("%s", iri), ""))
          .as(form)
          .containsExactly(source);
    }
    assertThat(csv("odd names", "SELECT ?o { ?s ?p ?o }", "&default-graph-uri=" + encode(iri)))
        .containsExactly(source);
  }

  @Test
  void protocolParametersAreAnyTextAndWinOverTheQuery() throws Exception {
    assertThat(csv("odd names", "SELECT ?o FROM :g1 { ?s ?p ?o }", "&default-graph-uri=doc+7"))
        .containsExactly("doc 7");
    String two = "&default-graph-uri=&named-graph-uri=" + EX + "g1&named-graph-uri=" + EX + "g3";
    assertThat(csv("graphs", "SELECT ?g { GRAPH ?g {} }", two))
        .containsExactlyInAnyOrder(EX + "g1", EX + "g3");
  }

  @Test
  void describeReadsOnlyTheDefaultGraph() throws Exception {
    assertThat(get(ROOT + "graphs/sparql?query=" + encode(PREFIX + "DESCRIBE :b FROM :g2")).body())
        .contains(":likes")
        .doesNotContain(":knows");
  }

  @Test
  void variableCostsNoLookupForASourceWithoutAMatch() {
    for (int i = 0; i < 30; i++) {
      Sharded.GRAPH.sources("apart").insertAll("doc " + i, List.of(new Triple(EX + i, "p", "o")));
    }
    try (Meter meter = new Meter(Sharded.SETTINGS);
        QueryExec query =
            QueryExec.graph(new CollectionGraph(meter.graph, "apart"))
                .query("SELECT ?g { GRAPH ?g { <" + EX + "7> ?p ?o . ?s ?p ?o } }")
                .build()) {
      assertThat(query.select().stream().map(row -> row.get("g")))
          .containsExactly(Cells.decode("doc 7"));
      assertThat(meter.lookups.get()).isBetween(1, 6);
    }
  }

  private static List<String> csv(String collection, String query, String more) throws Exception {
    String address = ROOT + encode(collection) + "/sparql?query=" + encode(PREFIX + query) + more;
    Fixture.Answer answer = get(address, "Accept", "text/csv");
    assertThat(answer.status()).as(answer.body()).isEqualTo(200);
    return answer.body().lines().skip(1).toList();
  }
}
