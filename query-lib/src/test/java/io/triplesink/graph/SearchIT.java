package io.triplesink.graph;

import static io.triplesink.graph.Shared.DB;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.BoundStatement;
import io.triplesink.graph.admin.Admin.Health;
import io.triplesink.graph.internal.graph.Store;
import io.triplesink.graph.internal.store.WordIndex;
import io.triplesink.graph.model.Count;
import io.triplesink.graph.model.Match;
import io.triplesink.graph.model.Sources;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.settings.LayoutKind;
import io.triplesink.graph.testing.Database;
import io.triplesink.graph.testing.Triples;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class SearchIT {
  private static final String LABEL = "http://www.w3.org/2000/01/rdf-schema#label";
  private static final String COMMENT = "http://www.w3.org/2000/01/rdf-schema#comment";
  private static final String CITY = "http://example.org/Q174";
  private static final String BIRTH_DATE = "https://schema.org/birthDate";

  private final String keyspace = Database.newName();
  private final KnowledgeGraph graph = DB.graph(keyspace, "search.index", "true");

  @BeforeAll
  void load() {
    graph.insertAll(
        "zoo",
        List.of(
            new Triple("Sea Otter", "eats", "sea urchins"),
            new Triple("otter", "lives in", "the open sea"),
            new Triple("otterhound", "hunts", "otter"),
            new Triple(CITY, LABEL, "\"São Paulo\"@pt"),
            new Triple(CITY, LABEL, "\"Сан-Паулу\"@ru"),
            new Triple(CITY, COMMENT, "a metropolis"),
            new Triple("_:b1", BIRTH_DATE, "x".repeat(5000))));
    graph.insertAll(
        "zoo",
        Stream.of(
                "O'Dwyer Cove",
                "Wi-Fi buoy",
                "Keeper's Hut",
                "ラッコパーク",
                "sea grass",
                "서울대학교",
                "นากทะเล",
                "birth place",
                "email")
            .map(name -> new Triple(name, "is", "zzz"))
            .toList());
    graph.insertAll(
        "code", Stream.of("C", "C#", "C++").map(name -> new Triple(name, "is", "zzz")).toList());
  }

  @ParameterizedTest
  @CsvSource({
    "otter, otter;Sea Otter;otterhound",
    "OTTER sea, Sea Otter",
    "sea ur, sea urchins",
    "ur sea, sea urchins",
    "se ott, Sea Otter",
    "odwyer, O'Dwyer Cove",
    "wifi, Wi-Fi buoy",
    "keepers hut, Keeper's Hut",
    "パーク, ラッコパーク",
    "seaGrass, sea grass",
    "대학교, 서울대학교",
    "ทะเล, นากทะเล",
    "birthPlace, birth place",
    "e-mail, email",
    "paulo sao, " + CITY,
    "сан паул, " + CITY,
    "birth date, " + BIRTH_DATE,
    "birthd, " + BIRTH_DATE,
    "metropolis, ''",
    "'*; --', ''"
  })
  void wordsFindTheseCellsInOrder(String words, String cells) {
    assertThat(String.join(";", found(graph, "zoo", words))).isEqualTo(cells);
  }

  @Test
  @Tag("slow")
  void oddCellsAreWrittenFoundAndRemoved() {
    List<Triple> triples =
        List.of(
            new Triple("東京都", "name", ""),
            new Triple("𠮷野家 🦦", "\ufdfa", "\u0000 \u0301"),
            new Triple("é".repeat(2000), LABEL, "\"\\ud83e\""),
            new Triple("a".repeat(254) + "𐐀𐐀", "http://", "aB".repeat(1000)));
    graph.insertAll("odd", triples);

    assertThat(found(graph, "odd", "京東")).containsExactly("東京都");
    assertThat(found(graph, "odd", "𠮷")).containsExactly("𠮷野家 🦦");
    assertThat(found(graph, "odd", "EEE")).containsExactly("é".repeat(2000));
    assertThat(found(graph, "odd", triples.get(3).s())).containsExactly(triples.get(3).s());
    triples.forEach(triple -> graph.remove("odd", triple.s(), triple.p(), triple.o()));
    assertThat(new WordRows(keyspace).texts("odd")).isEmpty();
  }

  @Test
  void matchHasTheLabelThatWasFound() {
    assertThat(graph.search("zoo", "sao", 5))
        .containsExactly(new Match(CITY, "São Paulo", 0.6667, false));
    assertThat(graph.search("zoo", "hunts", 5))
        .containsExactly(new Match("hunts", "hunts", 1, true));
    assertThat(found(graph, "code", "c++")).containsExactly("C++", "C", "C#");
    assertThat(graph.search("another", "sao", 5)).isEmpty();
  }

  @Test
  void exactNameComesFirstAndRarePairIsFoundAmongCommonWords() {
    List<Triple> triples = new ArrayList<>();
    for (int i = 0; i < 600; i++) {
      triples.add(new Triple("red " + i, "is", "fox " + i));
    }
    triples.add(new Triple("Fox, red", "is", "a fox that is very red indeed"));
    graph.insertAll("common", triples);

    assertThat(found(graph, "common", "red fox"))
        .containsExactly("Fox, red", "a fox that is very red indeed");
    assertThat(graph.search("common", "fox", 1000)).hasSize(602);
    assertThat(graph.search("common", "fo", 7)).hasSize(7);
  }

  @Test
  @Tag("slow")
  void onlyTheRarerOfTwoCommonWordsIsReadFurther() {
    List<Triple> triples = new ArrayList<>();
    IntStream.range(0, 1000).forEach(i -> triples.add(new Triple("brown " + i, "is", "it")));
    IntStream.range(0, 200).forEach(i -> triples.add(new Triple("owl number " + i, "is", "it")));
    triples.add(new Triple("the large brown owl of the woods", "is", "it"));
    graph.insertAll("rarer", triples);
    List<String> read = new CopyOnWriteArrayList<>();
    CqlSession session =
        DB.watched(
            statement -> {
              if (statement instanceof BoundStatement bound
                  && Database.cqlOf(bound).contains("PER PARTITION LIMIT ? LIMIT ?")
                  && Database.cqlOf(bound).contains("triplesink_words")) {
                read.add(bound.getString(2));
              }
            });

    assertThat(Database.store(session, keyspace).searcher().search("rarer", "brown owl", 10))
        .map(Match::cell)
        .containsExactly("the large brown owl of the woods");
    assertThat(read).containsOnlyOnce("brown");
  }

  @Test
  void indexWithoutTheNewerTermsAnswersUntilItIsRenewed() {
    graph.insert("older", "Wi-Fi buoy", "is", "zzz");
    new WordRows(keyspace)
        .rows("older")
        .filter(row -> row.getString("term").startsWith("wifi "))
        .forEach(
            row ->
                DB.run(
                    "DELETE FROM "
                        + keyspace
                        + ".triplesink_words USING TIMESTAMP 1 WHERE collection = 'older' AND shard = ? AND term = ?",
                    row.getBigInteger("shard"),
                    row.getString("term")));

    assertThat(found(graph, "older", "wifi")).isEmpty();
    assertThat(found(graph, "older", "Wi-Fi")).containsExactly("Wi-Fi buoy");
    DB.store(keyspace).index("older", rows -> {});
    assertThat(found(graph, "older", "wifi")).containsExactly("Wi-Fi buoy");
  }

  @Test
  void badQuestionsAreRefused() {
    assertThatThrownBy(() -> graph.search("zoo", " ", 5)).hasMessage("give a word to search for");
    assertThatThrownBy(() -> graph.search("zoo", "a".repeat(2001), 5))
        .hasMessageContaining("over the limit of 2,000");
    assertThatThrownBy(() -> graph.search("zoo", "otter", 1001))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("1 to 1000");
  }

  @Test
  @Tag("slow")
  void longestCollectionNameIsIndexed() {
    String collection = "c".repeat(65_526);
    graph.insert(collection, "a", "b", "z");
    assertThat(found(graph, collection, "z")).containsExactly("z");
    graph.deleteCollection(collection);
  }

  @Test
  void tripleThatAnotherProgramRemovedIsNotReturnedAndLeavesAtTheNextIndex() {
    Triple triple = new Triple("stoat", "eats", "voles");
    graph.insertAll("outside", List.of(triple));
    Database.FOUR.forEach(table -> DB.deleteRow(keyspace, table, "outside", triple));

    assertThat(new WordRows(keyspace).texts("outside")).contains("stoat");
    assertThat(found(graph, "outside", "stoat")).isEmpty();
    DB.store(keyspace).index("outside", rows -> {});
    assertThat(new WordRows(keyspace).texts("outside")).isEmpty();
  }

  @Test
  @Tag("slow")
  void fullShardsOpenAnotherSegment() {
    Store store = DB.store(keyspace);
    List<Triple> triples =
        IntStream.range(0, 2000).mapToObj(i -> new Triple("vole x" + i, "is", "small")).toList();
    graph.insertAll("full", triples.subList(0, 1000));
    new WordIndex(store.schema(), store.reader(), 10).build("full", rows -> {});
    graph.insertAll("full", triples.subList(1000, 2000));

    Map<BigInteger, Long> shards =
        new WordRows(keyspace)
            .rows("full")
            .filter(row -> row.getString("term").startsWith("vole "))
            .collect(groupingBy(row -> row.getBigInteger("shard"), counting()));
    assertThat(shards).hasSizeGreaterThan(16);
    for (Triple triple : List.of(triples.get(0), triples.get(999), triples.get(1999))) {
      assertThat(found(graph, "full", triple.s())).startsWith(triple.s());
      graph.remove("full", triple.s(), triple.p(), triple.o());
      assertThat(new WordRows(keyspace).texts("full")).doesNotContain(triple.s());
    }
    graph.deleteCollection("full");
    assertThat(new WordRows(keyspace).texts("full")).isEmpty();
  }

  static Stream<Map<String, String>> layouts() {
    return Stream.concat(
        Stream.of(LayoutKind.values())
            .map(kind -> Map.of("schema.layout", kind.name().toLowerCase(Locale.ROOT))),
        Stream.of(Map.of("write.mode", "legacy")));
  }

  @ParameterizedTest
  @MethodSource("layouts")
  void indexIsBuiltForWhatIsStoredAndThenFollowsEveryChange(Map<String, String> layout) {
    String name = Database.newName();
    Map<String, String> values = new HashMap<>(layout);
    values.put("cassandra.keyspace", name);
    KnowledgeGraph writer = KnowledgeGraph.over(DB.session(), GraphSettings.from(values));
    WordRows stored = new WordRows(name);
    writer.insertAll("c", List.of(new Triple("otter", "eats", "clams")));
    assertThat(writer.isIndexed()).isFalse();
    assertThat(DB.tables(name)).doesNotContain("triplesink_words");
    assertThatThrownBy(() -> writer.search("c", "otter", 5))
        .hasMessageEndingWith("triplesink index");

    DB.graph(name).index();
    // This writer was not told.
    writer.insertAll("c", List.of(new Triple("otter", "fears", "sharks")));
    writer.insert("c", CITY, LABEL, "Sampa");
    assertThat(format(name)).isEqualTo("2");
    assertThat(found(writer, "c", "clam")).containsExactly("clams");
    assertThat(found(writer, "c", "shark")).containsExactly("sharks");
    assertThat(found(writer, "c", "sampa")).containsExactly(CITY);

    writer.remove("c", "otter", "eats", "clams");
    writer.remove("c", CITY, LABEL, "Sampa");
    assertThat(stored.texts("c")).containsExactlyInAnyOrder("otter", "fears", "sharks");

    Sources sources = writer.sources("c");
    if (sources.areKept()) {
      sources.insertAll("a", List.of(new Triple(CITY, LABEL, "Sampa")));
      sources.insertAll("b", List.of(new Triple(CITY, LABEL, "Sampa")));
      sources.replace("a", List.of(new Triple("otter", "eats", "crabs")));
      assertThat(found(writer, "c", "sampa")).containsExactly(CITY);
      assertThat(writer.stats("c").sources()).isEqualTo(new Count(2, false));
      sources.retract("b");
      assertThat(stored.texts("c"))
          .containsExactlyInAnyOrder("otter", "fears", "sharks", "eats", "crabs");
    }

    writer.deleteCollection("c");
    assertThat(stored.texts("c")).isEmpty();
    writer.insert("c", "otter", "eats", "kelp");
    assertThat(found(writer, "c", "otter")).containsExactly("otter");
  }

  @Test
  @Tag("slow")
  void settingAloneSaysThatOlderTriplesAreNotIndexed() {
    String name = Database.newName();
    DB.graph(name).insert("old", "otter", "eats", "clams");
    KnowledgeGraph later = DB.graph(name, "search.index", "true");
    later.insert("new", "stoat", "eats", "voles");

    assertThat(found(later, "new", "otter")).isEmpty();
    assertThatThrownBy(() -> later.search("old", "otter", 5))
        .hasMessageContaining("from before the word index");
    assertThat(DB.store(name).health().problems())
        .singleElement()
        .asString()
        .endsWith("collection \"old\". Run: triplesink index");
    later.index();
    assertThat(DB.store(name).health().problems()).isEmpty();
    assertThat(DB.store(name).health().search()).isEqualTo("on");
    assertThat(found(later, "old", "otter")).containsExactly("otter");
  }

  @Test
  @Tag("slow")
  void missingTablesAreNamedWhereNoneMayBeCreated() {
    String name = DB.create(Database.newName(), Database.FOUR);

    assertThatThrownBy(() -> DB.graph(name, "schema.create", "false").index())
        .hasMessageContaining("config/schema-search.cql");
    assertThat(format(name)).isEqualTo("1");
  }

  @Test
  @Tag("slow")
  void indexOutlivesAMigrationThereAndBackAndKeepsFormatTwo() {
    String name = Database.newName();
    Store store = DB.store(name);
    KnowledgeGraph writer = DB.graph(name, "search.index", "true");
    writer.insertAll("c", List.of(Triples.of("otter eats clams"), Triples.of("stoat eats voles")));

    store.migrator().start(LayoutKind.SHARDED, 3);
    writer.insert("c", "mink", "eats", "eels");
    writer.remove("c", "stoat", "eats", "voles");
    Health moving = DB.store(name).health();
    assertThat(moving.layout()).isEqualTo("four_table");
    assertThat(moving.migration()).contains("to sharded_3", "Next: triplesink migrate backfill");
    assertThat(moving.problems()).isEmpty();
    store.migrator().abandon();

    assertThat(new WordRows(name).texts("c"))
        .containsExactlyInAnyOrder("otter", "eats", "clams", "mink", "eels");
    assertThat(store.migrator().status().phase()).isEqualTo("abandoned");
    assertThat(format(name)).isEqualTo("2");
    assertThat(store.searcher().search("c", "mink", 5)).hasSize(1);
  }

  private static String format(String keyspace) {
    return DB.run(
            "SELECT value FROM %s.triplesink_state WHERE scope = 'keyspace' AND name = 'format'"
                .formatted(keyspace))
        .one()
        .getString(0);
  }

  private static List<String> found(KnowledgeGraph graph, String collection, String words) {
    return graph.search(collection, words, 10).stream().map(Match::cell).toList();
  }
}
