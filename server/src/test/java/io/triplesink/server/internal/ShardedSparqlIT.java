package io.triplesink.server.internal;

import static io.triplesink.server.internal.Fixture.EX;
import static org.assertj.core.api.Assertions.assertThat;

import io.triplesink.formats.Cells;
import io.triplesink.graph.model.Triple;
import java.util.ArrayList;
import java.util.List;
import org.apache.jena.graph.Graph;
import org.apache.jena.graph.GraphMemFactory;
import org.apache.jena.sparql.exec.QueryExec;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the endpoint of a sharded keyspace to the answers of Jena in memory. */
class ShardedSparqlIT {
  private static final Graph MEMORY = GraphMemFactory.createDefaultGraph();

  /** The first write makes the prefixes hot, and the second puts rows, some again, behind them. */
  @BeforeAll
  static void load() {
    List<Triple> triples = new ArrayList<>();
    for (int i = 0; i < 300; i++) {
      triples.add(new Triple(EX + i, EX + "kind", EX + "link"));
      triples.add(new Triple(EX + i, EX + "next", EX + i * i % 31));
    }
    triples.add(new Triple(EX + 7, EX + "says", "x".repeat(100_000)));
    Fixture.Sharded.GRAPH.insertAll("hubs", triples.subList(0, 100));
    Fixture.Sharded.GRAPH.insertAll("hubs", triples);
    triples.forEach(t -> MEMORY.add(Cells.decode(t.s()), Cells.decode(t.p()), Cells.decode(t.o())));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "* { ?s ?p ?o }",
        "* { ?a :kind :link . ?a :next ?b . ?b :next ?c }",
        "* { ?s ?p :link }",
        "* { :3 :next+ ?b OPTIONAL { ?b :says ?text } }",
        "* { ?a :next* :1 }",
        "* { ?a :next+ ?b }",
        "* { ?a :next+ ?a }",
        "* { ?a (:next|^:kind)* ?b FILTER(?b = :1) }",
        "* { ?a (:kind|^:next)+ ?b }",
        "* { :3 (:next|^:next)+ ?b }",
        "* { ?a ^(:next*/:kind?)|:kind :3 }",
        "?b { :3 :next/(^:next)*/:kind ?b }",
        "* { :3 (:next/:next|:kind)+ ?b }",
        "* { VALUES ?a { :3 :9 :link :absent } ?a ^(:kind|:next)* ?b }",
        "* { ?a :says ?text . ?b ?p ?text }",
        "?b (COUNT(*) AS ?n) { ?a :next ?b } GROUP BY ?b"
      })
  void answersAsJenaDoesInMemory(String body) {
    String query = "PREFIX : <" + EX + "> SELECT " + body;
    String endpoint = Fixture.Sharded.SERVER.address() + "collections/hubs/sparql";

    try (QueryExec expected = Oracle.query(MEMORY, query);
        QueryExec served = QueryExec.service(endpoint).query(query).build()) {
      assertThat(served.select().stream().toList())
          .isNotEmpty()
          .containsExactlyInAnyOrderElementsOf(expected.select().stream().toList());
    }
  }
}
