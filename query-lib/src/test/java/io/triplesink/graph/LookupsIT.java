package io.triplesink.graph;

import static io.triplesink.graph.Shared.DB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.triplesink.graph.internal.claim.Patterns;
import io.triplesink.graph.model.CollectionInfo;
import io.triplesink.graph.model.Page;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.TriplePattern;
import io.triplesink.graph.testing.Database;
import io.triplesink.graph.testing.Triples;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LookupsIT {
  private static final String KEYSPACE = Database.newName();
  private static final List<String> CELLS = List.of("a", "b", "c", "it's \"é\" \uD83E\uDDA6");
  private static final Set<Triple> TRIPLES = new HashSet<>();

  /** The same cells stand in every position, so swapped arguments find other triples. */
  @BeforeAll
  static void write() {
    Random random = new Random(7);
    while (TRIPLES.size() < 30) {
      TRIPLES.add(
          new Triple(
              CELLS.get(random.nextInt(4)),
              CELLS.get(random.nextInt(4)),
              CELLS.get(random.nextInt(4))));
    }
    KnowledgeGraph graph = DB.graph(KEYSPACE, "write.mode", "dual");
    graph.insertAll("c", TRIPLES);
    graph.insertAll("many", Triples.numbered(0, 2500));
    graph.insert("other", "a", "a", "z");
    DB.store(KEYSPACE).migrator().verifyAndCutover(rows -> {});
  }

  @ParameterizedTest
  @ValueSource(strings = {"false", "TRUE"})
  void everyLookupMatchesASetInMemory(String legacy) {
    KnowledgeGraph graph = DB.graph(KEYSPACE, "cassandra.use.legacy", legacy);
    assertThat(graph.getAll("c")).containsExactlyInAnyOrderElementsOf(TRIPLES);
    for (String x : CELLS) {
      assertFinds(graph.getS("c", x, 99), x, null, null);
      assertFinds(graph.getP("c", x, 99), null, x, null);
      assertFinds(graph.getO("c", x, 99), null, null, x);
      for (String y : CELLS) {
        assertFinds(graph.getSp("c", x, y), x, y, null);
        assertFinds(graph.getPo("c", x, y), null, x, y);
        assertFinds(graph.getOs("c", x, y), y, null, x);
        CELLS.forEach(z -> assertFinds(graph.getSpo("c", x, y, z), x, y, z));
      }
    }
  }

  @Test
  void eachLookupGoesToItsTableWithoutFiltering() {
    List<String> sent = new CopyOnWriteArrayList<>();
    KnowledgeGraph graph =
        KnowledgeGraph.over(DB.watched(s -> sent.add(Database.cqlOf(s))), DB.settings(KEYSPACE));
    KnowledgeGraph legacy = DB.graph(KEYSPACE, "cassandra.use.legacy", "true");
    List<TriplePattern> patterns = Patterns.of(Triples.of("a b c"));

    assertThat(
            patterns.stream().map(p -> p.lookup() + ":" + graph.findPage("c", p, 5, null).table()))
        .containsExactly(
            "all:triples_collection",
            "s:triples_s",
            "p:triples_p",
            "o:triples_o",
            "sp:triples_s",
            "po:triples_p",
            "os:triples_o",
            "spo:triples_collection");
    assertThat(sent).hasSizeGreaterThan(7).noneMatch(cql -> cql.contains("ALLOW FILTERING"));
    assertThat(patterns).allMatch(p -> legacy.findPage("c", p, 5, null).table().equals("triples"));
  }

  @Test
  void limitsDefaultToFiftyAndTen() {
    KnowledgeGraph graph = DB.graph(KEYSPACE);
    assertThat(graph.getAll("many")).hasSize(50);
    assertThat(graph.getP("many", "p1")).hasSize(10);
    assertThatThrownBy(() -> graph.getAll("many", 0)).isInstanceOf(IllegalArgumentException.class);
  }

  @ParameterizedTest
  @ValueSource(strings = {"false", "true"})
  void pagesAndStreamsGiveEachMatchOnce(String legacy) {
    KnowledgeGraph graph = DB.graph(KEYSPACE, "cassandra.use.legacy", legacy);
    TriplePattern pattern = new TriplePattern(null, "p3", null);
    List<Triple> paged = new ArrayList<>();
    String cursor = null;
    do {
      Page page = graph.findPage("many", pattern, 40, cursor);
      assertThat(page.triples()).hasSizeLessThanOrEqualTo(40);
      paged.addAll(page.triples());
      cursor = page.cursor();
    } while (cursor != null);

    assertThat(paged)
        .containsExactlyInAnyOrderElementsOf(
            Triples.numbered(0, 2500).stream().filter(t -> t.p().equals("p3")).toList());
    assertThat(graph.find("many", TriplePattern.ANY))
        .containsExactlyInAnyOrderElementsOf(Triples.numbered(0, 2500));
  }

  @Test
  void aCursorServesOnlyItsOwnLookup() {
    KnowledgeGraph graph = DB.graph(KEYSPACE);
    String cursor = graph.findPage("many", TriplePattern.ANY, 5, null).cursor();
    assertThatThrownBy(() -> graph.findPage("c", TriplePattern.ANY, 5, cursor))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("another collection");
    assertThatThrownBy(() -> graph.findPage("c", TriplePattern.ANY, 5, "nonsense"))
        .isInstanceOf(IllegalArgumentException.class);
  }

  @Test
  void aSlowLookupIsLoggedWithItsPatternTableRowsAndTime() {
    assertThat(Logs.during(() -> DB.graph(KEYSPACE, "slow.query.ms", "0").getP("many", "p1", 7)))
        .containsPattern("pattern=p table=\\w+.triples_p collection=\"many\" rows=7 time=\\d+ ms");
  }

  @Test
  void collectionsAreListedInOrder() {
    assertThat(DB.graph(KEYSPACE).collections())
        .extracting(CollectionInfo::name)
        .containsExactly("c", "many", "other");
  }

  private static void assertFinds(List<Triple> found, String s, String p, String o) {
    assertThat(found)
        .containsExactlyInAnyOrderElementsOf(
            TRIPLES.stream()
                .filter(
                    t ->
                        (s == null || s.equals(t.s()))
                            && (p == null || p.equals(t.p()))
                            && (o == null || o.equals(t.o())))
                .toList());
  }
}
