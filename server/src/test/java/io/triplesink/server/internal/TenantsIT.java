package io.triplesink.server.internal;

import static io.triplesink.server.internal.Fixture.ANY_PORT;
import static io.triplesink.server.internal.Fixture.get;
import static io.triplesink.server.internal.Fixture.post;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.triplesink.graph.KnowledgeGraph;
import io.triplesink.server.internal.Fixture.Sharded;
import io.triplesink.server.serve.GraphServer;
import io.triplesink.server.serve.Permit;
import io.triplesink.server.serve.Serving;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class TenantsIT {
  private static final Map<String, String> NODE =
      Map.of("cassandra.contact.points", Fixture.NODE.address());
  private static final List<String> PATHS =
      List.of(
          "health",
          "collections",
          "collections/own/triples",
          "collections/own/sources",
          "collections/own/stats",
          "collections/own/search?q=a",
          "collections/own/sparql",
          "collections/own/sparql?query=ASK%7B%7D");

  private static GraphServer server;

  @BeforeAll
  static void start() {
    Fixture.GRAPH.insert("own", "tenant", "is", "served");
    Sharded.GRAPH.insert("own", "tenant", "is", "sharded");
    server =
        GraphServer.startForTenants(
            NODE,
            ANY_PORT,
            "all",
            Map.of("one", Permit.of("sharded"), "two", Permit.of("served", "absent")),
            Serving.USUAL);
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @Test
  void eachKeyspaceAnswersUnderItsName() throws Exception {
    for (String keyspace : List.of("served", "sharded")) {
      assertThat(
              as("all", "keyspaces/" + keyspace + "/collections/own/triples")
                  .json()
                  .findValuesAsText("o"))
          .containsExactly(keyspace);
    }
    assertThat(as("all", "collections").error()).startsWith("404").contains("/keyspaces/");
    assertThat(get(server.address() + "health").status()).isEqualTo(200);
  }

  @Test
  void tokenOpensOnlyTheKeyspacesThatItNames() throws Exception {
    for (String path : PATHS) {
      assertThat(as("one", "keyspaces/sharded/" + path).status()).as(path).isEqualTo(200);
      assertThat(as("none", "keyspaces/sharded/" + path).status()).as(path).isEqualTo(401);
      for (String other : List.of("served", "SERVED", "absent")) {
        assertThat(as("one", "keyspaces/" + other + "/" + path).error())
            .isEqualTo("403 the token does not open this keyspace");
      }
    }
    String around = server.address() + "keyspaces/served/collections/own/neighbourhood";
    assertThat(post(around, "application/json", "{}", "Authorization", "Bearer one").status())
        .isEqualTo(403);
    assertThat(as("two", "keyspaces").body())
        .isEqualTo("{\"keyspaces\":[\"served\"],\"default\":null}");
    assertThat(as("one", "metrics").status()).isEqualTo(403);
    assertThat(as("all", "metrics").status()).isEqualTo(200);
  }

  @Test
  void onlyAKeyspaceThatHoldsAGraphIsServed() throws Exception {
    assertThat(as("all", "keyspaces/absent/collections").status()).isEqualTo(404);
    assertThat(as("all", "keyspaces/system_auth/collections").error()).startsWith("400 keyspace");
    assertThat(as("all", "keyspaces").body()).contains("served").doesNotContain("system");
    assertThat(get("keyspaces/served/collections").status()).isEqualTo(200);
    assertThat(get("keyspaces/sharded/collections").status()).isEqualTo(404);
  }

  @Tag("slow")
  @Test
  void newTenantIsServedAtOnceAndPathsWithoutANameAreGuardedToo() throws Exception {
    assertThat(as("all", "keyspaces/later/collections").status()).isEqualTo(404);
    try (KnowledgeGraph later = Fixture.GRAPH.inKeyspace("later")) {
      later.insert("first", "a", "b", "c");
    }
    assertThat(as("all", "keyspaces/later/collections").body()).contains("first");
    assertThat(Fixture.GRAPH.getAll("own")).as("the session stays open").hasSize(1);

    Map<String, String> rooted = new HashMap<>(NODE);
    rooted.put("cassandra.keyspace", "served");
    try (GraphServer both =
        GraphServer.startForTenants(
            rooted, ANY_PORT, "all", Map.of("one", Permit.of("sharded")), Serving.USUAL)) {
      String root = both.address() + "collections";
      assertThat(get(root, "Authorization", "Bearer all").status()).isEqualTo(200);
      assertThat(get(root, "Authorization", "Bearer one").status()).isEqualTo(403);
    }
  }

  @Test
  void passwordMayBeTheToken() throws Exception {
    String address = server.address() + "keyspaces/sharded/collections";
    for (var login : Map.of("any:one", 200, "one:wrong", 401).entrySet()) {
      String basic = Base64.getEncoder().encodeToString(login.getKey().getBytes(UTF_8));
      assertThat(get(address, "Authorization", "Basic " + basic).status())
          .isEqualTo(login.getValue());
    }
    assertThat(get(address, "Authorization", "Basic !").status()).isEqualTo(401);
  }

  @Test
  void tenantCannotHaveTheTokenThatOpensEverything() {
    assertThatThrownBy(
            () ->
                GraphServer.startForTenants(
                    NODE, ANY_PORT, "t", Map.of("t", Permit.of("served")), Serving.USUAL))
        .hasMessageContaining("opens everything");
  }

  private static Fixture.Answer as(String token, String path) throws Exception {
    return get(server.address() + path, "Authorization", "Bearer " + token);
  }
}
