package io.triplesink.server.internal;

import static io.triplesink.server.internal.Fixture.EX;
import static io.triplesink.server.internal.Fixture.GRAPH;
import static io.triplesink.server.internal.Fixture.encode;
import static io.triplesink.server.internal.Fixture.get;
import static io.triplesink.server.internal.Fixture.post;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.triplesink.graph.model.Triple;
import io.triplesink.server.serve.GraphServer;
import io.triplesink.server.serve.Servers;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LookupsIT {
  private static final String JSON = "application/json";

  @Test
  void cursorsLeadThroughEveryMatchOnce() throws Exception {
    String lookup = "collections/zoo/triples?limit=3&p=" + encode(EX + "eats");
    JsonNode first = get(lookup).json();
    String cursor = "&cursor=" + first.get("cursor").asText();
    JsonNode last = get(lookup + cursor).json();

    assertThat(first.findValuesAsText("o")).containsExactly(EX + "clam", EX + "kelp", EX + "otter");
    assertThat(last.findValuesAsText("o")).containsExactly(EX + "urchin");
    assertThat(last.get("cursor").isNull()).isTrue();
    assertThat(get("collections/zoo/triples?s=other" + cursor).error())
        .startsWith("400 the cursor");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"a/b c", "../x", "..", ".", "v1.2", "100%", "%2F", "a+b;c?d#e", "a\\b", "猫//"})
  void anyNameReachesItsOwnCollection(String name) throws Exception {
    GRAPH.insert(name, "name", "is", name);

    assertThat(get("collections/" + encode(name) + "/triples").json().findValuesAsText("o"))
        .containsExactly(name);
    assertThat(get("collections").json().findValuesAsText("name")).contains(name);
  }

  @ParameterizedTest
  @CsvSource({
    "zoo/triples?limit=0, limit",
    "zoo/triples?limit=ten, limit",
    "zoo/triples?limit=10001, limit",
    "zoo/triples?cursor=nonsense, the cursor",
    "zoo/triples?s=a&s=b, s is given",
    "zoo/triples?p=, p is empty",
    "zoo/triples?source=, source names a source",
    "zoo/triples?where=a%3D1, where tests a property",
    "zoo/triples?sources=yes, sources",
    "zoo/triples?sourceLimit=3, sourceLimit",
    "zoo/triples?sources=true&sourceLimit=1001, sourceLimit",
    "zoo/sources?limit=0, limit",
    "zoo/triples?o=%FF, '\"o\"'",
    "zoo/triples?subject=a, '\"subject\"'",
    "%20/triples, collection"
  })
  void badParameterIsNamed(String path, String name) throws Exception {
    assertThat(get("collections/" + path).error()).startsWith("400 " + name);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {}                              | seeds
          {"seeds": [1]}                  | seeds
          {"seeds": [], "depth": 11}      | depth
          {"seeds": [], "perEntity": 1.5} | perEntity
          {"seeds": [], "limit": -1}      | limit
          {"seeds": [], "labels": "yes"}  | labels
          {"seeds": [], "direction": 1}   | direction
          {"seeds": [], "follow": "eats"} | follow
          {"seeds": [], "skip": [1]}      | skip
          {"seeds": [], "sources": "a"}   | sources
          {"seeds": [], "hops": 2}        | "hops"
          {"seeds": [                     | the body
          """)
  void badFieldIsNamed(String body, String name) throws Exception {
    assertThat(post("collections/zoo/neighbourhood", JSON, body).error()).startsWith("400 " + name);
  }

  @Test
  void oversizedRequestsAndRepliesAreRefused() throws Exception {
    GRAPH.insertAll("long", List.of(new Triple("s", "p", "x".repeat(60_000))));
    GRAPH.insertAll(
        "long", IntStream.range(0, 600).mapToObj(i -> new Triple("s", "p", "" + i)).toList());
    String wide = "SELECT * { { ?s ?p ?o FILTER(STRLEN(?o) > 9) } ?a ?b ?c }";

    assertThat(get("collections/long/sparql?query=" + encode(wide)).error())
        .startsWith("422 the reply is over 32 MiB");
    assertThat(post("collections/zoo/neighbourhood", JSON, " ".repeat((4 << 20) + 1)).error())
        .startsWith("413 the body");
    assertThat(get("collections/zoo/triples?s=" + "x".repeat(257 << 10)).status()).isEqualTo(414);
  }

  @Test
  void unknownRoutesAndWritesAreRefused() throws Exception {
    assertThat(get("collections/zoo").status()).isEqualTo(404);
    assertThat(post("health", JSON, "{}").status()).isEqualTo(405);
  }

  @Test
  void openApiDescribesExactlyTheRoutes() throws Exception {
    List<String> described = new ArrayList<>();
    for (var path : get("openapi.json").json().get("paths").properties()) {
      for (String method : List.of("get", "post", "put", "delete")) {
        if (path.getValue().has(method)) {
          described.add(method + " " + path.getKey());
          path.getValue().findValuesAsText("url").stream()
              .filter(server -> !server.equals("/"))
              .forEach(server -> described.add(method + " " + server + path.getKey()));
        }
      }
    }
    List<String> served = new ArrayList<>();
    for (var route : Servers.routes(Fixture.SERVER)) {
      route.methods().stream()
          .filter(method -> !method.equals("HEAD") && !route.path().startsWith("/explorer/"))
          .forEach(method -> served.add(method.toLowerCase() + " " + route.path()));
    }

    assertThat(described).containsExactlyInAnyOrderElementsOf(served);
  }

  @Test
  void metricsStartAtZeroAndCountLookups() throws Exception {
    try (GraphServer server =
        GraphServer.start(Fixture.SETTINGS.with("slow.query.ms", "0"), Fixture.ANY_PORT, null)) {
      assertThat(get(server.address() + "metrics").body())
          .contains(
              "triplesink_lookup_seconds_count{pattern=\"s\",table=\"triples_s\"} 0",
              "triplesink_lookup_rows_total{table=\"triples_s\"} 0",
              "triplesink_lookup_errors_total{pattern=\"s\",table=\"triples\"} 0",
              "triplesink_slow_lookups_total 0",
              "triplesink_fallbacks_total 0");

      get(server.address() + "collections/zoo/triples?s=" + encode(EX + "otter"));

      assertThat(get(server.address() + "metrics").body())
          .contains(
              "triplesink_lookup_seconds_bucket{pattern=\"s\",table=\"triples_s\",le=\"+Inf\"} 1",
              "triplesink_lookup_rows_total{table=\"triples_s\"} 3",
              "triplesink_slow_lookups_total 1");
    }
  }
}
