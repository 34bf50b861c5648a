package io.triplesink.graph;

import static io.triplesink.graph.Shared.DB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.awaitility.Awaitility.await;

import io.triplesink.graph.model.Correction;
import io.triplesink.graph.model.Page;
import io.triplesink.graph.model.Sources;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.TriplePattern;
import io.triplesink.graph.model.View;
import io.triplesink.graph.testing.Database;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Reads that follow corrections, where a model would be too large or could not tell. */
class CuratingIT {
  private static final Triple FACT = new Triple("IBM", "founded in", "1912");

  static Stream<List<String>> layouts() {
    return Stream.of(Database.FOUR, Database.SHARDED, Database.QUADS);
  }

  @ParameterizedTest
  @MethodSource("layouts")
  void correctionsOutlastAnExtractionOnEveryLayout(List<String> tables) {
    KnowledgeGraph graph = DB.graph(DB.create(Database.newName(), tables));
    Sources sources = graph.sources("c");
    String iri = "http://ex.org/ibm";
    List<Triple> extracted =
        List.of(
            FACT,
            new Triple("I.B.M.", FACT.p(), FACT.o()),
            new Triple("I.B.M.", "makes", "chips"),
            new Triple(iri, "makes", "chips"));
    graph.insertAll("c", extracted);
    assertThat(graph.getAll("c")).hasSize(4);

    sources.correct("", Correction.merge("I.B.M.", "IBM"));
    sources.correct("", Correction.merge(iri, "I.B.M."));
    sources.correct("", Correction.deny(new Triple(iri, FACT.p(), FACT.o())));
    graph.insertAll("c", extracted);

    assertThat(graph.getAll("c"))
        .isEqualTo(graph.getS("c", iri))
        .containsExactly(new Triple("IBM", "makes", "chips"));
    assertThat(graph.through(View.RAW).getAll("c")).hasSize(7);
    sources.undo("", Correction.merge(iri, "I.B.M."));
    assertThat(graph.getS("c", "IBM")).hasSize(2).contains(FACT);
    graph.deleteCollection("c");
    graph.insertAll("c", extracted);
    assertThat(graph.getAll("c")).hasSize(4);
  }

  @Test
  void anotherReaderFollowsAndPagesPassLongRunsOfDenials() {
    String keyspace = DB.create(Database.newName(), Database.SHARDED);
    KnowledgeGraph writer = DB.graph(keyspace);
    List<Triple> all =
        IntStream.range(0, 1500)
            .mapToObj(i -> new Triple("hub", "has", "%04d".formatted(i)))
            .toList();
    List<Triple> left = IntStream.of(700, 701, 702, 1499).mapToObj(all::get).toList();
    writer.insertAll("c", all);
    try (KnowledgeGraph reader = KnowledgeGraph.connect(DB.settings(keyspace))) {
      assertThat(reader.getS("c", "hub", 2000)).hasSize(1500);
      writer
          .sources("c")
          .insertAll(
              "curator",
              all.stream()
                  .filter(each -> !left.contains(each))
                  .map(each -> Correction.deny(each).stored())
                  .toList());

      await()
          .untilAsserted(
              () ->
                  assertThat(reader.getS("c", "hub", 4)).containsExactlyInAnyOrderElementsOf(left));
      Page first = reader.findPage("c", new TriplePattern("hub", null, null), 2, null);
      assertThat(first.triples()).hasSize(2);
      assertThat(
              Stream.concat(
                  first.triples().stream(),
                  reader.findAfter("c", new TriplePattern("hub", null, null), first.cursor())))
          .containsExactlyInAnyOrderElementsOf(left);
    }
    writer.sources("c").retract("curator");
    assertThat(writer.getS("c", "hub", 2000)).hasSize(1500);
  }

  @Test
  void correctionsAreNotReadForEachLookup() {
    String keyspace = DB.create(Database.newName(), Database.FOUR);
    AtomicInteger reads = new AtomicInteger();
    KnowledgeGraph graph =
        KnowledgeGraph.over(
            DB.watched(statement -> reads.addAndGet(Requests.readsCorrections(statement) ? 1 : 0)),
            DB.settings(keyspace));

    IntStream.range(0, 200).forEach(i -> graph.getS("c", "s" + i));

    assertThat(reads).hasValueBetween(2, 40);
  }

  @Test
  void correctionsPastTheLimitAreRefused() {
    KnowledgeGraph graph = DB.graph(DB.create(Database.newName(), Database.SHARDED));
    Sources sources = graph.sources("c");
    IntFunction<Correction> huge =
        i -> Correction.deny(new Triple("s" + i, "p", "x".repeat(3_000_000)));
    IntStream.range(0, 5).forEach(i -> sources.correct("curator", huge.apply(i)));

    assertThatIllegalArgumentException()
        .isThrownBy(() -> sources.correct("curator", huge.apply(5)))
        .withMessageContaining("limit of 100000 corrections, or 16 MiB");
    Triple stored = huge.apply(5).stored();
    assertThatIllegalArgumentException()
        .isThrownBy(() -> graph.insert("c", stored.s(), stored.p(), stored.o()))
        .withMessageContaining("limit of 100000 corrections");
    sources.correct("curator", huge.apply(0));
    assertThat(sources.corrections()).hasSize(5);
  }
}
