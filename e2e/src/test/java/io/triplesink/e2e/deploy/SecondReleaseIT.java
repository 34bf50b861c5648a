package io.triplesink.e2e.deploy;

import static io.triplesink.e2e.harness.Shared.DB;
import static io.triplesink.e2e.harness.Shared.SITE;
import static io.triplesink.graph.testing.Triples.of;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import io.triplesink.e2e.harness.Claims;
import io.triplesink.e2e.harness.Sink;
import io.triplesink.graph.KnowledgeGraph;
import io.triplesink.graph.admin.Migrator;
import io.triplesink.graph.admin.Migrator.BackfillOptions;
import io.triplesink.graph.model.CollectionInfo;
import io.triplesink.graph.model.Match;
import io.triplesink.graph.model.Repair;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.TriplePattern;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Opens what release 0.2.0 wrote, as the README beside the files describes it. Making the tables is
 * what takes time, so the tests share them, and the one that changes their triples comes last.
 */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class SecondReleaseIT {
  /** Some minutes before the first write to any of the keyspaces. */
  private static final long BEFORE_ALL_WRITES = 1_798_699_000_000L;

  private static final Triple LABEL =
      new Triple("otter", "label", "\"Loutre de mer, l'agile é\"@fr");

  private static final List<Function<Triple, TriplePattern>> LOOKUPS =
      List.of(
          triple -> new TriplePattern(triple.s(), null, null),
          triple -> new TriplePattern(null, triple.p(), null),
          triple -> new TriplePattern(null, null, triple.o()));

  /** The step that a keyspace's migration has to take next. */
  private enum Next {
    BACKFILL,
    CUTOVER,
    FINISH,
    NOTHING
  }

  /** A file, with the start of the names of the tables that its triples must end in. */
  private enum Stored {
    FOUR_TABLE(Next.NOTHING, "triples_"),
    SHARDED(Next.NOTHING, "sharded_3_", "coast", "garden"),
    TRUSTGRAPH2(Next.NOTHING, "quads_", "coast"),
    LEGACY_FOUR_STARTED(Next.BACKFILL, "triples_"),
    LEGACY_FOUR_BACKFILLED(Next.CUTOVER, "triples_"),
    LEGACY_FOUR_CUT_OVER(Next.FINISH, "triples_"),
    LEGACY_FOUR_FINISHED(Next.NOTHING, "triples_"),
    LEGACY_SHARDED_ABANDONED(Next.BACKFILL, "triples_"),
    FOUR_SHARDED_STARTED(Next.BACKFILL, "sharded_4_"),
    FOUR_SHARDED_FINISHING(Next.FINISH, "sharded_4_"),
    SHARDED_FOUR_FINISHED(Next.NOTHING, "triples_"),
    SHARDED_SHARDED_PART_WAY(Next.BACKFILL, "sharded_4_", "coast", "garden"),
    SHARDED_TRUSTGRAPH_BACKFILLED(Next.CUTOVER, "quads_", "coast"),
    SHARDED_TRUSTGRAPH_ABANDONED(Next.NOTHING, "sharded_3_", "coast"),
    TRUSTGRAPH_SHARDED_CUT_OVER(Next.FINISH, "sharded_4_", "coast"),
    TRUSTGRAPH_SHARDED_FINISHED(Next.NOTHING, "sharded_4_", "coast");

    final String file = name().toLowerCase(Locale.ROOT);
    final String keyspace = "v2_" + file;
    final Next next;
    final String lastTables;
    final boolean hasCoast;
    final boolean hasGarden;

    Stored(Next next, String lastTables, String... more) {
      this.next = next;
      this.lastTables = lastTables;
      this.hasCoast = List.of(more).contains("coast");
      this.hasGarden = List.of(more).contains("garden");
    }

    Map<String, List<Triple>> triples() {
      Map<String, List<Triple>> all = new HashMap<>();
      all.put("zoo", List.of(of("orca eats otter"), LABEL, of("walrus eats clams")));
      all.put("pond", List.of(of("newt eats worms")));
      if (hasCoast) {
        all.put("coast", List.of(of("otter eats urchins"), of("urchins graze kelp")));
      }
      if (hasGarden) {
        List<Triple> beds = new ArrayList<>(List.of(new Triple("bed1", "note", "x".repeat(4097))));
        IntStream.rangeClosed(1, 9).forEach(n -> beds.add(of("bed" + n + " grows beans")));
        all.put("garden", beds);
      }
      return all;
    }
  }

  /**
   * Release 0.2.0 recorded the removal of a triple only as tombstones, and its migrations did not
   * copy those. Here it has left tables in use that lack them, so only the fences can be held to.
   */
  private static final Set<Stored> WITHOUT_TOMBSTONES =
      Set.of(
          Stored.LEGACY_SHARDED_ABANDONED,
          Stored.FOUR_SHARDED_FINISHING,
          Stored.SHARDED_FOUR_FINISHED,
          Stored.TRUSTGRAPH_SHARDED_FINISHED);

  @BeforeAll
  static void restore() throws IOException {
    for (Stored stored : Stored.values()) {
      String file = "e2e/src/test/resources/release-0.2.0/" + stored.file + ".cql";
      Manual.statements(Files.readString(Manual.file(file))).forEach(DB::run);
    }
  }

  @Order(1)
  @ParameterizedTest
  @EnumSource
  void isReadWholeAndItsTablesAgree(Stored stored) {
    KnowledgeGraph graph = DB.graph(stored.keyspace);

    assertUnchanged(stored);
    if (stored.next != Next.BACKFILL) {
      // One collection at a time, since a whole verification would move a migration on.
      assertThat(stored.triples().keySet())
          .allMatch(collection -> graph.verify(collection, Repair.NONE).isClean());
    }
  }

  @Order(1)
  @Test
  void wordIndexFindsWhatIsStoredAndNothingThatWasDeleted() {
    KnowledgeGraph graph = DB.graph(Stored.SHARDED.keyspace);

    assertThat(graph.search("zoo", "loutre", 9)).extracting(Match::cell).contains("otter");
    assertThat(graph.search("coast", "kelp", 9)).extracting(Match::cell).containsExactly("kelp");
    assertThat(graph.search("coast", "shark", 9)).isEmpty();
    assertThat(graph.search("pond", "frog", 9)).isEmpty();

    graph.insert("reef", "moray", "eats", "squid");
    assertThat(graph.search("reef", "mor", 9)).extracting(Match::cell).containsExactly("moray");
    graph.deleteCollection("reef");
  }

  @Order(2)
  @Test
  void olderRecordsBringNothingBack() {
    try (Sink sink = SITE.sink(1).with("tenant.source", "record")) {
      for (Stored stored : Stored.values()) {
        // No tombstone covers the toad's rows in an index table, so only the fence can stop it.
        sendOld(sink, stored, "pond", "", "frog eats flies", "toad hunts slugs");
        sendOld(sink, stored, "shed", "", "mouse eats seeds");
        if (stored.hasCoast) {
          sendOld(sink, stored, "coast", "rumour", "otter eats kelp", "otter eats rocks");
          sendOld(sink, stored, "coast", "guide", "urchins graze rock");
        }
        if (!WITHOUT_TOMBSTONES.contains(stored)) {
          sendOld(sink, stored, "zoo", "", "seal eats fish", "otter eats urchins");
          if (stored.hasCoast) {
            sendOld(sink, stored, "coast", "survey", "shark eats seal");
          }
        }
      }
      // This one shows that the records reach their keyspaces.
      sendOld(sink, Stored.FOUR_TABLE, "lake", "", "pike eats perch");
      sink.start().drain();
    }

    KnowledgeGraph graph = DB.graph(Stored.FOUR_TABLE.keyspace);
    assertThat(graph.getAll("lake")).containsExactly(of("pike eats perch"));
    graph.deleteCollection("lake");
    assertThat(Stored.values()).allSatisfy(SecondReleaseIT::assertUnchanged);
  }

  @Order(3)
  @ParameterizedTest
  @EnumSource
  void takesMoreChangesAndEndsItsMigration(Stored stored) {
    Map<String, List<Triple>> expected = stored.triples();
    KnowledgeGraph graph = DB.graph(stored.keyspace);
    graph.insert("zoo", "heron", "eats", "newt");
    graph.remove("zoo", "orca", "eats", "otter");
    expected.put("zoo", List.of(of("heron eats newt"), LABEL, of("walrus eats clams")));
    graph.deleteCollection("pond");
    expected.remove("pond");
    if (stored.hasCoast) {
      graph.sources("coast").retract("guide");
      expected.put("coast", List.of(of("otter eats urchins")));
    }

    endMigration(stored);

    KnowledgeGraph after = DB.graph(stored.keyspace);
    assertHolds(after, expected);
    if (stored.hasCoast) {
      Claims.assertHeld(after.sources("coast"), "survey: otter eats urchins");
    }
    assertThat(after.verify(Repair.NONE).isClean()).isTrue();
    assertThat(DB.tables(stored.keyspace))
        .filteredOn(table -> !table.startsWith("triplesink_") && !table.endsWith("_metadata"))
        .allMatch(table -> table.startsWith(stored.lastTables));
  }

  /** No step that release 0.2.0 took is taken again. */
  private static void endMigration(Stored stored) {
    Migrator migrator = DB.store(stored.keyspace).migrator();
    if (stored.next == Next.BACKFILL) {
      migrator.backfill(new BackfillOptions(null, 0, false, 1), triples -> {});
    }
    if (stored.next == Next.BACKFILL || stored.next == Next.CUTOVER) {
      migrator.verifyAndCutover(rows -> {});
    }
    if (stored.next != Next.NOTHING) {
      migrator.finish(rows -> {});
    }
  }

  private static void sendOld(
      Sink sink, Stored stored, String collection, String source, String... texts) {
    List<Triple> triples = Stream.of(texts).map(text -> of(text)).toList();
    String value =
        source.isEmpty()
            ? Sink.inserting(collection, triples)
            : Sink.batch("insert", source, triples);
    sink.send(sink.name, 0, BEFORE_ALL_WRITES, collection, value, "user", stored.keyspace);
  }

  private static void assertUnchanged(Stored stored) {
    KnowledgeGraph graph = DB.graph(stored.keyspace);
    assertHolds(graph, stored.triples());
    if (stored.hasCoast) {
      Claims.assertHeld(
          graph.sources("coast"),
          "guide: otter eats urchins",
          "guide: urchins graze kelp",
          "survey: otter eats urchins");
    }
  }

  /** Reads each collection whole, and through the table of each position. */
  private static void assertHolds(KnowledgeGraph graph, Map<String, List<Triple>> expected) {
    assertThat(graph.collections())
        .as(graph.keyspace())
        .containsExactlyInAnyOrderElementsOf(
            expected.keySet().stream().map(name -> new CollectionInfo(name, false)).toList());
    assertThat(graph.getAll("shed")).as(graph.keyspace()).isEmpty();
    expected.forEach(
        (collection, triples) -> {
          assertThat(graph.find(collection, TriplePattern.ANY))
              .as("%s in %s", collection, graph.keyspace())
              .containsExactlyInAnyOrderElementsOf(triples);
          for (Function<Triple, TriplePattern> lookup : LOOKUPS) {
            triples.stream()
                .collect(groupingBy(lookup))
                .forEach(
                    (pattern, matches) ->
                        assertThat(graph.find(collection, pattern))
                            .as("%s of %s in %s", pattern, collection, graph.keyspace())
                            .containsExactlyInAnyOrderElementsOf(matches));
          }
        });
  }
}
