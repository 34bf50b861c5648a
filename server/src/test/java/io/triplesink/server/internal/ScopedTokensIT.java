package io.triplesink.server.internal;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.triplesink.graph.model.ClaimProperties;
import io.triplesink.graph.model.Correction;
import io.triplesink.graph.model.Sources;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.View;
import io.triplesink.server.internal.Fixture.Answer;
import io.triplesink.server.internal.Fixture.Sharded;
import io.triplesink.server.internal.http.Route;
import io.triplesink.server.serve.GraphServer;
import io.triplesink.server.serve.Permit;
import io.triplesink.server.serve.Servers;
import io.triplesink.server.serve.Serving;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A token with a scope gets the same replies, byte for byte, whatever is stored outside it. */
class ScopedTokensIT {
  private static final String LABEL = Fixture.LABEL;
  private static final String SPARQL = "{'query':'SELECT * { ?a ?p ?b . ?b ?q ?c }'}";
  private static final List<String> PLAIN = List.of("/keyspaces", "/metrics", "/health");

  /** What to ask each route that needs a token. A route that is not here fails the test. */
  private static final Map<String, List<String>> REQUESTS =
      Map.of(
          "/collections/{collection}/retrieve",
          List.of(
              "{'question':'What does the Secret Otter 1 hide from clams?'}",
              "{'seeds':['secret 1','clams']}"),
          "/mcp",
          List.of(
              McpIT.call("list_collections", "{}"),
              McpIT.call("retrieve", "{'collection':'scoped','question':'otter'}")),
          "/collections",
          List.of("{}", "{'source':['secret']}"),
          "/collections/{collection}/stats",
          List.of("{}", "{'where':'sure>0'}"),
          "/collections/{collection}/sources",
          List.of("{'limit':1}", "{'limit':2}", "{'sourcePrefix':'s'}"),
          "/collections/{collection}/search",
          List.of("{'q':'otter'}", "{'q':'secret'}", "{'q':'shy','limit':1}"),
          "/collections/{collection}/triples",
          List.of(
              "{'limit':1}",
              "{'limit':3,'claims':true,'sources':true,'sourceLimit':1}",
              "{'s':'otter','limit':2}",
              "{'p':'eats','limit':2}",
              "{'s':'secret 1'}",
              "{'source':'secret'}",
              "{'source':[]}",
              "{'cursor':'x.y.z'}"),
          "/collections/{collection}/neighbourhood",
          List.of(
              "{'seeds':['otter','secret 1'],'depth':2,'perEntity':2,'labels':true,'claims':true}"),
          "/collections/{collection}/sparql",
          List.of(
              SPARQL,
              SPARQL.replace("}'}", "}','explain':true}"),
              "{'query':'SELECT * { GRAPH ?g { ?s ?p ?o } }'}",
              "{'query':'SELECT * { GRAPH ?g { } }'}",
              "{'query':'ASK { ?s ?p ?o }','default-graph-uri':'secret'}",
              "{'query':'DESCRIBE <urn:triplesink:cell:otter>','phrases':'iri'}"));

  private static final Map<String, List<String>> OF_CURATORS =
      Map.of(
          "/collections/{collection}/corrections",
          List.of("{'limit':1}", "{'raw':true}"),
          "/collections/{collection}/changes",
          List.of("{'g':'secret','op':'delete','s':'absent','p':'eats','o':'clams'}"),
          "/collections/{collection}/data",
          List.of("{}"));

  @Test
  void nothingOutsideTheScopeShowsOnAnyRoute() throws Exception {
    Sources zoo = Sharded.GRAPH.sources("scoped");
    Triple diet = new Triple("otter", "eats", "clams");
    zoo.insertAll("open/1", Map.of(diet, ClaimProperties.of(Map.of("sure", 1))));
    zoo.insertAll(
        "notes",
        List.of(
            new Triple("otter", "description", "shy"), new Triple("clams", "eats", "plankton")));
    Map<String, Permit> tokens =
        Map.of(
            "t",
            new Permit(
                Set.of("sharded"), View.ofSources(List.of("notes"), List.of("open/")), true));
    Map<String, String> settings =
        Map.of("cassandra.contact.points", Fixture.NODE.address(), "cassandra.keyspace", "sharded");
    try (GraphServer server =
        GraphServer.startForTenants(
            settings,
            Fixture.ANY_PORT,
            "all",
            tokens,
            new Serving(Serving.USUAL.timeout(), true))) {
      List<String> before = replies(server, "t");

      List<Triple> secrets =
          new ArrayList<>(
              List.of(
                  diet,
                  new Triple("clams", LABEL, "secret label"),
                  new Triple("shy", "is", "secret")));
      for (int i = 0; i < 400; i++) {
        secrets.addAll(
            List.of(
                new Triple("secret " + i, "eats", "clams"),
                new Triple("otter", "hides", "secret otter " + i)));
      }
      zoo.insertAll("secret", secrets);
      zoo.insertAll("", secrets);
      zoo.correct("secret", Correction.deny(secrets.get(4)));
      zoo.correct("secret", Correction.merge("secret alias", "clams"));
      Sharded.GRAPH.sources("classified").insertAll("secret", List.of(diet));
      // These also leave the planner its counts of the whole collection.
      assertThat(String.join("", replies(server, "all"))).contains("secret label", "classified");

      assertThat(replies(server, "t")).isEqualTo(before);
      assertThat(String.join("", before))
          .contains("plankton", "\"sure\":1")
          .doesNotContain("500 ", "503 ");
    }
  }

  private static List<String> replies(GraphServer server, String token) throws Exception {
    List<String> replies = new ArrayList<>();
    for (Route route : Servers.routes(server).stream().filter(each -> !each.open()).toList()) {
      String path = route.path().replace("/keyspaces/{keyspace}", "");
      List<String> requests =
          PLAIN.contains(path) ? List.of("{}") : REQUESTS.getOrDefault(path, OF_CURATORS.get(path));
      assertThat(requests).as(path).isNotNull();
      for (String collection : List.of("scoped", "classified")) {
        String address =
            server.address()
                + route
                    .path()
                    .substring(1)
                    .replace("{keyspace}", "sharded")
                    .replace("{collection}", collection);
        for (String body :
            token.equals("t") || route.path().equals(path) ? requests : List.<String>of()) {
          Answer answer =
              route.methods().contains("POST")
                  ? Fixture.post(
                      address,
                      "application/json",
                      body.replace('\'', '"').replace("}\"}", "} LIMIT 200\"}"),
                      "Authorization",
                      "Bearer " + token)
                  : Fixture.get(address, "Authorization", "Bearer " + token);
          replies.add(
              answer.status() + " " + answer.body().replaceAll("\"milliseconds\":\\d+", ""));
        }
      }
    }
    return replies;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      triples?where=sure              | 400 where is "sure": a test is
      triples?sourceprefix=a          | 400 "sourceprefix" is unknown
      sparql?query=ASK%7B%7D&sources=a | 400 "sources" is unknown
      """)
  void misspeltViewIsRefused(String path, String error) throws Exception {
    assertThat(Fixture.get(Sharded.SERVER.address() + "collections/coast/" + path).error())
        .startsWith(error);
  }

  @Test
  void blankOrEmptyScopeAllowsNothingAndALongOneFits() throws Exception {
    String address = Sharded.SERVER.address() + "collections/coast/triples";
    String many =
        IntStream.range(1, 10_000)
            .mapToObj(i -> "\"" + "x".repeat(200) + i + "\"")
            .collect(joining(","));

    for (String body :
        List.of("{\"source\":[]}", "{\"source\":null}", "{\"sourcePrefix\":\"\"}", "source=")) {
      assertThat(
              Fixture.post(address, "application/x-www-form-urlencoded", body)
                  .json()
                  .get("triples"))
          .isEmpty();
    }
    assertThat(
            Fixture.post(address, "application/json", "{\"source\":[\"survey-2024\"," + many + "]}")
                .json()
                .get("triples"))
        .hasSize(2);
    assertThat(
            Fixture.post(address, "application/json", "{\"source\":[\"a\",\"b\"," + many + "]}")
                .error())
        .contains("over the limit of 10000");
  }
}
