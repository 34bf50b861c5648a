package io.triplesink.benchmarks.sources;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toCollection;

import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import io.triplesink.benchmarks.data.Dataset;
import io.triplesink.benchmarks.data.Passages;
import io.triplesink.benchmarks.parts.Part;
import io.triplesink.benchmarks.race.Contender;
import io.triplesink.benchmarks.race.Race;
import io.triplesink.benchmarks.race.Standings;
import io.triplesink.benchmarks.race.Writes;
import io.triplesink.benchmarks.report.Numbers;
import io.triplesink.benchmarks.report.Results;
import io.triplesink.benchmarks.report.Section;
import io.triplesink.benchmarks.rig.Rig;
import io.triplesink.benchmarks.rig.Site;
import io.triplesink.benchmarks.rig.Table;
import io.triplesink.benchmarks.rig.Tables;
import io.triplesink.graph.KnowledgeGraph;
import io.triplesink.graph.model.Lookup;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.View;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What a scope costs a reader, and properties a writer. */
public final class ViewsPart implements Part {
  private static final String PASSAGES = "passages";
  private static final String CROWDED = "crowded";
  private static final String SOME = "300 sources";
  private static final String MANY = "10,000 sources";
  private static final String ONE = "one source";
  private static final List<String> SCOPES = List.of(SOME, MANY, ONE);
  private static final String INSIDE = ", asked within it";
  private static final String ANYWHERE = ", asked anywhere";
  private static final String BARE = "bare statement";
  private static final String UNSCOPED = "lookup with no scope";
  private static final String WITHOUT = "without properties";
  private static final String WITH = "with properties";
  private static final String KAFKA = "from Kafka, ";
  private static final int CHOSEN = 300;
  private static final int FURTHER = 9700;
  private static final int QUESTIONS = 400;
  private static final int WARM_UPS = 2;

  @Override
  public void measure(Rig rig, Results results) {
    Passages passages = rig.passages();
    results.notes().put("data", passages.name());
    timeScopes(rig, passages, results);
    timeNoScope(rig, passages, results);
    Dataset some = Dataset.generated(rig.scaled(20_000) * Documents.SIZE);
    new Race(rig, rig.database(), results)
        .run(
            List.of(
                DocumentsPart.writing(rig, WITHOUT, some, Documents::insert),
                DocumentsPart.writing(rig, WITH, some, Documents::insertWithProperties),
                fromKafka(rig, KAFKA + WITHOUT, some, false),
                fromKafka(rig, KAFKA + WITH, some, true)));
  }

  private static Contender fromKafka(Rig rig, String name, Dataset all, boolean described) {
    return new Contender(
        name,
        Tables.SHARDED,
        all,
        (site, data) -> {
          Documents documents = new Documents(data);
          return new Writes(rig)
              .connector(
                  site,
                  data.size(),
                  (sink, count) -> documents.produce(sink, count, described),
                  () -> documents.check(site, 0, 0));
        });
  }

  private static void timeScopes(Rig rig, Passages passages, Results results) {
    List<Integer> all =
        IntStream.range(0, passages.documents().size())
            .filter(at -> !passages.documents().get(at).isEmpty())
            .boxed()
            .collect(toCollection(ArrayList::new));
    Collections.shuffle(all, new Random(1));
    List<Integer> chosen = all.subList(0, CHOSEN);
    List<String> names = chosen.stream().map(Documents::name).toList();
    try (Site site = rig.database().create(Tables.SHARDED)) {
      KnowledgeGraph graph = site.graph();
      graph.index();
      Stream.of(PASSAGES, CROWDED).forEach(collection -> passages.store(graph, collection, "doc-"));
      Passages.generated(FURTHER).store(graph, CROWDED, "further-");
      rig.database().settle(site);
      KnowledgeGraph some = graph.through(View.ofSources(names));
      KnowledgeGraph many =
          graph.through(
              View.ofSources(
                  Stream.concat(
                          names.stream(),
                          IntStream.range(0, FURTHER).mapToObj(at -> "further-" + at))
                      .toList()));
      for (int run = -WARM_UPS; run < rig.runs(); run++) {
        Random random = new Random(run);
        Results kept = run < 0 ? Results.empty() : results;
        for (String scope : SCOPES) {
          for (String asked : List.of(INSIDE, ANYWHERE)) {
            List<ScopedReads.Question> questions = new ArrayList<>();
            while (questions.size() < QUESTIONS) {
              int own = any(chosen, random);
              Triple triple =
                  any(
                      passages.documents().get(asked.equals(INSIDE) ? own : any(all, random)),
                      random);
              KnowledgeGraph scoped =
                  scope.equals(ONE)
                      ? graph.through(View.ofSources(List.of(Documents.name(own))))
                      : scope.equals(SOME) ? some : many;
              questions.add(new ScopedReads.Question(triple, scoped));
            }
            new ScopedReads(graph, scope.equals(MANY) ? CROWDED : PASSAGES)
                .time(scope + asked, questions, kept);
          }
        }
      }
    }
  }

  /** On the four tables, for which a bare statement is all that a lookup needs. */
  private static void timeNoScope(Rig rig, Passages passages, Results results) {
    List<Triple> triples = passages.documents().stream().flatMap(List::stream).toList();
    try (Site site = rig.database().create(Tables.FOUR)) {
      site.graph().insertAll(PASSAGES, triples);
      rig.database().settle(site);
      KnowledgeGraph graph = site.graph().through(View.ALL);
      PreparedStatement select =
          site.prepare(
              "SELECT p, o FROM %s WHERE collection = ? AND s = ? LIMIT 10",
              Table.serving(Lookup.S));
      Function<String, List<Triple>> bare =
          s ->
              site.session()
                  .execute(select.bind(PASSAGES, s))
                  .map(
                      row ->
                          new Triple(
                              s,
                              requireNonNull(row.getString(0)),
                              requireNonNull(row.getString(1))))
                  .all();
      List<Function<String, List<Triple>>> ways = List.of(bare, s -> graph.getS(PASSAGES, s));
      for (int run = -WARM_UPS; run < rig.manyRuns(); run++) {
        long[] nanos = new long[2];
        for (int turn = 0; turn < triples.size(); turn++) {
          int way = (turn + turn / 2) % 2;
          long start = System.nanoTime();
          if (ways.get(way).apply(triples.get(turn - turn % 2).s()).isEmpty()) {
            throw new IllegalStateException("a lookup found nothing");
          }
          nanos[way] += System.nanoTime() - start;
        }
        if (run >= 0) {
          results.add(BARE, ScopedReads.MILLIS, 2 * nanos[0] / 1e6 / triples.size());
          results.add(UNSCOPED, ScopedReads.MILLIS, 2 * nanos[1] / 1e6 / triples.size());
        }
      }
    }
  }

  private static <T> T any(List<T> some, Random random) {
    return some.get(random.nextInt(some.size()));
  }

  @Override
  public void report(Results results, Section section) {
    section.paragraph(
        "Data: `%s`. Each figure is the scoped time against the unscoped, which is in brackets, in ms."
            .formatted(results.note("data")));
    List<List<String>> rows = new ArrayList<>();
    for (String scope : SCOPES) {
      double worst = 0;
      for (String asked : List.of(INSIDE, ANYWHERE)) {
        List<String> row = new ArrayList<>(List.of(scope + asked));
        for (ScopedReads.Read read : ScopedReads.Read.values()) {
          String name = scope + asked + ", " + read;
          double ratio = results.ratio(name + ScopedReads.SCOPED, name, ScopedReads.MILLIS);
          row.add(
              Numbers.times(ratio)
                  + " ("
                  + Numbers.rounded(results.median(name, ScopedReads.MILLIS))
                  + ")");
          worst = Math.max(worst, ratio);
        }
        rows.add(row);
      }
      section.atMost(
          "Reads scoped to " + scope + ", against unscoped (the worst)",
          scope.equals(SOME) ? 2 : 3,
          worst);
    }
    section.table(List.of("Scope", "Lookup", "Search", "Neighbourhood", "Join"), rows);
    section.atMost(
        "A lookup with no scope, against a bare statement",
        1.1,
        results.ratios(UNSCOPED, BARE, ScopedReads.MILLIS));
    Standings.table(results, section, WITHOUT, WITHOUT, WITH, KAFKA + WITHOUT, KAFKA + WITH);
    section.atLeast(
        "Claims with 100 bytes of properties, against without, from Kafka",
        0.75,
        results.ratios(KAFKA + WITH, KAFKA + WITHOUT, Race.RATE));
    section.atLeast("The same from the library", 0.75, results.ratios(WITH, WITHOUT, Race.RATE));
  }
}
