package io.triplesink.graph;

import static io.triplesink.graph.Shared.DB;
import static org.assertj.core.api.Assertions.assertThat;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.DriverTimeoutException;
import io.triplesink.graph.change.Change;
import io.triplesink.graph.change.Write;
import io.triplesink.graph.model.Claim;
import io.triplesink.graph.model.Page;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.TriplePattern;
import io.triplesink.graph.testing.Database;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Reading all of a collection or of a hub, from 64 shards, which are four parts. */
class ScansIT {
  private static final String KEYSPACE = Database.newName();
  private static final GraphSettings SETTINGS =
      DB.settings(KEYSPACE).with("schema.layout", "sharded").with("schema.shards", "64");
  private static final TriplePattern HOT = new TriplePattern(null, "type", null);
  private static final List<Triple> TRIPLES =
      IntStream.range(0, 12_000)
          .mapToObj(
              i ->
                  i % 6 == 0
                      ? new Triple("hub", "p" + i % 5, "o" + i)
                      : new Triple("s" + i, "type", "T" + i % 4))
          .toList();

  @BeforeAll
  static void fill() {
    KnowledgeGraph.over(DB.session(), SETTINGS.with("batch.size", "600")).insertAll("c", TRIPLES);
    assertThat(DB.markers(KEYSPACE, "sharded_64_p", "c")).isPositive();
  }

  @Test
  void aScanReadsFewRowsThatItDoesNotGive() {
    Requests requests = new Requests();
    assertThat(
            sorted(KnowledgeGraph.over(requests.session(), SETTINGS).find("c", TriplePattern.ANY)))
        .isEqualTo(sorted(TRIPLES.stream()));
    assertThat(requests.rowsReceived()).isLessThan(TRIPLES.size() * 3L / 2);
  }

  @ParameterizedTest
  @ValueSource(ints = {200, 1000})
  void thePagesOfAHotPredicateCostInProportionToTheirRows(int size) {
    Requests requests = new Requests();
    KnowledgeGraph graph = KnowledgeGraph.over(requests.session(), SETTINGS);
    List<Triple> found = new ArrayList<>();
    String cursor = null;
    do {
      Page page = graph.findPage("c", HOT, size, cursor);
      found.addAll(page.triples());
      cursor = page.cursor();
    } while (cursor != null);
    assertThat(found).hasSize(10_000).doesNotHaveDuplicates();
    assertThat(requests.rowsReceived()).isLessThan(3 * 10_000);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 4000, 11_990})
  void aStreamGoesOnFromAnyCursor(int first) {
    KnowledgeGraph graph = DB.graph(KEYSPACE);
    Page half = graph.findPage("c", TriplePattern.ANY, (first + 1) / 2, null);
    Page page = graph.findPage("c", TriplePattern.ANY, (first + 1) / 2, half.cursor());
    Stream<Triple> before = Stream.concat(half.triples().stream(), page.triples().stream());
    assertThat(
            sorted(Stream.concat(before, graph.findAfter("c", TriplePattern.ANY, page.cursor()))))
        .isEqualTo(sorted(TRIPLES.stream()));
  }

  @Test
  void aTimeoutDoesNotEndAStreamThatHasBegun() {
    AtomicInteger untilTimeout = new AtomicInteger(Integer.MAX_VALUE);
    CqlSession session =
        DB.watched(
            statement -> {
              if (Database.cqlOf(statement).contains("sharded_64_s")
                  && untilTimeout.decrementAndGet() % 7 == 0
                  && untilTimeout.get() < 0) {
                throw new DriverTimeoutException("timed out");
              }
            });
    Iterator<Triple> all =
        KnowledgeGraph.over(session, SETTINGS).find("c", TriplePattern.ANY).iterator();
    List<Triple> found = new ArrayList<>(List.of(all.next()));
    untilTimeout.set(0);
    all.forEachRemaining(found::add);
    assertThat(untilTimeout.get()).isLessThan(-7);
    assertThat(sorted(found.stream())).isEqualTo(sorted(TRIPLES.stream()));
  }

  @Test
  void theClaimsOfATripleStayTogetherThoughPartsTakeTurns() {
    Write write = DB.store(KEYSPACE).newWrite();
    int claims = 0;
    for (int i = 0; i < 40; i++) {
      for (int source = 0; source < (i % 10 == 0 ? 1300 : 70); source++, claims++) {
        write.add(new Change.Insert("claimed", new Triple("s" + i, "p", "o"), "doc" + source), 1);
      }
    }
    write.send();

    List<Claim> found = DB.graph(KEYSPACE).sources("claimed").claims(TriplePattern.ANY).toList();
    assertThat(found).hasSize(claims).doesNotHaveDuplicates();
    assertThat(
            IntStream.range(1, claims)
                .filter(i -> !found.get(i).triple().equals(found.get(i - 1).triple())))
        .as("changes of triple")
        .hasSize(39);
  }

  private static List<String> sorted(Stream<Triple> triples) {
    return triples.map(Triple::toString).sorted().toList();
  }
}
