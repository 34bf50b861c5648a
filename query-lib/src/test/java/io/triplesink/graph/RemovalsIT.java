package io.triplesink.graph;

import static io.triplesink.graph.Shared.DB;
import static io.triplesink.graph.testing.Database.FOUR;
import static io.triplesink.graph.testing.Database.SHARDED;
import static java.util.Comparator.comparing;
import static org.assertj.core.api.Assertions.assertThat;

import com.datastax.oss.driver.api.core.cql.Row;
import io.triplesink.devstack.CassandraNode;
import io.triplesink.devstack.Ports;
import io.triplesink.devstack.Releases;
import io.triplesink.graph.admin.Migrator.BackfillOptions;
import io.triplesink.graph.change.Change;
import io.triplesink.graph.internal.claim.ChangeSet;
import io.triplesink.graph.internal.claim.Patterns;
import io.triplesink.graph.internal.graph.Store;
import io.triplesink.graph.internal.schema.Layouts;
import io.triplesink.graph.internal.toolkit.cql.Chunks;
import io.triplesink.graph.model.CollectionInfo;
import io.triplesink.graph.model.Page;
import io.triplesink.graph.model.Repair;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.TriplePattern;
import io.triplesink.graph.testing.Database;
import io.triplesink.graph.testing.Triples;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Cassandra refuses a read that passes too many tombstones. */
class RemovalsIT {
  private final String keyspace = Database.newName();

  @Test
  void aCollectionWithMoreRemovalsThanAStockServerPassesIsReadVerifiedAndDeleted() {
    readPastRemovals(FOUR);
  }

  /** A removal goes to up to three shards, so each of the three has most of the tombstones. */
  @Test
  @Tag("slow")
  void soIsAShardedOne() {
    readPastRemovals(SHARDED);
  }

  private void readPastRemovals(List<String> tables) {
    int removed = tables.equals(SHARDED) ? 200_000 : 110_000;
    KnowledgeGraph graph = DB.graph(DB.create(keyspace, tables));
    List<Triple> kept = List.of(Triples.of("a p o"), Triples.of("s5x p o"), Triples.of("z p o"));
    graph.insertAll("c", kept);
    graph.insert("other", "a", "b", "c");
    ChangeSet removals = new ChangeSet();
    for (int i = 0; i < removed; i++) {
      removals.add(new Change.Removal("c", new Triple("s" + i % 99, "p", "o" + i % 2203)), 5);
    }
    DB.store(keyspace).writer().write(removals);

    List<Triple> all = graph.getAll("c");
    List<Triple> byPredicate = graph.find("c", new TriplePattern(null, "p", null)).toList();
    if (tables.equals(SHARDED)) {
      all = all.stream().sorted(comparing(Triple::s)).toList();
      byPredicate = byPredicate.stream().sorted(comparing(Triple::s)).toList();
    }
    assertThat(all).isEqualTo(kept);
    assertThat(byPredicate).isEqualTo(kept);
    assertThat(graph.verify("other", Repair.NONE).isClean()).isTrue();
    graph.remove("c", "a", "p", "o");
    graph.remove("c", "s5x", "p", "o");
    assertThat(graph.collections()).extracting(CollectionInfo::name).containsExactly("c", "other");

    graph.deleteCollection("c");
    assertThat(graph.getP("c", "p")).isEmpty();
    assertThat(graph.collections()).extracting(CollectionInfo::name).containsExactly("other");
    DB.run("DROP KEYSPACE " + keyspace);
  }

  @Test
  @Tag("slow")
  void aLongTripleIsReadPastAllThatOnceAssertedIt() {
    KnowledgeGraph graph = DB.graph(DB.create(keyspace, SHARDED));
    Triple triple = new Triple("s", "p", "o".repeat(5000));
    graph.sources("c").insertAll("z", List.of(triple));
    String table = keyspace + ".sharded_3_s";
    Row key = DB.run("SELECT shard, second, third FROM " + table).one();
    for (List<String> gone :
        Chunks.of(IntStream.range(0, 101_000).mapToObj(i -> "" + i).toList(), 5000)) {
      DB.run(
          "DELETE FROM %s WHERE collection = 'c' AND shard = ? AND first = 's' AND second = ? AND third = ? AND source IN ?"
              .formatted(table),
          key.getString(0),
          key.getString(1),
          key.getString(2),
          gone);
    }
    assertThat(graph.getSpo("c", triple.s(), triple.p(), triple.o())).containsExactly(triple);
    DB.run("DROP KEYSPACE " + keyspace);
  }

  /** With a tiny limit, ranges are split down to every column, and past every kind of character. */
  @Test
  @Tag("slow")
  void everyReadIsRightOnAServerThatPassesFewTombstones() {
    onSuchAServer(RemovalsIT::readAfterRemovals);
  }

  @Test
  @Tag("slow")
  void soIsEveryReadThroughMarkers() {
    onSuchAServer(RemovalsIT::readShardsAfterRemovals);
  }

  private static void onSuchAServer(Consumer<Database> test) {
    try (CassandraNode node =
        new CassandraNode(Database.folder("few-tombstones"), Releases.CURRENT, Ports.free())
            .disposable()
            .set("tombstone_failure_threshold", "4")
            .set("tombstone_warn_threshold", "4")) {
      node.start();
      try (Database db = new Database(node.address())) {
        test.accept(db);
      }
    }
  }

  private static void readAfterRemovals(Database db) {
    List<String> cells = List.of("a", "a\0", "ab", "\uD7FF", "\uE000x", "\uDBFF\uDFFF");
    List<Triple> all = shuffled(cells);
    List<Triple> kept = all.subList(0, 12);
    String keyspace = db.legacyKeyspace();
    db.put(keyspace, "triples", "c", all);
    all.subList(12, all.size()).forEach(t -> db.deleteRow(keyspace, "triples", "c", t));
    Store store = db.store(keyspace);
    assertThat(store.migrator().backfill(new BackfillOptions(null, 0, false, 1), n -> {}).triples())
        .isEqualTo(12);
    // A removal in a migrating keyspace is read back, and this server refuses to read five.
    for (List<Triple> few : Chunks.of(all.subList(12, all.size()), 4)) {
      ChangeSet removals = new ChangeSet();
      few.forEach(t -> removals.add(new Change.Removal("c", t), 5));
      store.writer().write(removals);
    }
    store.migrator().verifyAndCutover(n -> {});

    for (String legacy : List.of("false", "true")) {
      KnowledgeGraph graph = db.graph(keyspace, "cassandra.use.legacy", legacy);
      for (Triple sample : all.subList(11, 13)) {
        for (TriplePattern pattern : Patterns.of(sample)) {
          List<Triple> matches =
              kept.stream().filter(t -> Patterns.of(t).contains(pattern)).toList();
          List<Triple> paged = new ArrayList<>();
          for (Page page = graph.findPage("c", pattern, 5, null); ; ) {
            assertThat(page.triples()).hasSizeLessThanOrEqualTo(5);
            paged.addAll(page.triples());
            if (page.cursor() == null) {
              break;
            }
            page = graph.findPage("c", pattern, 5, page.cursor());
          }
          assertThat(paged).as("%s", pattern).containsExactlyInAnyOrderElementsOf(matches);
          assertThat(graph.findAsync("c", pattern, 3).join())
              .isEqualTo(paged.stream().limit(3).toList());
        }
      }
    }
    assertThat(Answers.rowsWithoutSources(db.graph(keyspace).verify(Repair.NONE)))
        .containsOnly(12L);
    db.graph(keyspace).deleteCollection("c");
    assertThat(Answers.rowsWithoutSources(db.graph(keyspace).verify(Repair.NONE))).containsOnly(0L);
  }

  private static void readShardsAfterRemovals(Database db) {
    List<Triple> all = shuffled(List.of("a", "a\0", "\uE000x", "\uDBFF\uDFFF"));
    List<Triple> kept = all.subList(0, 12);
    Store sharded =
        Database.store(
            db.session(),
            Database.newName(),
            Layouts.DEFAULT,
            Map.of("schema.layout", "sharded", "schema.shards", "2"));
    for (List<Triple> some : Chunks.of(all, 10)) {
      ChangeSet inserts = new ChangeSet();
      some.forEach(t -> inserts.add(new Change.Insert("c", t), 4));
      sharded.writer().write(inserts);
    }
    ChangeSet removals = new ChangeSet();
    all.subList(12, all.size()).forEach(t -> removals.add(new Change.Removal("c", t), 5));
    sharded.writer().write(removals);
    Patterns.of(kept.get(0)).forEach(pattern -> Answers.check(sharded, "c", pattern, kept, 5));
    assertThat(Answers.rowsWithoutSources(sharded.verify(null, Repair.NONE, "", n -> {})))
        .containsOnly(12L);
  }

  /** Every triple of some cells. */
  private static List<Triple> shuffled(List<String> cells) {
    List<Triple> all = new ArrayList<>();
    cells.forEach(s -> cells.forEach(p -> cells.forEach(o -> all.add(new Triple(s, p, o)))));
    Collections.shuffle(all, new Random(11));
    return all;
  }
}
