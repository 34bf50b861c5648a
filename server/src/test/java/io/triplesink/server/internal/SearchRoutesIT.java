package io.triplesink.server.internal;

import static io.triplesink.server.internal.Fixture.get;
import static org.assertj.core.api.Assertions.assertThat;

import io.triplesink.graph.GraphSettings;
import io.triplesink.graph.KnowledgeGraph;
import io.triplesink.server.internal.Fixture.Sharded;
import io.triplesink.server.serve.GraphServer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SearchRoutesIT {
  private static final String COAST = Sharded.SERVER.address() + "collections/coast/";

  @Test
  void wordsFindAnEntity() throws Exception {
    assertThat(get(COAST + "search?q=OTTER+se&limit=1").body())
        .isEqualTo(
            "{\"matches\":[{\"cell\":\"sea otter\",\"label\":\"sea otter\",\"score\":0.3889,\"predicate\":false}]}");
    assertThat(get(COAST + "search?q=walrus").json().get("matches")).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "search, q is missing",
    "search?q=+, q is missing",
    "search?q=a&limit=101, limit",
    "search?words=a, '\"words\"'",
    "stats?all=1, '\"all\"'"
  })
  void badParameterIsNamed(String path, String name) throws Exception {
    assertThat(get(COAST + path).error()).startsWith("400 " + name);
  }

  @Test
  void keyspaceWithoutAnIndexSaysWhatToRun() throws Exception {
    assertThat(get("collections/zoo/search?q=otter").error())
        .startsWith("409")
        .endsWith("triplesink index --keyspace served");
    assertThat(get("collections/zoo/stats").body())
        .endsWith("\"sourcesKept\":false,\"propertiesKept\":false,\"indexed\":false}");
  }

  @Tag("slow")
  @Test
  void collectionThatIsOnlyPartlyIndexedGivesNoPartOfAnAnswer() throws Exception {
    GraphSettings settings = Fixture.SETTINGS.with("cassandra.keyspace", "partly");
    try (KnowledgeGraph earlier = KnowledgeGraph.connect(settings)) {
      earlier.insert("zoo", "sea otter", "eats", "clams");
    }
    try (KnowledgeGraph later = KnowledgeGraph.connect(settings.with("search.index", "true"));
        GraphServer server = GraphServer.start(settings, Fixture.ANY_PORT, null)) {
      later.insert("zoo", "river otter", "eats", "fish");
      String zoo = server.address() + "collections/zoo/";

      assertThat(get(zoo + "search?q=otter").error())
          .startsWith("409")
          .contains("triplesink index");
      assertThat(get(zoo + "stats").body()).endsWith("\"indexed\":false}");
      later.index();
      assertThat(get(zoo + "search?q=otter").json().get("matches")).hasSize(2);
    }
  }
}
