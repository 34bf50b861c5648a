package io.triplesink.server.internal;

import static io.triplesink.server.internal.Fixture.EX;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.triplesink.graph.model.Triple;
import io.triplesink.server.internal.Fixture.Answer;
import io.triplesink.server.serve.GraphServer;
import io.triplesink.server.serve.Serving;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What queries read, as {@code explain=true} tells it. */
class PlansIT {
  private static final int ITEMS = 1200;

  @BeforeAll
  static void loadShop() {
    List<Triple> shop = new ArrayList<>();
    for (int i = 0; i < ITEMS; i++) {
      String item = EX + "item" + i;
      shop.add(new Triple(item, EX + "name", "item " + i));
      shop.add(new Triple(item, EX + "shelf", EX + "shelf" + i / 5));
      shop.add(new Triple(item, EX + "floor", EX + "floor" + i / 150));
      shop.add(new Triple(EX + "shop", EX + "sells", item));
    }
    shop.add(new Triple(EX + "item1", EX + "note", "fragile"));
    shop.add(new Triple(EX + "shop", EX + "name", "The Shop"));
    shop.add(new Triple(EX + "shop", EX + "city", "Bergen"));
    Fixture.GRAPH.insertAll("shop", shop);
  }

  @Test
  void oneReadOfASubjectAnswersAllItsPatterns() throws Exception {
    JsonNode plan =
        explain("SELECT * { :item1 :name ?n ; :shelf ?s OPTIONAL { :item1 :note ?x } }");

    assertThat(plan.path("lookups").asInt()).isOne();
    assertThat(plan.path("results").asInt()).isOne();
    assertThat(plan.findValues("ways"))
        .hasSize(3)
        .allMatch(ways -> ways.toString().equals("[\"subject\"]"));
    assertThat(plan.path("plan").asText()).contains("(conditional", ":item1 :note ?x");
  }

  @Test
  void hugeSubjectIsNotReadWhole() throws Exception {
    JsonNode plan = explain("SELECT * { :shop :name ?n ; :city ?c }");

    assertThat(plan.path("results").asInt()).isOne();
    assertThat(plan.path("read").asInt()).isEqualTo(102);
  }

  @Test
  void joinDoesNotStartAtAHubThoughItsSubjectIsKnown() throws Exception {
    JsonNode plan = explain("SELECT * { :shop :sells ?i . ?i :note ?x }");

    assertThat(plan.at("/steps/0/pattern").asText()).isEqualTo("?i :note ?x");
    assertThat(plan.path("read").asInt()).isLessThan(ITEMS / 4);
  }

  @Test
  void patternJustOverAPageComesBeforeALargeOne() throws Exception {
    JsonNode first = explain("SELECT * { ?i :name ?n . ?i :floor :floor3 }").at("/steps/0");

    assertThat(first.path("pattern").asText()).isEqualTo("?i :floor :floor3");
    assertThat(first.path("estimate").asInt()).isEqualTo(150);
    assertThat(first.path("rows").asInt()).isEqualTo(150);
  }

  @Test
  void manyRowsAreJoinedByAScan() throws Exception {
    JsonNode plan = explain("SELECT (COUNT(*) AS ?c) { ?i :name ?n ; :shelf ?s }");

    assertThat(plan.at("/steps/1/ways").toString()).isEqualTo("[\"scan\"]");
    assertThat(plan.at("/steps/1/rows").asInt()).isEqualTo(ITEMS);
    assertThat(plan.path("lookups").asInt()).isLessThan(20);
  }

  @Test
  void filterRunsBeforeTheNextPattern() throws Exception {
    JsonNode plan =
        explain("SELECT * { ?i :floor :floor3 ; :name ?n FILTER(STRENDS(STR(?i), '99')) }");

    assertThat(plan.at("/steps/1/rows").asInt()).isEqualTo(2);
  }

  @Test
  void optionalKeepsTheOrderOfASubquery() throws Exception {
    String query =
        "SELECT ?n { { SELECT * { ?i :shelf :shelf0 ; :name ?n } ORDER BY ?n } OPTIONAL { ?i :note ?x } }";

    assertThat(ask(Fixture.SERVER, "", query).json().findValuesAsText("value"))
        .containsExactly("item 0", "item 1", "item 2", "item 3", "item 4");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"DISTINCT ?f { %s } ORDER BY ?f", "?f (COUNT(?j) AS ?c) { %s } GROUP BY ?f"})
  void fewResultsComeFromAnyNumberOfRows(String body) throws Exception {
    Answer answer =
        ask(Fixture.SERVER, "", "SELECT " + body.replace("%s", "?i :floor ?f . ?j :shelf []"));

    assertThat(answer.json().at("/results/bindings")).as(answer.body()).hasSize(8);
  }

  @Test
  void queryThatIsTooSlowIsExplainedAsFarAsItCame() throws Exception {
    try (GraphServer server =
        GraphServer.start(
            Fixture.SETTINGS, Fixture.ANY_PORT, null, new Serving(Duration.ofSeconds(4), false))) {
      JsonNode plan =
          ask(server, "explain=true", "SELECT (COUNT(*) AS ?n) { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i }")
              .json();

      assertThat(plan.path("stopped").asText()).isEqualTo("stopped at half the time limit");
      assertThat(plan.at("/steps/0/rows").asInt()).isPositive();
    }
  }

  private static JsonNode explain(String query) throws Exception {
    return ask(Fixture.SERVER, "explain=true", query).json();
  }

  private static Answer ask(GraphServer server, String parameters, String query) throws Exception {
    return Fixture.post(
        server.address() + "collections/shop/sparql?" + parameters,
        "application/sparql-query",
        "PREFIX : <" + EX + "> " + query);
  }
}
