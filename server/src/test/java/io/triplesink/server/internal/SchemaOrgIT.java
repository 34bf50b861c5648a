package io.triplesink.server.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.jena.graph.Graph;
import org.apache.jena.query.Query;
import org.apache.jena.query.QueryFactory;
import org.apache.jena.riot.RDFParser;
import org.apache.jena.sparql.engine.binding.Binding;
import org.apache.jena.sparql.exec.QueryExec;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the endpoint, reached through Jena's client, to the answers of Jena in memory. */
@Tag("slow")
class SchemaOrgIT {
  private static final String PREFIXES =
      """
      PREFIX : <https://schema.org/>
      PREFIX rdf: <http://www.w3.org/1999/02/22-rdf-syntax-ns#>
      PREFIX rdfs: <http://www.w3.org/2000/01/rdf-schema#>
      PREFIX xsd: <http://www.w3.org/2001/XMLSchema#>
      """;

  private static Graph memory;

  @BeforeAll
  static void load() {
    Path file = Fixture.HOME.resolve("../shared/data/schemaorg-30.0-current-https.nt.gz");
    assumeTrue(Files.exists(file), "the Schema.org vocabulary is absent");
    memory = RDFParser.source(file.toString()).toGraph();
    Fixture.GRAPH.insertAll("schema", Oracle.cells(memory));
  }

  static List<String> queries() throws IOException {
    return Files.readAllLines(
        Fixture.HOME.resolve("server/src/test/resources/schema-org-queries.txt"));
  }

  @ParameterizedTest
  @MethodSource("queries")
  void answersAsJenaDoesInMemory(String text) {
    Query query = QueryFactory.create(PREFIXES + text);
    String endpoint = Fixture.SERVER.address() + "collections/schema/sparql";
    try (QueryExec expected = Oracle.query(memory, PREFIXES + text);
        QueryExec served = QueryExec.service(endpoint).query(query).build()) {
      switch (query.queryType()) {
        case ASK -> assertThat(served.ask()).isEqualTo(expected.ask());
        case CONSTRUCT -> assertSame(served.construct(), expected.construct());
        case DESCRIBE -> assertSame(served.describe(), expected.describe());
        default -> {
          if (query.hasOrderBy()) {
            assertThat(rows(served)).isNotEmpty().isEqualTo(rows(expected));
          } else {
            assertThat(bag(served)).isNotEmpty().isEqualTo(bag(expected));
          }
        }
      }
    }
  }

  private static void assertSame(Graph served, Graph expected) {
    assertThat(served.size()).isPositive().isEqualTo(expected.size());
    assertThat(served.isIsomorphicWith(expected)).isTrue();
  }

  private static List<Binding> rows(QueryExec query) {
    return query.select().stream().toList();
  }

  private static Map<Binding, Long> bag(QueryExec query) {
    return rows(query).stream().collect(Collectors.groupingBy(row -> row, Collectors.counting()));
  }
}
