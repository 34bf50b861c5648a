package io.triplesink.graph;

import static io.triplesink.graph.Shared.DB;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.datastax.oss.driver.api.core.cql.Row;
import io.triplesink.graph.admin.Migrator;
import io.triplesink.graph.change.BulkWriter;
import io.triplesink.graph.change.Change;
import io.triplesink.graph.internal.claim.Patterns;
import io.triplesink.graph.internal.graph.Store;
import io.triplesink.graph.model.Claim;
import io.triplesink.graph.model.ClaimProperties;
import io.triplesink.graph.model.Difference;
import io.triplesink.graph.model.Match;
import io.triplesink.graph.model.Page;
import io.triplesink.graph.model.Repair;
import io.triplesink.graph.model.SourcePage;
import io.triplesink.graph.model.Sources;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.TriplePattern;
import io.triplesink.graph.model.View;
import io.triplesink.graph.settings.LayoutKind;
import io.triplesink.graph.testing.Database;
import io.triplesink.graph.testing.Triples;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Reads through a view, held against a collection that has only the view's claims. */
class ViewsIT {
  private static final View OPEN = View.ofSources(List.of(), List.of("open/"));
  private static final Triple FACT = Triples.of("otter eats clams");

  private static String sharded;

  @BeforeAll
  static void createKeyspace() {
    sharded = DB.create(Database.newName(), Database.SHARDED);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void everyReadAnswersAsIfOnlyTheShownClaimsWereStored(boolean shards) {
    KnowledgeGraph graph =
        DB.graph(shards ? sharded : DB.create(Database.newName(), Database.QUADS));
    Random random = new Random(7);
    Map<Claim, Claim> stored = new HashMap<>();
    // The second round finds the hubs hot, so it gives many claims a newer copy elsewhere.
    for (int round = 0; round < 2; round++) {
      try (BulkWriter out = graph.changes().bulkWriter()) {
        for (int i = 0; i < (shards ? 700 : 250); i++) {
          Triple triple =
              new Triple(
                  "e" + random.nextInt(1 + random.nextInt(30)),
                  "p" + random.nextInt(3),
                  "e" + random.nextInt(1 + random.nextInt(30)));
          String source =
              i % 60 == 0 ? "rare" : List.of("", "a/1", "a/2", "b", "😀x").get(random.nextInt(5));
          ClaimProperties properties =
              shards && i % 5 > 0 ? sure(random.nextInt(12)) : ClaimProperties.NONE;
          out.add(List.of(new Change.Insert("c", triple, source, null, properties)));
          stored.put(new Claim(triple, source), new Claim(triple, source, properties));
        }
        out.flush();
      }
    }
    Predicate<Claim> high =
        claim ->
            claim.properties().asMap().get("sure") instanceof BigDecimal n && n.intValue() >= 9;
    Map<View, Predicate<Claim>> views =
        Map.of(
            View.ofSources(List.of("rare")), claim -> claim.source().equals("rare"),
            View.ofSources(List.of("rare", "", "absent")), claim -> claim.source().equals("rare"),
            View.ofSources(List.of("b"), List.of("a/", "😀")),
                claim -> claim.source().matches("b|a/.|😀x"),
            View.ofSources(List.of(), List.of("a"))
                    .and(View.ofSources(List.of("a/2", "b")))
                    .where("sure>=9"),
                high.and(claim -> claim.source().equals("a/2")),
            View.ALL.where("sure >= 9"), high,
            View.ofSources(List.of(""), List.of("")), claim -> false);
    views.forEach(
        (view, shown) ->
            check(graph.through(view), stored.values().stream().filter(shown).collect(toSet())));
  }

  @Test
  void searchFindsAShownNameBehindThousandsOfHiddenOnes() {
    KnowledgeGraph graph = DB.graph(DB.create(Database.newName(), Database.SHARDED));
    graph.index();
    Map<Triple, ClaimProperties> claims = new HashMap<>();
    IntStream.range(0, 5000)
        .forEach(i -> claims.put(new Triple("otter " + i, "is", "hidden"), sure(0)));
    claims.put(new Triple("otter of the northern coast", "is", "shown"), sure(1));
    graph.sources("c").insertAll("d", claims);

    assertThat(graph.through(View.ALL.where("sure>0")).search("c", "otter", 10))
        .extracting(Match::cell)
        .containsExactly("otter of the northern coast");
  }

  @Test
  void propertiesOfOneCallAreBounded() {
    Sources sources = DB.graph(sharded).sources("heavy");
    ClaimProperties heavy = ClaimProperties.of(Map.of("text", "x".repeat(60_000)));
    IntStream.range(0, 150).forEach(i -> sources.insertAll("d" + i, Map.of(FACT, heavy)));

    assertThat(sources.of(List.of(FACT), 1000).get(FACT)).hasSize(150);
    assertThat(sources.claimsOf(List.of(FACT), 100).get(FACT)).hasSize(100);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> sources.claimsOf(List.of(FACT), 1000))
        .withMessageContaining("over 8 MiB of properties");
  }

  private static void check(KnowledgeGraph graph, Set<Claim> shown) {
    List<TriplePattern> patterns =
        Patterns.of(
            shown.stream()
                .map(Claim::triple)
                .min(Comparator.comparing(Triple::toString))
                .orElse(FACT));
    Set<Triple> triples = shown.stream().map(Claim::triple).collect(toSet());
    for (TriplePattern pattern : patterns) {
      List<Triple> matches =
          triples.stream().filter(each -> Patterns.of(each).contains(pattern)).toList();
      assertThat(graph.find("c", pattern)).containsExactlyInAnyOrderElementsOf(matches);
      assertThat(pages(graph, "c", pattern, 17).stream().flatMap(page -> page.triples().stream()))
          .containsExactlyInAnyOrderElementsOf(matches);
      assertThat(graph.findAsync("c", pattern, 3).join())
          .hasSize(Math.min(3, matches.size()))
          .doesNotHaveDuplicates()
          .allMatch(matches::contains);
      assertThat(graph.sources("c").claims(pattern))
          .containsExactlyInAnyOrderElementsOf(
              shown.stream().filter(claim -> matches.contains(claim.triple())).toList());
    }
    Set<String> names =
        shown.stream().map(Claim::source).filter(name -> !name.isEmpty()).collect(toSet());
    List<String> paged = new ArrayList<>();
    for (SourcePage page = graph.sources("c").namesPage(1, null);
        paged.addAll(page.sources()) && page.cursor() != null; ) {
      page = graph.sources("c").namesPage(1, page.cursor());
    }
    assertThat(paged).containsExactlyInAnyOrderElementsOf(names);
    assertThat(graph.sources("c").claimsOf(triples, 9).values().stream().flatMap(List::stream))
        .containsExactlyInAnyOrderElementsOf(shown);
    assertThat(graph.stats("c").triples().value()).isEqualTo(triples.size());
    assertThat(graph.stats("c").sources().value()).isEqualTo(names.size());
    assertThat(graph.collections().stream().anyMatch(each -> each.name().equals("c")))
        .isEqualTo(!shown.isEmpty());
  }

  @Test
  void hiddenClaimsAlterNoPageAndNoCursor() {
    KnowledgeGraph graph = DB.graph(sharded);
    graph.sources("paged").insertAll("open/1", Triples.numbered(0, 12));
    List<TriplePattern> patterns = Patterns.of(Triples.numbered(0, 1).get(0));
    Supplier<List<List<Page>>> all =
        () ->
            patterns.stream()
                .map(pattern -> pages(graph.through(OPEN), "paged", pattern, 4))
                .toList();
    List<List<Page>> before = all.get();

    graph.sources("paged").insertAll("secret", Triples.numbered(0, 3000));

    assertThat(all.get()).isEqualTo(before);
  }

  @Test
  void smallScopeIsNotReadThroughAllThatIsHidden() {
    DB.graph(sharded)
        .sources("vast")
        .insertAll(
            "secret",
            IntStream.range(0, 8000).mapToObj(i -> new Triple("s" + i, "is", "shy")).toList());
    List<Triple> own = List.of(new Triple("s7", "is", "shy"), new Triple("otter", "is", "shy"));
    DB.graph(sharded).sources("vast").insertAll("mine", own);
    Requests requests = new Requests();
    KnowledgeGraph graph =
        KnowledgeGraph.over(requests.session(), DB.settings(sharded))
            .through(View.ofSources(List.of("mine", "other")));

    assertThat(graph.getP("vast", "is")).containsExactlyInAnyOrderElementsOf(own);
    assertThat(requests.rowsReceived()).isLessThan(2000);
  }

  @Test
  void viewOnlyReadsAndStopsOnceItIsClosed() {
    DB.graph(sharded).sources("closed").insertAll("open/1", List.of(FACT));
    KnowledgeGraph view = DB.graph(sharded).through(OPEN);
    KnowledgeGraph derived = view.through(View.ALL).inKeyspace(sharded);

    assertThatIllegalStateException().isThrownBy(() -> derived.deleteCollection("closed"));
    assertThatIllegalStateException().isThrownBy(() -> derived.sources("closed").retract("open/1"));
    assertThat(derived.getS("closed", "otter")).containsExactly(FACT);
    view.close();
    assertThatThrownBy(() -> derived.getS("closed", "otter"))
        .hasMessage("the view has been closed");
  }

  @Test
  void laterInsertReplacesThePropertiesOfShortAndLongTriples() {
    Sources sources = DB.graph(sharded).sources("long");
    Map<Triple, ClaimProperties> claims = new HashMap<>();
    for (int i = 0; i < 300; i++) {
      claims.put(new Triple("otter", "says", i + " 3:a ".repeat(i % 20 == 0 ? 2000 : 1)), sure(i));
    }
    sources.insertAll("doc", claims.keySet());
    sources.insertAll("doc", claims);

    assertThat(sources.claims(TriplePattern.ANY).collect(toMap(Claim::triple, Claim::properties)))
        .isEqualTo(claims);
    assertThat(
            DB.graph(sharded)
                .through(View.ALL.where("sure<21"))
                .find("long", new TriplePattern("otter", null, null)))
        .hasSize(21);
    sources.replace("doc", claims.keySet());
    assertThat(sources.claims(TriplePattern.ANY))
        .hasSize(300)
        .allMatch(claim -> claim.properties().isEmpty());
  }

  @Test
  void repairBringsTheLatestPropertiesToEveryTable() {
    KnowledgeGraph graph = DB.graph(DB.create(Database.newName(), Database.SHARDED));
    Store store = DB.store(graph.keyspace());
    graph.sources("c").insertAll("doc", Map.of(FACT, sure(1)));
    Row row = DB.run("SELECT * FROM " + graph.keyspace() + ".sharded_3_o").one();
    DB.run(
        "UPDATE "
            + graph.keyspace()
            + ".sharded_3_o SET long_cells = ' {\"sure\":2}' WHERE collection = 'c' AND shard = ? AND first = 'clams' AND second = ? AND third = ? AND source = 'doc'",
        row.getString("shard"),
        row.getString("second"),
        row.getString("third"));

    assertThat(store.verify(null, Repair.NONE, "", rows -> {}).examples())
        .singleElement()
        .extracting(Difference::missingFrom)
        .isEqualTo(List.of("sharded_3_s", "sharded_3_p"));
    assertThat(store.verify(null, Repair.SAFE, "", rows -> {}).isClean()).isTrue();
    assertThat(graph.sources("c").claims(TriplePattern.ANY))
        .containsExactly(new Claim(FACT, "doc", sure(2)));

    store.migrator().start(LayoutKind.TRUSTGRAPH2, 0);
    assertThatThrownBy(
            () ->
                store
                    .migrator()
                    .backfill(new Migrator.BackfillOptions(null, 0, false, 1), rows -> {}))
        .hasMessageContaining("it has properties, which are not kept");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> store.sources("c").insertAll("doc", Map.of(FACT, sure(3))))
        .withMessageContaining("does not keep properties");
  }

  private static ClaimProperties sure(int how) {
    return ClaimProperties.of(Map.of("sure", how));
  }

  private static List<Page> pages(
      KnowledgeGraph graph, String collection, TriplePattern pattern, int size) {
    return Stream.iterate(
            graph.findPage(collection, pattern, size, null),
            Objects::nonNull,
            page ->
                page.cursor() == null
                    ? null
                    : graph.findPage(collection, pattern, size, page.cursor()))
        .toList();
  }
}
