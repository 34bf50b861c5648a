package io.triplesink.benchmarks.sources;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.triplesink.benchmarks.data.Dataset;
import io.triplesink.benchmarks.data.Passages;
import io.triplesink.benchmarks.parts.Part;
import io.triplesink.benchmarks.report.Numbers;
import io.triplesink.benchmarks.report.Results;
import io.triplesink.benchmarks.report.Section;
import io.triplesink.benchmarks.report.Series;
import io.triplesink.benchmarks.rig.Idleness;
import io.triplesink.benchmarks.rig.Rig;
import io.triplesink.benchmarks.rig.Site;
import io.triplesink.benchmarks.rig.Tables;
import io.triplesink.graph.KnowledgeGraph;
import io.triplesink.graph.model.NeighbourhoodQuery;
import io.triplesink.graph.model.Retrieval;
import io.triplesink.graph.model.View;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** How well {@code retrieve} finds the passages that answer some questions, and how soon. */
public final class RetrievalPart implements Part {
  private static final String ALONE = "alone";
  private static final String CROWDED = "among 10M other triples";
  private static final String AROUND = "a neighbourhood of depth 2";
  private static final String SCOPED = "through a scope";
  private static final String LOWER = "in lower case";
  private static final String TUNED = "recall of the first half";
  private static final String UNSEEN = "recall of the second half";
  private static final String RECALL = "recall";
  private static final String COLLECTION = Documents.COLLECTION;
  private static final int FIRST = 5;
  private static final int WARM_UPS = 10;

  record Question(String question, List<Integer> supporting) {}

  @Override
  public void measure(Rig rig, Results results) {
    List<Question> questions = read(rig.questions().orElseThrow());
    Passages passages = rig.passages();
    results.notes().put("data", passages.name());
    try (Site alone = rig.database().create(Tables.SHARDED);
        Site crowded = rig.database().create(Tables.SHARDED)) {
      for (Site site : List.of(alone, crowded)) {
        site.graph().index();
        passages.store(site.graph(), COLLECTION, "doc-");
      }
      KnowledgeGraph few = alone.graph();
      KnowledgeGraph scoped = few.through(View.ofSources(List.of(), List.of("doc-")));
      recall(ALONE, questions, question -> few.retrieve(COLLECTION, question), results);
      recall(
          LOWER,
          questions,
          question -> few.retrieve(COLLECTION, question.toLowerCase(Locale.ROOT)),
          results);
      recall(SCOPED, questions, question -> scoped.retrieve(COLLECTION, question), results);
      KnowledgeGraph many = crowded.fill(Dataset.generated(rig.scaled(10_000_000))).graph();
      Stream.of(alone, crowded).forEach(rig.database()::settle);
      recall(CROWDED, questions, question -> many.retrieve(COLLECTION, question), results);
      Idleness.await();
      for (int run = -WARM_UPS; run < rig.manyRuns(); run++) {
        time(few, many, questions, run < 0 ? Results.empty() : results);
      }
    }
  }

  private static void recall(
      String name,
      List<Question> questions,
      Function<String, Retrieval> retrieve,
      Results results) {
    List<Double> shares = new ArrayList<>();
    for (Question each : questions) {
      List<String> first =
          retrieve.apply(each.question()).sources().stream()
              .limit(FIRST)
              .map(Retrieval.Source::source)
              .toList();
      shares.add(
          each.supporting().stream().map(Documents::name).filter(first::contains).count()
              / (double) each.supporting().size());
    }
    results.add(name, RECALL, new Series(shares).mean());
    results.add(name, TUNED, new Series(shares.subList(0, shares.size() / 2)).mean());
    results.add(name, UNSEEN, new Series(shares.subList(shares.size() / 2, shares.size())).mean());
  }

  private static void time(
      KnowledgeGraph few, KnowledgeGraph many, List<Question> questions, Results results) {
    Map<String, Long> nanos = new HashMap<>();
    BiConsumer<String, Runnable> timed =
        (name, work) -> {
          long start = System.nanoTime();
          work.run();
          nanos.merge(name, System.nanoTime() - start, Long::sum);
        };
    for (Question each : questions) {
      List<String> entities =
          few.retrieve(COLLECTION, each.question()).entities().stream()
              .map(Retrieval.Entity::cell)
              .toList();
      timed.accept(CROWDED, () -> many.retrieve(COLLECTION, each.question()));
      timed.accept(
          AROUND,
          () -> few.neighbourhood(COLLECTION, NeighbourhoodQuery.around(entities).withDepth(2)));
      timed.accept(ALONE, () -> few.retrieve(COLLECTION, each.question()));
    }
    nanos.forEach(
        (name, all) -> results.add(name, ScopedReads.MILLIS, all / 1e6 / questions.size()));
  }

  private static List<Question> read(Path file) {
    try {
      return new ObjectMapper()
          .readerFor(Question.class)
          .<Question>readValues(file.toFile())
          .readAll();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void report(Results results, Section section) {
    section.paragraph("Data: `%s`.".formatted(results.note("data")));
    section.table(
        List.of(
            "Supporting passages among the first five",
            "All questions",
            "First half",
            "Second half"),
        Stream.of(ALONE, LOWER, SCOPED, CROWDED)
            .map(
                name ->
                    Stream.concat(
                            Stream.of(name),
                            Stream.of(RECALL, TUNED, UNSEEN)
                                .map(
                                    figure ->
                                        String.format(
                                            Locale.ROOT, "%.2f", results.median(name, figure))))
                        .toList())
            .toList());
    section.table(
        List.of("One question", "Mean ms"),
        Stream.of(ALONE, CROWDED, AROUND)
            .map(name -> List.of(name, Numbers.spread(results.series(name, ScopedReads.MILLIS))))
            .toList());
    double recall = results.median(ALONE, RECALL);
    section.target(
        "`retrieve`: supporting passages among the first five sources",
        "at least 0.66",
        String.format(Locale.ROOT, "%.2f", recall),
        recall >= 0.66);
    section.atMost(
        "`retrieve`, against " + AROUND, 1.5, results.ratios(ALONE, AROUND, ScopedReads.MILLIS));
    section.atMost(
        "`retrieve` " + CROWDED + ", against alone",
        2,
        results.ratios(CROWDED, ALONE, ScopedReads.MILLIS));
  }
}
