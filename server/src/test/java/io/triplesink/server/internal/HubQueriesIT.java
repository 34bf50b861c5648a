package io.triplesink.server.internal;

import static io.triplesink.server.internal.Oracle.bag;
import static org.assertj.core.api.Assertions.assertThat;

import io.triplesink.formats.Cells;
import io.triplesink.graph.KnowledgeGraph;
import io.triplesink.server.CollectionGraph;
import io.triplesink.server.internal.Fixture.Sharded;
import org.apache.jena.graph.Graph;
import org.apache.jena.sparql.core.DatasetGraph;
import org.apache.jena.sparql.core.DatasetGraphFactory;
import org.apache.jena.sparql.exec.QueryExec;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Random queries over graphs with hubs and sources give what Jena gives with its optimizer off. */
class HubQueriesIT {
  private static final String PREFIX = "PREFIX : <" + Fixture.EX + "> ";
  private static final int QUERIES = 120;

  /** Patterns with more solutions are passed over, to keep the test quick. */
  private static final int MOST_ROWS = 2000;

  @ParameterizedTest
  @CsvSource({"1, true", "2, false"})
  void answersAsTheQueryIsWritten(long seed, boolean withSources) {
    RandomHubs random = new RandomHubs(seed);
    KnowledgeGraph store = withSources ? Sharded.GRAPH : Fixture.GRAPH;
    String collection = "random-hubs-" + seed;
    DatasetGraph memory = DatasetGraphFactory.create();
    for (String source : RandomHubs.SOURCES) {
      Graph graph = random.source(source.equals("g1"));
      store
          .sources(collection)
          .insertAll(withSources ? Fixture.EX + source : "", Oracle.cells(graph));
      memory.addGraph(Cells.decode(Fixture.EX + source), graph);
      graph.find().forEach(memory.getDefaultGraph()::add);
    }
    Graph withStatistics = new CollectionGraph(store, collection);

    int withRows = 0;
    for (int i = 0; i < QUERIES; i++) {
      String patterns = random.patterns(withSources);
      String query = random.query(patterns, withSources);
      String beyond = "SELECT * { %s } LIMIT 1 OFFSET %d".formatted(patterns, MOST_ROWS);
      if (bag(QueryExec.graph(withStatistics).query(PREFIX + beyond).build()).isEmpty()) {
        var expected = bag(Oracle.query(memory, PREFIX + query));
        Graph graph = i % 2 == 0 ? withStatistics : new CollectionGraph(store, collection);
        assertThat(bag(QueryExec.graph(graph).query(PREFIX + query).build()))
            .as(query)
            .isEqualTo(expected);
        withRows += expected.isEmpty() ? 0 : 1;
      }
    }
    assertThat(withRows).isGreaterThan(QUERIES / 3);
  }

  @Tag("slow")
  @ParameterizedTest
  @ValueSource(longs = {3, 4, 5, 6, 7, 8, 9, 10, 11, 12})
  void andOverMoreGraphs(long seed) {
    answersAsTheQueryIsWritten(seed, seed % 3 > 0);
  }
}
