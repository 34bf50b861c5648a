package io.triplesink.server.internal;

import static io.triplesink.server.internal.Fixture.EX;
import static io.triplesink.server.internal.Fixture.GRAPH;
import static io.triplesink.server.internal.Fixture.SETTINGS;
import static io.triplesink.server.internal.Fixture.get;
import static io.triplesink.server.internal.Fixture.post;
import static io.triplesink.server.internal.Queries.grown;
import static io.triplesink.server.internal.Queries.times;
import static io.triplesink.server.internal.Queries.values;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.params.provider.Arguments.argumentSet;

import io.triplesink.graph.model.Triple;
import io.triplesink.server.internal.Fixture.Answer;
import io.triplesink.server.serve.GraphServer;
import io.triplesink.server.serve.Servers;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.jena.datatypes.TypeMapper;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** A query ends by its deadline and within its memory, whatever it uses. */
class RunawayIT {
  private static final String QUERY = "application/sparql-query";
  private static final String PREFIXES =
      "PREFIX : <" + EX + "> PREFIX xsd: <http://www.w3.org/2001/XMLSchema#> ";

  /** Binds ?v19 to half a million letters. */
  private static final String LONG = grown("'a'", "CONCAT(?, ?)", 19);

  private static final GraphServer HASTY = Servers.withTimeLimit(SETTINGS, Duration.ofSeconds(1));

  @AfterEach
  void nothingKeepsRunning() {
    await().until(() -> queriesRunning() == 0);
  }

  @AfterAll
  static void stop() {
    HASTY.close();
  }

  static Stream<Arguments> endless() {
    String unions = "{ {} UNION {} } ".repeat(40);
    return Stream.of(
        argumentSet("unions", "SELECT (COUNT(*) AS ?n) {" + unions + "}"),
        argumentSet(
            "unions where errors are ignored",
            "SELECT (COUNT(COALESCE(EXISTS {"
                + unions
                + "FILTER(RAND() > 1) }, 1)) AS ?n) {"
                + values("a", 99)
                + "}"),
        argumentSet(
            "product", "SELECT (COUNT(*) AS ?n) {" + times(16, i -> "[] ?p" + i + " [] .") + "}"),
        argumentSet(
            "backtracking", "ASK { FILTER(REGEX('" + "a".repeat(60) + "!', '^(.*a){30}$')) }"),
        argumentSet(
            "backtracking over no text",
            "ASK { FILTER(REGEX('a', 'a" + "(|)".repeat(60) + "^')) }"),
        argumentSet(
            "sort",
            "SELECT ?a {" + LONG + values("a", 5000) + "} ORDER BY SHA512(CONCAT(STR(?a), ?v19))"),
        argumentSet(
            "hashing",
            "ASK {"
                + LONG
                + values("a", 99)
                + "FILTER(CONCAT("
                + "SHA512(?v19), ".repeat(1800)
                + "STR(?a)) = 0) }"));
  }

  @ParameterizedTest
  @MethodSource("endless")
  void endlessQueryStopsAtTheDeadline(String query) throws Exception {
    assertThat(ask(HASTY, query).error()).startsWith("504 stopped at the time limit of 1 s");
  }

  @Test
  void othersAreAnsweredWhileAQueryRunsAway() throws Exception {
    try (GraphServer server = GraphServer.start(SETTINGS, Fixture.ANY_PORT, null)) {
      startRunaways(server, 1);
      await().until(() -> queriesRunning() == 1);

      assertThat(ask(server, "ASK { ?s ?p ?o }").status()).isEqualTo(200);
      assertThat(get(server.address() + "collections/zoo/triples").status()).isEqualTo(200);
      assertThat(queriesRunning()).isOne();
    }
  }

  @Test
  @Tag("slow")
  void queryBeyondThoseRunningAndWaitingIsTurnedAway() throws Exception {
    try (GraphServer server = GraphServer.start(SETTINGS, Fixture.ANY_PORT, null)) {
      List<FutureTask<Answer>> sent = startRunaways(server, 4 + 32 + 1);
      await().until(() -> sent.stream().anyMatch(FutureTask::isDone));

      assertThat(ask(server, "ASK {}").error()).startsWith("429 the server is busy");
      assertThat(get(server.address() + "health").status()).isEqualTo(200);
      List<FutureTask<Answer>> done = sent.stream().filter(FutureTask::isDone).toList();
      assertThat(done).hasSize(1);
      assertThat(done.get(0).get().status()).isEqualTo(429);
    }
  }

  static Stream<Arguments> oversized() {
    String digits = grown("'9'", "CONCAT(?, ?)", 19);
    return Stream.of(
        refused("doubled text", grown("'a'", "CONCAT(?, ?)", 40), "a value of over 1000000"),
        refused(
            "wide CONCAT",
            LONG + "BIND(CONCAT(" + "?v19, ".repeat(4000) + "'') AS ?x)",
            "a value of over 1000000"),
        refused(
            "REPLACE", LONG + "BIND(REPLACE(?v19, 'a', ?v19) AS ?x)", "a value of over 1000000"),
        refused(
            "REPLACE by groups",
            LONG + "BIND(REPLACE(?v19, '.+', '" + "$0".repeat(9000) + "') AS ?x)",
            "a value of over 1000000"),
        refused(
            "encoding",
            grown("'%'", "ENCODE_FOR_URI(CONCAT(?, ?))", 40),
            "a value of over 1000000"),
        refused(
            "doubled triple term", grown(":a", "<<( ? :p ? )>>", 60), "a value of over 1000000"),
        refused("squared integer", grown("99", "? * ?", 40), "a number of over 1000 digits"),
        refused("squared fraction", grown("0.1", "? * ?", 40), "a number of over 1000 digits"),
        refused("cast", digits + "BIND(xsd:integer(?v19) AS ?x)", "a text of over 65536"),
        refused("STRDT", digits + "BIND(STRDT(?v19, xsd:decimal) AS ?x)", "a text of over 65536"),
        refused("pattern", LONG + "FILTER(REGEX('b', ?v19))", "a regular expression of over 10000"),
        refused("search", LONG + "FILTER(CONTAINS(?v19, CONCAT(?v18, 'b')))", "comparisons"),
        refused(
            "duration",
            "BIND('2020-01-01T00:00:00Z'^^xsd:dateTime + 'P2000000000D'^^xsd:duration AS ?x)",
            "a duration of over 100000 years"),
        refused(
            "GROUP_CONCAT",
            "{ SELECT (GROUP_CONCAT(?v19) AS ?x) {" + LONG + values("a", 9000) + "} }",
            "GROUP_CONCAT"),
        refused(
            "separator",
            "{ SELECT (GROUP_CONCAT(?a; separator='"
                + "-".repeat(60_000)
                + "') AS ?x) {"
                + values("a", 90_000)
                + "} }",
            "GROUP_CONCAT"),
        refused("repeated match", LONG + "FILTER(REGEX(?v19, '^(a|bc)*$'))", "stack limit of 64"),
        refused("long number", "FILTER(" + "9".repeat(900_000) + ")", "a term of over 65536"),
        refused("many BINDs", times(40_000, i -> "BIND(1 AS ?v" + i + ")"), "over 10000 tokens"),
        refused("long sum", "FILTER(1" + " + 1".repeat(200_000) + ")", "over 10000 tokens"),
        refused(
            "nesting", "FILTER(" + "(".repeat(101) + "1" + ")".repeat(101) + ")", "over 100 deep"));
  }

  @ParameterizedTest
  @MethodSource("oversized")
  void oversizedQueryIsRefusedByTheLimitsName(String pattern, String limit) throws Exception {
    assertThat(ask(Fixture.SERVER, "ASK {" + pattern + "}").error())
        .startsWith("422")
        .contains(limit);
  }

  static Stream<Arguments> demanding() {
    return Stream.of(
        argumentSet("nested EXISTS", "FILTER EXISTS { ?s ?p ?o ".repeat(30) + "}".repeat(30)),
        argumentSet("nested NOT EXISTS, optional", optionalNotExists(40) + " FILTER(BOUND(?x))"),
        argumentSet(
            "many alternatives",
            times(30, i -> ":otter :eats ?f" + i + " FILTER(?f" + i + " IN (:clam, :urchin))")),
        argumentSet("repeated match", LONG + "FILTER(REGEX(?v15, '^(a|bc)*$'))"),
        argumentSet("long sum", "FILTER(1" + " + 1".repeat(4000) + " = 4001)"),
        argumentSet(
            "long lists", values("a", 20_000) + "FILTER(?a IN (" + "7, ".repeat(20_000) + "0))"));
  }

  @ParameterizedTest
  @MethodSource("demanding")
  @Tag("slow")
  void demandingQueryIsAnswered(String pattern) throws Exception {
    assertThat(ask(Fixture.SERVER, "ASK {" + pattern + "}").body())
        .containsPattern("boolean\" *: true");
  }

  static Stream<Arguments> greedy() {
    String rows = LONG + values("a", 9000) + "BIND(CONCAT(?v19, STR(?a)) AS ?x)";
    return Stream.of(
        argumentSet("result", "SELECT ?x {" + rows + "}"),
        argumentSet("sort", "SELECT ?a {" + rows + "} ORDER BY ?x"),
        argumentSet(
            "hash join",
            "ASK {" + times(9, i -> values("a" + i, 1000)) + " FILTER(?a0 + ?a8 < 0) }"),
        argumentSet(
            "path",
            "ASK { :otter (" + "(:eats|:eats)/(^:eats|^:eats)/".repeat(30) + ":eats)+ ?x }"),
        argumentSet(
            "prefix",
            "PREFIX p: <urn:"
                + "a".repeat(60_000)
                + "> ASK { VALUES ?a {"
                + times(90_000, i -> "p:" + i)
                + "} }"));
  }

  @ParameterizedTest
  @MethodSource("greedy")
  @Tag("slow")
  void greedyQueryStopsAtTheMemoryLimit(String query) throws Exception {
    try (GraphServer server = Servers.withSpareMemory(SETTINGS, 32 << 20)) {
      assertThat(ask(server, query).error()).startsWith("422").contains("memory limit of");
      assertThat(ask(server, "ASK { ?s ?p ?o }").status()).isEqualTo(200);
    }
  }

  @Test
  void queryLeavesNoDatatypeBehind() throws Exception {
    assertThat(
            ask(Fixture.SERVER, "SELECT (STRDT('a', :made) AS ?x) ('a'^^:typed AS ?y) {}").body())
        .contains(EX + "made", EX + "typed");

    assertThat(TypeMapper.getInstance().getTypeByName(EX + "made")).isNull();
    assertThat(TypeMapper.getInstance().getTypeByName(EX + "typed")).isNull();
  }

  @Test
  @Tag("slow")
  void pathOverALongChainIsAnswered() throws Exception {
    GRAPH.insertAll(
        "long chain",
        IntStream.range(0, 12_000)
            .mapToObj(i -> new Triple(EX + i, EX + "next", EX + (i + 1)))
            .toList());

    Answer answer =
        post(
            "collections/long%20chain/sparql",
            QUERY, PREFIXES + "SELECT (COUNT(*) AS ?n) { :0 :next+ ?x }");

    assertThat(answer.json().findValuesAsText("value")).as(answer.body()).containsExactly("12000");
  }

  private static String optionalNotExists(int depth) {
    return "?s ?p ?o OPTIONAL { ?s ?p ?x "
        + "FILTER NOT EXISTS { ?s ?p ?o ".repeat(depth)
        + "}".repeat(depth + 1);
  }

  private static Answer ask(GraphServer server, String query) throws Exception {
    return post(server.address() + "collections/zoo/sparql", QUERY, PREFIXES + query);
  }

  /** Each waits on Cassandra, since it makes up the subjects that it looks up. */
  private static List<FutureTask<Answer>> startRunaways(GraphServer server, int count) {
    String query =
        "ASK {"
            + values("a", 2000)
            + values("b", 2000)
            + " FILTER EXISTS { BIND(IRI(CONCAT(STR(?a), '-', STR(?b))) AS ?s) ?s ?p ?o } }";
    List<FutureTask<Answer>> answers =
        Stream.generate(() -> new FutureTask<>(() -> ask(server, query))).limit(count).toList();
    answers.forEach(answer -> new Thread(answer).start());
    return answers;
  }

  private static long queriesRunning() {
    return Thread.getAllStackTraces().entrySet().stream()
        .filter(thread -> thread.getKey().getName().equals("triplesink-sparql"))
        .filter(thread -> Stream.of(thread.getValue()).anyMatch(RunawayIT::isInAQuery))
        .count();
  }

  private static boolean isInAQuery(StackTraceElement frame) {
    return frame.getClassName().matches("(org.apache.jena|io.triplesink.server|java.util.regex).*");
  }

  private static Arguments refused(String name, String pattern, String limit) {
    return argumentSet(name, pattern, limit);
  }
}
