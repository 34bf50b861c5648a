package io.triplesink.server.internal;

import static io.triplesink.server.internal.Fixture.EX;
import static io.triplesink.server.internal.Oracle.bag;
import static io.triplesink.server.internal.Oracle.cells;
import static org.assertj.core.api.Assertions.assertThat;

import io.triplesink.formats.Cells;
import io.triplesink.graph.model.Triple;
import io.triplesink.server.CollectionGraph;
import io.triplesink.server.internal.Fixture.Sharded;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.jena.graph.Graph;
import org.apache.jena.graph.Node;
import org.apache.jena.riot.Lang;
import org.apache.jena.riot.RDFParser;
import org.apache.jena.sparql.core.DatasetGraph;
import org.apache.jena.sparql.core.DatasetGraphFactory;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.exec.QueryExec;
import org.apache.jena.sparql.sse.SSE;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A plan changes what a query reads, and never its result: at the endpoint, and from Java. */
class PlannedQueriesIT {
  private static final String PREFIXES =
      "PREFIX : <" + EX + "> PREFIX xsd: <http://www.w3.org/2001/XMLSchema#> ";
  private static final Path DIET = Fixture.HOME.resolve("server/src/test/resources/diet");
  private static final DatasetGraph MEMORY = DatasetGraphFactory.create();

  @BeforeAll
  static void load() {
    add("g1", ":n1 :p :n2, :n3 ; :v 1, 'x' . :n2 :p :n3 ; :q :n2 ; :v 01 .");
    add("g2", ":n1 :p :n2 ; :q :g1 . :n3 :q :n1 ; :v 2, 'x'^^xsd:token, 'x'@en .");
    Sharded.GRAPH.insertAll("diet", cells(RDFParser.source(DIET.resolve("diet.ttl")).toGraph()));
    Sharded.GRAPH
        .sources("long")
        .insertAll(
            EX + "g",
            IntStream.range(0, 1000)
                .mapToObj(i -> new Triple(EX + i, EX + "next", EX + (i + 1)))
                .toList());
  }

  @ParameterizedTest
  @CsvSource({"or-overlap.rq, total, 4000", "empty-concat.rq, all, '\"\"'"})
  void aggregateHasItsValue(String file, String column, String value) throws IOException {
    assertAnswer(
        "diet",
        Files.readString(DIET.resolve(file)),
        Map.of(Map.of(Var.alloc(column), SSE.parseNode(value)), 1L));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "* { ?a :p ?b FILTER(?a = :n1 || ?b = :n3) }",
        "(COUNT(*) AS ?n) { ?a :p ?b FILTER(?a IN (:n1, :n1)) }",
        "* { { ?a :p ?b } UNION { ?c :q ?b } FILTER(?a = :n1 || ?a = :n2) }",
        "* { { ?a :p ?b } UNION { ?c :q ?b } FILTER(?a = :n1) }",
        "* { ?a :v ?b FILTER(?b IN (1, 'x')) }",
        "* { ?a :v ?b . ?c :v ?d FILTER(?b = ?d) }",
        "* { ?a :p ?b OPTIONAL { ?b :q ?c MINUS { ?b :v ?d } } }",
        "* { VALUES ?a { :n1 :n1 } { SELECT DISTINCT ?a { ?a :p ?b } } }",
        "* { VALUES ?a { :n3 :absent } ?a :p* ?b }",
        "* { ?a :p* ?b FILTER(?b IN (:n2, :absent)) }",
        "* { VALUES (?a ?b) { (:n1 1) (:n2 1) } ?a :v+ ?b }",
        "* { ?a :v ?b { ?a :v ?c BIND(1 AS ?b) FILTER(BOUND(?c)) } }",
        "DISTINCT ?a { ?a ?p ?b } ORDER BY isIRI(?a)",
        "DISTINCT * { ?a :p [] } ORDER BY ?a LIMIT 2",
        "* { ?a :p ?b } ORDER BY ?a ?b LIMIT 9223372036854775807 OFFSET 1"
      })
  void answersAsTheQueryIsWritten(String body) {
    assertThat(assertAsWritten("SELECT " + body)).isNotEmpty();
  }

  @Test
  void generatedQueriesAreAnsweredAsWritten() {
    assertGenerated(1, 250);
  }

  @Tag("slow")
  @Test
  void andManyMoreOfThem() {
    assertGenerated(2, 2000);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          ?a :next ?b FILTER(?a IN (:5, :7, :5))                                ; 2
          ?a ?p ?b FILTER(?b = :5 || :7 = ?b || sameTerm(?b, "text"))           ; 2
          ?a :next ?b . ?b :next ?c FILTER(?c IN (:5, :7) && isIRI(?a))         ; 2
          { ?a :next ?b } UNION { ?b :next ?a } FILTER(?a IN (:5, :7))          ; 4
          ?a :next ?b OPTIONAL { ?b :next ?c } FILTER(?a = :5)                  ; 1
          :5 :next ?b OPTIONAL { ?c :next ?d FILTER(?c = ?b) }                  ; 1
          :5 :next ?b . ?c :next ?d FILTER(?b = ?c)                             ; 1
          ?a :next ?b VALUES ?a { :5 :7 }                                       ; 2
          VALUES ?a { :5 } { SELECT ?a ?c { ?a :next/:next ?c } }               ; 1
          ?a :next* ?b FILTER(?a = :998)                                        ; 3
          GRAPH ?g { ?a :next ?b FILTER(?a IN (:5, :7)) }                       ; 2
          GRAPH ?g { ?a :next ?b } FILTER(?g IN (:absent, :other))              ; 0
          """)
  void termsThatAFilterAllowsAreLookedUp(String pattern, int answers) {
    try (Meter meter = new Meter(Sharded.SETTINGS)) {
      assertThat(count(meter, pattern)).isEqualTo(answers);
      assertThat(meter.rows.get()).isLessThan(250);
    }
  }

  @Test
  void filterSparesTheLookupsOfTheRowsThatItDrops() {
    try (Meter meter = new Meter(Sharded.SETTINGS)) {
      assertThat(
              count(meter, "?a :next ?b OPTIONAL { ?b :next ?c } FILTER(STRENDS(STR(?a), '99'))"))
          .isEqualTo(10);
      assertThat(meter.lookups.get()).isLessThan(20);
    }
  }

  private static long count(Meter meter, String pattern) {
    Graph graph = new CollectionGraph(meter.graph, "long");
    try (QueryExec query =
        QueryExec.graph(graph).query(PREFIXES + "SELECT * {" + pattern + "}").build()) {
      return query.select().stream().count();
    }
  }

  private static void assertGenerated(long seed, int count) {
    RandomQueries queries = new RandomQueries(seed);
    long withRows =
        IntStream.range(0, count).filter(i -> !assertAsWritten(queries.next()).isEmpty()).count();
    assertThat(withRows).isGreaterThan(count / 3);
  }

  private static Map<Map<Var, Node>, Long> assertAsWritten(String query) {
    Map<Map<Var, Node>, Long> expected = bag(Oracle.query(MEMORY, PREFIXES + query));
    assertAnswer("planned", PREFIXES + query, expected);
    return expected;
  }

  private static void assertAnswer(
      String collection, String query, Map<Map<Var, Node>, Long> expected) {
    String endpoint = Sharded.SERVER.address() + "collections/" + collection + "/sparql";
    Graph graph = new CollectionGraph(Sharded.GRAPH, collection);
    assertThat(bag(QueryExec.graph(graph).query(query).build()))
        .as("from Java: %s", query)
        .isEqualTo(expected);
    assertThat(bag(QueryExec.service(endpoint).query(query).build()))
        .as("at the endpoint: %s", query)
        .isEqualTo(expected);
  }

  private static void add(String source, String turtle) {
    Graph graph = RDFParser.fromString(PREFIXES + turtle, Lang.TURTLE).toGraph();
    Sharded.GRAPH.sources("planned").insertAll(EX + source, cells(graph));
    MEMORY.addGraph(Cells.decode(EX + source), graph);
    graph.find().forEach(MEMORY.getDefaultGraph()::add);
  }
}
