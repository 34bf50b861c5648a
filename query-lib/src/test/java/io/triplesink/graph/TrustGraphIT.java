package io.triplesink.graph;

import static io.triplesink.graph.Shared.DB;
import static io.triplesink.graph.testing.Database.FOUR;
import static io.triplesink.graph.testing.Database.QUADS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.triplesink.graph.admin.Migrator;
import io.triplesink.graph.admin.Migrator.BackfillOptions;
import io.triplesink.graph.internal.claim.Patterns;
import io.triplesink.graph.internal.engine.plain.PlainLayout;
import io.triplesink.graph.internal.graph.Store;
import io.triplesink.graph.model.Claim;
import io.triplesink.graph.model.CollectionInfo;
import io.triplesink.graph.model.Repair;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.settings.LayoutKind;
import io.triplesink.graph.testing.Database;
import io.triplesink.graph.testing.Triples;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Keyspaces that TrustGraph 2.x made and filled. */
class TrustGraphIT {
  private static final String KEYSPACE = madeByTrustGraph();
  private static final String STRING = "http://www.w3.org/2001/XMLSchema#string";
  private static final Triple PLAIN = Triples.of("urn:otter urn:name lutra");
  private static final LongConsumer QUIET = rows -> {};

  private final String c = Database.newName();
  private final Set<Claim> held = new HashSet<>();

  private static String madeByTrustGraph() {
    String columns =
        "collection text, d text, s text, p text, o text, otype text, dtype text, lang text";
    return DB.keyspaceWith(
        "CREATE TABLE $.quads_by_entity (entity text, role text, %s, PRIMARY KEY ((collection, entity), role, p, otype, s, o, d, dtype, lang))"
            .formatted(columns),
        "CREATE TABLE $.quads_by_collection (%s, PRIMARY KEY (collection, d, s, p, o, otype, dtype, lang))"
            .formatted(columns),
        "CREATE TABLE $.collection_metadata (collection text PRIMARY KEY, created_at timestamp)");
  }

  @Test
  void everyLookupGivesEachTripleOnceAndCreatesNothing() {
    fill(KEYSPACE);
    Set<String> tables = DB.tables(KEYSPACE);
    Store store = DB.store(KEYSPACE);

    assertAnswers(store);
    assertThat(store.sources(c).of(List.of(PLAIN), 9).get(PLAIN)).containsExactly("urn:a", "urn:b");
    assertThat(store.verify(c, Repair.NONE, "", QUIET).isClean()).isTrue();
    assertThat(store.reader().collections()).map(CollectionInfo::name).contains(c);
    assertThat(DB.tables(KEYSPACE)).isEqualTo(tables);
  }

  @Test
  @Tag("slow")
  void removalsAndRetractionsTakeEverySpellingAndSpareOtherLanguages() {
    String keyspace = madeByTrustGraph();
    fill(keyspace);
    KnowledgeGraph graph = DB.graph(keyspace);

    graph.sources(c).remove("urn:a", PLAIN);
    held.remove(new Claim(PLAIN, "urn:a"));
    assertAnswers(DB.store(keyspace));
    graph.remove(c, PLAIN.s(), PLAIN.p(), PLAIN.o());
    held.removeIf(claim -> claim.triple().equals(PLAIN));
    assertAnswers(DB.store(keyspace));
    graph.sources(c).replace("urn:b", List.of(PLAIN));
    held.removeIf(claim -> claim.source().equals("urn:b"));
    held.add(new Claim(PLAIN, "urn:b"));
    assertAnswers(DB.store(keyspace));
    assertThat(graph.verify(Repair.NONE).isClean()).isTrue();
    graph.deleteCollection(c);
    assertThat(graph.verify(Repair.NONE).rows().values()).hasSize(5).containsOnly(0L);
  }

  @Test
  @Tag("slow")
  void repairRestoresEachRowAsItWasSpelled() {
    String keyspace = madeByTrustGraph();
    fill(keyspace);
    for (String table : List.of("quads_by_entity", "quads_by_collection")) {
      List<String> before = rows(keyspace, table);
      DB.run("TRUNCATE " + keyspace + "." + table);
      assertThat(DB.store(keyspace).verify(null, Repair.NONE, "", QUIET).isClean()).isFalse();
      assertThat(DB.store(keyspace).verify(null, Repair.SAFE, "", QUIET).isClean()).isTrue();
      assertThat(rows(keyspace, table)).isEqualTo(before);
    }
  }

  @Test
  @Tag("slow")
  void graphsGoToShardsAsSources() {
    String keyspace = madeByTrustGraph();
    fill(keyspace);
    migrate(keyspace, LayoutKind.SHARDED);
    assertThat(DB.tables(keyspace)).noneMatch(table -> table.startsWith("quads"));
    assertAnswers(DB.store(keyspace));
  }

  @Test
  @Tag("slow")
  void theFourTablesMoveUpOnceNoCellWouldReadOtherwise() {
    String keyspace = DB.create(Database.newName(), FOUR);
    DB.graph(keyspace).insertAll(c, List.of(PLAIN, Triples.of("doc-7 urn:cites urn:otter")));
    assertThatThrownBy(() -> migrate(keyspace, LayoutKind.TRUSTGRAPH2))
        .hasMessageContaining("would read as \"_:doc-7\"");
    DB.graph(keyspace).remove(c, "doc-7", "urn:cites", "urn:otter");
    migrate(keyspace, LayoutKind.TRUSTGRAPH2);

    assertThat(DB.tables(keyspace)).doesNotContainAnyElementsOf(FOUR);
    assertThat(rows(keyspace, "quads_by_collection"))
        .containsExactly(c + "||urn:otter|urn:name|lutra|l||");
  }

  @Test
  @Tag("slow")
  void besideTheTablesOfAnOlderReleaseTheSettingChooses() {
    String keyspace = madeByTrustGraph();
    fill(keyspace);
    PlainLayout.FOUR_TABLE.tables().forEach(table -> DB.run(table.create(table.in(keyspace))));
    assertThat(DB.graph(keyspace).getAll(c)).isEmpty();
    assertThatThrownBy(() -> DB.graph(keyspace).deleteCollection(c))
        .hasMessageContaining("schema.layout");
    DB.create(keyspace, QUADS);
    assertAnswers(DB.store(keyspace));
  }

  @Test
  @Tag("slow")
  void wordsGoWithATripleThatReadsOtherwiseThanItWasWritten() {
    String keyspace = DB.create(Database.newName(), QUADS);
    KnowledgeGraph graph = DB.graph(keyspace, "search.index", "true");
    graph.sources(c).insertAll("doc", List.of(Triples.of("otter urn:name lutra")));
    graph.insert(c, "wd:Q42", "urn:eats", "clams");
    assertThat(graph.search(c, "otter", 5)).hasSize(1);

    graph.sources(c).retract("doc");
    graph.remove(c, "<wd:Q42>", "urn:eats", "clams");
    assertThat(new WordRows(keyspace).texts(c)).isEmpty();
  }

  @Test
  @Tag("slow")
  void aRemovalDuringAMigrationTakesTheCopyThatHasOtherCells() {
    String keyspace = DB.create(Database.newName(), QUADS);
    Store store = DB.store(keyspace);
    DB.graph(keyspace).insertAll(c, List.of(PLAIN, Triples.of("<doc-7> urn:cites urn:otter")));
    store.migrator().start(LayoutKind.SHARDED, 3);
    store.migrator().backfill(new BackfillOptions(null, 0, false, 2), QUIET);
    KnowledgeGraph graph = DB.graph(keyspace);
    graph.sources(c).insertAll("doc", List.of(Triples.of("<doc-8> urn:cites urn:otter")));

    graph.remove(c, "<doc-7>", "urn:cites", "urn:otter");
    graph.sources(c).remove("doc", Triples.of("_:doc-8 urn:cites urn:otter"));
    store.migrator().verifyAndCutover(QUIET);
    assertThat(DB.graph(keyspace).getAll(c)).containsExactly(PLAIN);
  }

  private static void migrate(String keyspace, LayoutKind to) {
    Migrator steps = DB.store(keyspace).migrator();
    steps.start(to, 3);
    assertThat(DB.store(keyspace).verify(null, Repair.NONE, "", QUIET).isClean()).isFalse();
    steps.backfill(new BackfillOptions(null, 0, false, 2), QUIET);
    steps.verifyAndCutover(QUIET);
    steps.finish(QUIET);
  }

  /** One text as many terms, in several graphs and spellings, with the sought ones sorted last. */
  private void fill(String keyspace) {
    for (String graph : List.of("", "urn:a", "urn:b")) {
      put(keyspace, graph, "lutra", "l", STRING, "", "lutra");
      put(keyspace, graph, "lutra", "l", "", "la", "\"lutra\"@la");
      put(keyspace, graph, "lutra", "l", "", "en-gb", "\"lutra\"@en-GB");
      put(keyspace, graph, "lutra", "l", "", "EN-GB", "\"lutra\"@en-GB");
      put(keyspace, graph, "lutra", "u", "", "", "_:lutra");
      put(keyspace, graph, "a" + graph, "l", "urn:t", "", "\"a" + graph + "\"^^<urn:t>");
    }
    put(keyspace, "urn:a", "lutra", "l", "", "", "lutra");
    put(keyspace, "urn:b", "lutra", "l", "", "no_tag", "lutra");
    put(keyspace, "urn:b", "lutra", "l", "", "fr", "\"lutra\"@fr");
    put(keyspace, "urn:c", "", "l", "", "", "");
    String quoted =
        "{'s': {'type': 'b', 'id': 'b'}, 'p': {'type': 'i', 'iri': 'urn:p'}, 'o': {'type': 'l', 'value': 'x'%s}}"
            .replace('\'', '"');
    put(keyspace, "urn:c", quoted.formatted(""), "t", "", "", "<<( _:b <urn:p> \"x\" )>>");
    String unusual = quoted.formatted(", \"language\": \"EN\"");
    put(keyspace, "urn:c", unusual, "t", "", "", unusual);
    String halfAPair = quoted.formatted("").replace("\"x\"", "\"\\ud83d\"");
    put(keyspace, "urn:c", halfAPair, "t", "", "", halfAPair);
  }

  private void put(
      String keyspace,
      String graph,
      String o,
      String otype,
      String dtype,
      String lang,
      String cell) {
    String insert =
        "INSERT INTO %s.quads_by_%s (collection, d, s, p, o, otype, dtype, lang%s) VALUES (?, ?, ?, ?, ?, ?, ?, ?%s)";
    List<String> quad = List.of(c, graph, PLAIN.s(), PLAIN.p(), o, otype, dtype, lang);
    DB.run(insert.formatted(keyspace, "collection", "", ""), quad.toArray());
    Map.of("S", PLAIN.s(), "P", PLAIN.p(), "O", o, "G", graph)
        .forEach(
            (role, entity) -> {
              if (!role.equals("G") || !graph.isEmpty()) {
                DB.run(
                    insert.formatted(keyspace, "entity", ", entity, role", ", ?, ?"),
                    Stream.concat(quad.stream(), Stream.of(entity, role)).toArray());
              }
            });
    held.add(new Claim(new Triple(PLAIN.s(), PLAIN.p(), cell), graph));
  }

  private void assertAnswers(Store store) {
    List<Triple> triples = held.stream().map(Claim::triple).toList();
    Stream.concat(triples.stream(), Stream.of(PLAIN))
        .flatMap(triple -> Patterns.of(triple).stream())
        .distinct()
        .forEach(pattern -> Answers.check(store, c, pattern, triples, 1));
    Answers.checkSources(store.sources(c), held, Patterns.of(PLAIN));
  }

  private static List<String> rows(String keyspace, String table) {
    return DB.run("SELECT * FROM " + keyspace + "." + table).all().stream()
        .map(
            row ->
                String.join("|", IntStream.range(0, row.size()).mapToObj(row::getString).toList()))
        .toList();
  }
}
