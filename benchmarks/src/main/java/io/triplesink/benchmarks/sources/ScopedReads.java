package io.triplesink.benchmarks.sources;

import io.triplesink.benchmarks.report.Results;
import io.triplesink.formats.codec.NQuads;
import io.triplesink.graph.KnowledgeGraph;
import io.triplesink.graph.model.NeighbourhoodQuery;
import io.triplesink.graph.model.Triple;
import io.triplesink.server.CollectionGraph;
import java.util.List;
import java.util.Locale;
import org.apache.jena.sparql.exec.QueryExec;

/** Times reads through a scope, each in turn with the same read of the whole collection. */
record ScopedReads(KnowledgeGraph whole, String collection) {
  static final String MILLIS = "mean ms";
  static final String SCOPED = ", scoped";

  /** The reads that are timed, each of which starts from a triple. */
  enum Read {
    LOOKUP(400),
    SEARCH(200),
    NEIGHBOURHOOD(40),
    JOIN(40);

    final int times;

    Read(int times) {
      this.times = times;
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** A triple to ask about, and the graph as the asker sees it. */
  record Question(Triple triple, KnowledgeGraph scoped) {}

  void time(String name, List<Question> questions, Results results) {
    for (Read read : Read.values()) {
      long[] nanos = new long[2];
      for (int turn = 0; turn < 2 * read.times; turn++) {
        Question question = questions.get(turn / 2);
        // Each way goes first half of the time, since the second finds the node warmer.
        int way = (turn + turn / 2) % 2;
        long start = System.nanoTime();
        run(read, way == 0 ? whole : question.scoped(), question.triple());
        nanos[way] += System.nanoTime() - start;
      }
      results.add(name + ", " + read, MILLIS, nanos[0] / 1e6 / read.times);
      results.add(name + ", " + read + SCOPED, MILLIS, nanos[1] / 1e6 / read.times);
    }
  }

  private void run(Read read, KnowledgeGraph graph, Triple from) {
    switch (read) {
      case LOOKUP -> graph.getS(collection, from.s());
      case SEARCH -> graph.search(collection, from.s(), 10);
      case NEIGHBOURHOOD ->
          graph.neighbourhood(
              collection, NeighbourhoodQuery.around(List.of(from.s())).withDepth(2).withLabels());
      case JOIN -> join(graph, from.p());
    }
  }

  private void join(KnowledgeGraph graph, String predicate) {
    try (QueryExec query =
        QueryExec.graph(new CollectionGraph(graph, collection))
            .query(
                "SELECT * { ?a <%s> ?b . ?b ?p ?c }"
                    .formatted(NQuads.withoutPhrase(predicate).getURI()))
            .build()) {
      query.select().materialize();
    }
  }
}
