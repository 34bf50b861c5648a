package io.triplesink.cli.store;

import static io.triplesink.e2e.harness.Shared.DB;
import static org.assertj.core.api.Assertions.assertThat;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.DriverTimeoutException;
import io.triplesink.graph.KnowledgeGraph;
import io.triplesink.graph.model.Lookup;
import io.triplesink.graph.testing.Database;
import io.triplesink.graph.testing.Triples;
import java.util.List;
import org.junit.jupiter.api.Test;

class SmokeTestIT {
  private final String keyspace = DB.legacyKeyspace();

  @Test
  void anEmptyTableHasNothingToLookUp() {
    assertThat(new SmokeTest(DB.graph(keyspace)).timedOut()).isEmpty();
  }

  @Test
  void aLookupThatTimesOutIsNamed() {
    DB.put(keyspace, "triples", "c", List.of(Triples.of("a b c")));
    CqlSession session =
        DB.watched(
            statement -> {
              if (Database.cqlOf(statement).contains("collection = ? AND p = ? LIMIT")) {
                throw new DriverTimeoutException("no answer");
              }
            });
    assertThat(new SmokeTest(KnowledgeGraph.over(session, DB.settings(keyspace))).timedOut())
        .contains(List.of(Lookup.P));
  }
}
