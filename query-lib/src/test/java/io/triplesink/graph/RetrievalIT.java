package io.triplesink.graph;

import static io.triplesink.graph.Shared.DB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.tuple;

import io.triplesink.graph.change.BulkWriter;
import io.triplesink.graph.change.Change;
import io.triplesink.graph.model.Retrieval;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.View;
import io.triplesink.graph.testing.Database;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RetrievalIT {
  private static final String QUESTION = "What award did the director of The Terminal receive?";
  private static final String LABEL = "http://www.w3.org/2000/01/rdf-schema#label";

  private static final Map<String, List<Triple>> DOCUMENTS =
      Map.of(
          "film",
              List.of(
                  new Triple("The Terminal", "directed by", "Spielberg"),
                  new Triple("The Terminal", "stars", "Hanks")),
          "director",
              List.of(
                  new Triple("Spielberg", "award", "Oscar"),
                  new Triple("Spielberg", "born in", "Ohio")),
          "actor", List.of(new Triple("Hanks", "born in", "California")),
          "airport",
              List.of(
                  new Triple("Terminal", "part of", "airport"),
                  new Triple("Say What?", "is", "a show"),
                  new Triple("Obie Award", "is", "a prize")));

  private static KnowledgeGraph graph;

  @BeforeAll
  static void store() {
    graph = DB.graph(DB.create(Database.newName(), Database.SHARDED), "search.index", "true");
    DOCUMENTS.forEach(
        (source, triples) -> {
          graph.sources("phrases").insertAll(source, triples);
          graph
              .sources("iris")
              .insertAll(
                  source,
                  triples.stream()
                      .map(t -> new Triple(iri(t.s()), iri(t.p()), iri(t.o())))
                      .toList());
          graph.insertAll(
              "iris",
              triples.stream()
                  .flatMap(t -> Stream.of(t.s(), t.p(), t.o()))
                  .map(name -> new Triple(iri(name), LABEL, "\"" + name + "\"@en"))
                  .toList());
        });
  }

  @Test
  void longestNameIsTheStartAndTheQuestionsOtherWordsLeadOn() {
    Retrieval found = graph.retrieve("phrases", QUESTION);

    assertThat(found.entities()).containsExactly(new Retrieval.Entity("The Terminal", 1));
    assertThat(found.triples())
        .map(Retrieval.Fact::o)
        .containsSubsequence("Spielberg", "Oscar", "Ohio")
        .doesNotContain("airport");
    assertThat(found.sources())
        .map(Retrieval.Source::source)
        .containsExactly("film", "director", "actor");
  }

  @Test
  void irisAreFoundByTheirLabels() {
    Retrieval found = graph.retrieve("iris", QUESTION);

    assertThat(found.entities().get(0).cell()).isEqualTo(iri("The Terminal"));
    assertThat(found.triples())
        .map(Retrieval.Fact::o)
        .containsSubsequence(iri("Oscar"), iri("Ohio"));
    assertThat(found.labels()).containsEntry(iri("Oscar"), "\"Oscar\"@en");
  }

  @Test
  void hiddenNameGivesWayToAShorterOneAndSeedsNeedNoQuestion() {
    assertThat(
            graph
                .through(View.ofSources(List.of("airport")))
                .retrieve("phrases", QUESTION)
                .triples())
        .map(Retrieval.Fact::o)
        .containsExactly("airport");
    assertThat(graph.retrieve("phrases", "", List.of("Ohio", "nowhere"), 1).triples())
        .singleElement()
        .extracting(Retrieval.Fact::sources)
        .isEqualTo(List.of("director"));
    assertThat(graph.retrieve("phrases", "Is it raining?").triples()).isEmpty();
    assertThatIllegalArgumentException().isThrownBy(() -> graph.retrieve("phrases", " "));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> graph.retrieve("phrases", "a ".repeat(151)))
        .withMessageContaining("over the limit of 150");
  }

  @Test
  void newNameOfCommonWordsIsFoundAtOnce() {
    graph.insertAll(
        "common",
        IntStream.range(0, 200)
            .mapToObj(i -> new Triple("sea otter " + i, "is", "tagged"))
            .toList());
    assertThat(graph.retrieve("common", "where is the sea otter").triples()).isEmpty();

    graph.insert("common", "sea otter", "lives in", "kelp");

    assertThat(graph.retrieve("common", "where is the sea otter").triples())
        .map(Retrieval.Fact::o)
        .containsExactly("kelp");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3, 250})
  void factCitesItsFirstTenSourcesHoweverManyItHas(int count) {
    String collection = "cited by " + count;
    List<String> names = IntStream.range(0, count).mapToObj(i -> "doc-" + (100 + i)).toList();
    Triple clams = new Triple("otter", "eats", "clams");
    try (BulkWriter out = graph.changes().bulkWriter()) {
      names.forEach(name -> out.add(List.of(new Change.Insert(collection, clams, name))));
      out.flush();
    }
    graph.insertAll(collection, List.of(clams, new Triple("otter", "is a", "mammal")));

    assertThat(graph.retrieve(collection, "otter").triples())
        .extracting(Retrieval.Fact::o, Retrieval.Fact::sources)
        .containsExactlyInAnyOrder(
            tuple("clams", names.stream().limit(10).toList()), tuple("mammal", List.of()));
  }

  @Test
  void crowdOfHiddenNamesChangesNothingInAScope() {
    List<Triple> open =
        List.of(
            new Triple("cat", "eats", "fish"),
            new Triple("urn:z", LABEL, "John Smith"),
            new Triple("urn:z", "works at", "Acme"));
    Stream.of("crowd", "no crowd")
        .forEach(collection -> graph.sources(collection).insertAll("open", open));
    graph
        .sources("crowd")
        .insertAll(
            "secret",
            IntStream.range(0, 400)
                .mapToObj(i -> new Triple("urn:p" + i, LABEL, "John Smith"))
                .toList());
    KnowledgeGraph scoped = graph.through(View.ofSources(List.of(), List.of("open")));

    Retrieval found = scoped.retrieve("crowd", "Does John Smith have a cat?");

    assertThat(found).isEqualTo(scoped.retrieve("no crowd", "Does John Smith have a cat?"));
    assertThat(found.triples()).map(Retrieval.Fact::o).contains("fish", "Acme");
  }

  @Test
  void everySeedIsReadThoughEachHasLongTriples() {
    List<String> seeds = IntStream.range(0, 100).mapToObj(i -> "seed " + i).toList();
    String text = "x".repeat(45_000);
    graph.insertAll(
        "long",
        seeds.stream()
            .flatMap(s -> IntStream.range(0, 5).mapToObj(i -> new Triple(s, "says " + i, text)))
            .toList());

    assertThat(graph.retrieve("long", "", seeds, 1).entities()).hasSize(100);
  }

  @Test
  void nameOfManyWordsIsFound() {
    String film = "Dr Strangelove or How I Learned to Stop Worrying and Love the Bomb";
    graph.insert("titles", film, "directed by", "Kubrick");

    assertThat(graph.retrieve("titles", "Who directed " + film + "?").triples())
        .map(Retrieval.Fact::o)
        .containsExactly("Kubrick");
  }

  private static String iri(String name) {
    return "http://ex.org/Q" + Math.abs(name.hashCode() % 100_000);
  }
}
