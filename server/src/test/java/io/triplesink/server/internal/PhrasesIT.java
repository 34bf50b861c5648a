package io.triplesink.server.internal;

import static org.assertj.core.api.Assertions.assertThat;

import io.triplesink.formats.codec.NQuads;
import io.triplesink.graph.model.Triple;
import io.triplesink.server.internal.Fixture.Answer;
import io.triplesink.server.internal.Fixture.Sharded;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Phrases as the IRIs that an export gives them. */
class PhrasesIT {
  private static final String PREFIX = "PREFIX : <urn:triplesink:cell:> ";

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          :sea%20otter :eats ?x                                              ; urchins
          'sea otter' :eats ?x                                               ; urchins
          ?x :eats [ :eats :urchins ]                                        ; orca
          :orca :eats+/:graze%20on ?x                                        ; kelp forests
          :sea%20otter !:eats ?x                                             ; kelp forests
          ?x ?p ?o FILTER(?o = :urchins)                                     ; sea otter
          ?x ?p :kelp%20forests FILTER(?p NOT IN (:lives%20in))              ; urchins
          VALUES ?p { :graze%20on } { SELECT DISTINCT * { ?x ?p ?o } }       ; urchins
          GRAPH <urn:triplesink:source:survey-2024> { :sea%20otter ?p ?x }   ; urchins
          """)
  void exportsIriNamesItsPhraseEitherWay(String pattern, String phrase) throws Exception {
    String query = "SELECT ?x { " + pattern + " }";

    assertThat(column("", query)).containsExactly(phrase);
    assertThat(column("phrases=iri&", query))
        .containsExactly("urn:triplesink:cell:" + phrase.replace(" ", "%20"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "GRAPH ?g { :orca ?x ?o } FILTER(?g = <urn:triplesink:source:survey-2024>)",
        "VALUES ?g { <urn:triplesink:source:survey-2024> } { SELECT DISTINCT * { GRAPH ?g { :orca ?x ?o } } }",
        "VALUES ?n { 'orca' } BIND(IRI(CONCAT('urn:triplesink:cell:', ?n)) AS ?s) { SELECT DISTINCT * { ?s ?x ?o } }",
        "?s ?x ?o FILTER(?s = IRI('urn:triplesink:cell:orca'))"
      })
  void standInMeansOneTermWhateverThePlan(String pattern) throws Exception {
    assertThat(column("", "SELECT ?x { " + pattern + " }")).containsExactly("eats");
    assertThat(column("phrases=iri&", "SELECT ?x { " + pattern + " }"))
        .containsExactly("urn:triplesink:cell:eats");
  }

  @Test
  void sourcesAreIrisToo() throws Exception {
    assertThat(column("phrases=iri&", "SELECT ?g { GRAPH ?g { :orca ?p ?o } }"))
        .containsExactly("urn:triplesink:source:survey-2024");
  }

  @Test
  void constructLeavesNothingOut() throws Exception {
    List<Triple> odd =
        List.of(
            new Triple("sea otter", "eats", "urchins"),
            new Triple("\"chat\"@fr", "_:b", ""),
            new Triple(
                "http://ex.org/a b",
                "urn:triplesink:cell:eats",
                "\"1\"^^<http://www.w3.org/2001/XMLSchema#integer>"));
    Sharded.GRAPH.insertAll("odd-phrases", odd);

    Answer answer =
        ask("odd-phrases", "phrases=iri&", "CONSTRUCT WHERE { ?s ?p ?o }", "application/n-triples");

    assertThat(answer.headers().firstValue("Triples-Left-Out")).isEmpty();
    assertThat(answer.body().lines())
        .containsExactlyInAnyOrder(
            NQuads.line(odd.get(0), "").replace("\"urchins\"", "<urn:triplesink:cell:urchins>"),
            NQuads.line(odd.get(1), ""),
            NQuads.line(odd.get(2), ""));
  }

  @Test
  void queryMayBeAppendedAsRdflibDoesIt() throws Exception {
    assertThat(column("phrases=iri?", "SELECT ?x { :orca ?x ?o }"))
        .containsExactly("urn:triplesink:cell:eats");
  }

  @Test
  void otherValueIsRefused() throws Exception {
    assertThat(ask("coast", "phrases=uri&", "ASK {}", "*/*").error())
        .isEqualTo("400 phrases is \"uri\": expected iri or text");
  }

  private static List<String> column(String parameters, String query) throws Exception {
    return ask("coast", parameters, query, "text/csv").body().lines().skip(1).toList();
  }

  private static Answer ask(String collection, String parameters, String query, String accept)
      throws Exception {
    String path =
        "collections/%s/sparql?%squery=%s"
            .formatted(collection, parameters, Fixture.encode(PREFIX + query));
    return Fixture.get(Sharded.SERVER.address() + path, "Accept", accept);
  }
}
