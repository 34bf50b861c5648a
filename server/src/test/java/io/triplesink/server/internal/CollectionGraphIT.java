package io.triplesink.server.internal;

import static io.triplesink.server.internal.Fixture.EX;
import static io.triplesink.server.internal.Fixture.GRAPH;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.triplesink.graph.model.Triple;
import io.triplesink.server.CollectionGraph;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.jena.graph.Graph;
import org.apache.jena.shared.AddDeniedException;
import org.apache.jena.sparql.exec.QueryExec;
import org.apache.jena.vocabulary.RDF;
import org.apache.jena.vocabulary.RDFS;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CollectionGraphIT {
  private static final int LINKS = 2000;

  @BeforeAll
  static void loadChain() {
    List<Triple> chain = new ArrayList<>();
    for (int i = 0; i < LINKS; i++) {
      chain.add(new Triple(EX + i, EX + "next", EX + (i + 1)));
      chain.add(new Triple(EX + i, EX + "kind", EX + "link"));
    }
    chain.add(new Triple(EX + 998, EX + "mark", "one"));
    chain.add(new Triple(EX + 999, EX + "mark", "two"));
    GRAPH.insertAll("chain", chain);
  }

  @Test
  void readsEveryPageAndWritesNothing() {
    Graph chain = new CollectionGraph(GRAPH, "chain");

    assertThat(chain.size()).isEqualTo(2 * LINKS + 2);
    assertThatThrownBy(() -> chain.add(chain.find().next())).isInstanceOf(AddDeniedException.class);
  }

  @ParameterizedTest
  @CsvSource({
    "{ ?a :kind :link . ?a :next ?b . ?b :mark ?m }, 2",
    "{ ?a :kind :link . ?a :next ?b . ?b :mark ?m FILTER(isIRI(?a)) }, 2"
  })
  void selectiveJoinReadsLittleBeyondFirstPages(String body, int answers) {
    try (Meter meter = new Meter();
        QueryExec query = select(meter, body)) {
      assertThat(query.select().stream().count()).isEqualTo(answers);
      assertThat(meter.rows.get()).isLessThan(400);
    }
  }

  @Test
  void limitedJoinReadsLittleOnceItsPatternsHaveBeenCounted() {
    String query =
        "PREFIX : <" + EX + "> SELECT * { ?a :next ?b . ?b :next ?c . ?c :kind :link } LIMIT 10";
    try (Meter meter = new Meter()) {
      Graph chain = new CollectionGraph(meter.graph, "chain");
      assertThat(Oracle.bag(QueryExec.graph(chain).query(query).build())).hasSize(10);
      int before = meter.rows.get();

      assertThat(Oracle.bag(QueryExec.graph(chain).query(query).build())).hasSize(10);
      assertThat(meter.rows.get() - before).isLessThan(400);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "{ :1995 :next*|^:next ?b }, 7",
    "{ :1995 (:next*/^:next)? ?b }, 6",
    "{ :5 :next|:like/:next* ?b }, 1",
    "{ ?a (:like|^:like|:next)+ :2 }, 2",
    "{ VALUES (?a ?b) { (:1998 UNDEF) (UNDEF :2) (:1997 :1999) } ?a (:like|^:like|:next)+ ?b }, 5"
  })
  void pathReadsOnlyWhatItReaches(String body, int answers) {
    try (Meter meter = new Meter();
        QueryExec query = select(meter, body)) {
      assertThat(query.select().stream().count()).isEqualTo(answers);
      assertThat(meter.lookups.get()).isLessThan(50);
    }
  }

  @Test
  void repeatedPropertyFunctionIsLeftToJena() {
    GRAPH.insert("bag", EX + "bag", RDF.type.getURI(), RDF.Bag.getURI());
    GRAPH.insert("bag", EX + "bag", RDF.li(1).getURI(), EX + "clam");
    String query = "ASK { <%sbag> <%s>+ <%sclam> }".formatted(EX, RDFS.member, EX);

    assertThat(QueryExec.graph(new CollectionGraph(GRAPH, "bag")).query(query).ask()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(strings = {"^(:next/:mark)|:like", "^(^:like|:next/:mark)|:like"})
  void invertedSequenceIsFollowedFromItsEnd(String path) {
    try (Meter meter = new Meter();
        QueryExec query = select(meter, "{ ?a " + path + " ?b }")) {
      assertThat(query.select().stream().map(row -> row.get("b").getURI()))
          .containsExactlyInAnyOrder(EX + 997, EX + 998);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"?b :next ?a", "OPTIONAL { ?b :next ?a }", "{ ?b :next ?a } UNION {}"})
  void lookupsRunAheadOfTheRowsTaken(String pattern) {
    String objects = IntStream.rangeClosed(1, 30).mapToObj(i -> ":" + i).collect(joining(" "));
    try (Meter meter = new Meter();
        QueryExec query = select(meter, "{ VALUES ?a { " + objects + " } " + pattern + " }")) {
      query.select().next();

      await().until(() -> meter.lookups.get() >= 30);
    }
  }

  private static QueryExec select(Meter meter, String body) {
    return QueryExec.graph(new CollectionGraph(meter.graph, "chain"))
        .query("PREFIX : <" + EX + "> SELECT * " + body)
        .build();
  }
}
