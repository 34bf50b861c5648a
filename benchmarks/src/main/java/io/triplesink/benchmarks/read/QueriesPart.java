package io.triplesink.benchmarks.read;

import static java.util.stream.Collectors.toSet;

import io.triplesink.benchmarks.data.Dataset;
import io.triplesink.benchmarks.data.SkewedTriples;
import io.triplesink.benchmarks.parts.Part;
import io.triplesink.benchmarks.report.Numbers;
import io.triplesink.benchmarks.report.Results;
import io.triplesink.benchmarks.report.Section;
import io.triplesink.benchmarks.report.Series;
import io.triplesink.benchmarks.rig.Idleness;
import io.triplesink.benchmarks.rig.Rig;
import io.triplesink.graph.KnowledgeGraph;
import io.triplesink.graph.model.Neighbourhood;
import io.triplesink.graph.model.NeighbourhoodQuery;
import io.triplesink.graph.model.Triple;
import io.triplesink.server.CollectionGraph;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.jena.sparql.exec.QueryExec;

/** A GraphRAG question, and a SPARQL join with a limit. */
public record QueriesPart(Shelves shelves) implements Part {
  private static final String IN_TURN = "GraphRAG question, lookups in turn";
  private static final String NEIGHBOURHOOD = "GraphRAG question, `neighbourhood`";
  private static final String SMALL_JOIN = "SPARQL join, 10K triples";
  private static final String LARGE_JOIN = "SPARQL join, 1M triples";
  private static final String MILLIS = "ms";
  private static final String COLLECTION = Dataset.collection(0);
  private static final String JOIN =
      "SELECT * { ?a <%s> ?b . ?a <%2$s> ?from . ?b <%2$s> ?to } LIMIT 10"
          .formatted(SkewedTriples.COMMON_LINK, SkewedTriples.LABEL);
  private static final int ENTITIES = 50;
  private static final int PER_ENTITY = 30;
  private static final int QUESTIONS = 10;
  private static final int JOINS = 100;

  @Override
  public void measure(Rig rig, Results results) {
    Shelf large = shelves.get(rig, Shelf.Size.LARGE, 1);
    try (KnowledgeGraph graph = large.site().graph();
        KnowledgeGraph small = shelves.get(rig, Shelf.Size.SMALL, 1).site().graph()) {
      for (int run = -2; run < rig.runs(); run++) {
        Idleness.await();
        Map<String, List<Double>> millis = new HashMap<>();
        for (int i = 0; i < QUESTIONS; i++) {
          List<String> seeds =
              large.draw(ENTITIES, run * QUESTIONS + i).stream()
                  .map(row -> row.triple().s())
                  .distinct()
                  .toList();
          ask(graph, seeds, i % 2 == 0, millis);
        }
        for (int i = 0; i < JOINS; i++) {
          timed(SMALL_JOIN, millis, () -> join(small));
          timed(LARGE_JOIN, millis, () -> join(graph));
        }
        Results kept = run < 0 ? Results.empty() : results;
        millis.forEach((name, times) -> kept.add(name, MILLIS, new Series(times).mean()));
      }
    }
  }

  @Override
  public void report(Results results, Section section) {
    section.table(
        List.of("Query", "Mean, ms"),
        Stream.of(IN_TURN, NEIGHBOURHOOD, SMALL_JOIN, LARGE_JOIN)
            .map(name -> List.of(name, Numbers.spread(results.series(name, MILLIS))))
            .toList());
    section.atLeast(
        "Speed of `neighbourhood` against its lookups in turn",
        3,
        results.ratio(IN_TURN, NEIGHBOURHOOD, MILLIS));
    section.atMost(
        "Time of a `LIMIT 10` join at 1M against 10K",
        2,
        results.ratio(LARGE_JOIN, SMALL_JOIN, MILLIS));
  }

  /** Whichever goes second finds the caches warm, so they take turns. */
  private static void ask(
      KnowledgeGraph graph,
      List<String> seeds,
      boolean productFirst,
      Map<String, List<Double>> millis) {
    NeighbourhoodQuery query =
        NeighbourhoodQuery.around(seeds)
            .withPerEntity(PER_ENTITY)
            .withLimit(3 * ENTITIES * PER_ENTITY)
            .withLabels();
    List<Neighbourhood> answers = new ArrayList<>();
    for (boolean product : List.of(productFirst, !productFirst)) {
      answers.add(
          product
              ? timed(NEIGHBOURHOOD, millis, () -> graph.neighbourhood(COLLECTION, query))
              : timed(IN_TURN, millis, () -> inTurn(graph, seeds)));
    }
    Set<String> hubs =
        seeds.stream()
            .filter(seed -> graph.getO(COLLECTION, seed, PER_ENTITY + 1).size() > PER_ENTITY)
            .collect(toSet());
    if (!without(hubs, answers.get(0)).equals(without(hubs, answers.get(1)))) {
      throw new IllegalStateException("the two answers differ, around " + seeds);
    }
    for (Neighbourhood answer : answers) {
      checkHubs(hubs, seeds, answer);
    }
  }

  /**
   * Both ways give a hub its full room, and label the subjects in it. A triple from one seed to
   * another may come on top, as that seed's own.
   */
  private static void checkHubs(Set<String> hubs, List<String> seeds, Neighbourhood answer) {
    for (String hub : hubs) {
      List<String> subjects =
          answer.triples().stream().filter(t -> t.o().equals(hub)).map(Triple::s).toList();
      long fromOthers = subjects.stream().filter(s -> !seeds.contains(s)).count();
      long labelled = subjects.stream().filter(answer.labels()::containsKey).count();
      if (subjects.size() < PER_ENTITY || fromOthers > PER_ENTITY || labelled != subjects.size()) {
        throw new IllegalStateException(
            "hub %s has %d triples and %d labels, expected %d of each"
                .formatted(hub, subjects.size(), labelled, PER_ENTITY));
      }
    }
  }

  /** Of a hub's triples, a plain lookup keeps the first, and the product some of each predicate. */
  private static Neighbourhood without(Set<String> hubs, Neighbourhood answer) {
    List<Triple> rest = answer.triples().stream().filter(t -> !hubs.contains(t.o())).toList();
    Map<String, String> labels = new HashMap<>(answer.labels());
    labels.keySet().retainAll(rest.stream().flatMap(t -> Stream.of(t.s(), t.o())).collect(toSet()));
    return new Neighbourhood(rest, labels, false);
  }

  /** No label is looked up twice, or after it has been read. */
  private static Neighbourhood inTurn(KnowledgeGraph graph, List<String> seeds) {
    Set<Triple> triples = new LinkedHashSet<>();
    for (String seed : seeds) {
      triples.addAll(graph.getS(COLLECTION, seed, PER_ENTITY));
      triples.addAll(graph.getP(COLLECTION, seed, PER_ENTITY));
      triples.addAll(graph.getO(COLLECTION, seed, PER_ENTITY));
    }
    Set<String> unlabelled = new LinkedHashSet<>();
    Map<String, String> labels = new HashMap<>();
    for (Triple triple : triples) {
      unlabelled.addAll(List.of(triple.s(), triple.p(), triple.o()));
      if (triple.p().equals(SkewedTriples.LABEL)) {
        labels.put(triple.s(), triple.o());
      }
    }
    unlabelled.removeAll(labels.keySet());
    for (String cell : unlabelled) {
      graph
          .getSp(COLLECTION, cell, SkewedTriples.LABEL, 1)
          .forEach(label -> labels.put(cell, label.o()));
    }
    return new Neighbourhood(List.copyOf(triples), labels, false);
  }

  private static long join(KnowledgeGraph graph) {
    try (QueryExec query =
        QueryExec.graph(new CollectionGraph(graph, COLLECTION)).query(JOIN).build()) {
      long rows = query.select().stream().count();
      if (rows != 10) {
        throw new IllegalStateException("the join gave " + rows + " rows, expected 10");
      }
      return rows;
    }
  }

  private static <T> T timed(String name, Map<String, List<Double>> millis, Supplier<T> work) {
    long start = System.nanoTime();
    T answer = work.get();
    millis.computeIfAbsent(name, key -> new ArrayList<>()).add((System.nanoTime() - start) / 1e6);
    return answer;
  }
}
