package io.triplesink.e2e.command;

import static io.triplesink.e2e.harness.Shared.DB;
import static io.triplesink.graph.testing.Triples.of;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.triplesink.e2e.harness.Claims;
import io.triplesink.e2e.harness.Cli;
import io.triplesink.graph.change.Change;
import io.triplesink.graph.internal.claim.ChangeSet;
import io.triplesink.graph.internal.claim.WallClock;
import io.triplesink.graph.model.Claim;
import io.triplesink.graph.model.Repair;
import io.triplesink.graph.model.Sources;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.TriplePattern;
import io.triplesink.graph.testing.Database;
import java.io.BufferedWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * What was removed stays removed, though Cassandra has forgotten the tombstones or never had any.
 */
class ErasureIT {
  private static final Triple ANN = of("ann knows bo");
  private static final Triple BO = of("bo knows cy");

  private final String zoo = Database.newName();

  private record Stored(String keyspace, List<String> tables) {
    Cli cli() {
      return Cli.on(DB, keyspace);
    }

    /** As a compaction after {@code gc_grace_seconds} would, for tables that hold nothing else. */
    void forgetTombstones() {
      DB.tables(keyspace).stream()
          .filter(table -> table.matches("(triples|sharded|quads)(_.*)?"))
          .forEach(table -> DB.run("TRUNCATE " + keyspace + "." + table));
    }
  }

  private static final List<Stored> LAYOUTS =
      Stream.of(Database.FOUR, Database.SHARDED, Database.QUADS)
          .map(tables -> new Stored(DB.create(Database.newName(), tables), tables))
          .toList();

  static List<Stored> layouts() {
    return LAYOUTS;
  }

  @ParameterizedTest
  @MethodSource("layouts")
  void anOlderInsertThatArrivesAfterAnEntityWasErasedIsDropped(Stored in) throws Exception {
    Triple newer = of("ann is back");
    in.cli().run("delete", zoo, "--entity", "ann", "--yes").ok();
    in.cli().run("delete", zoo, "-p", "phone", "--yes").ok();

    Stream.of(ANN, of("bo knows ann"), of("bo phone 1"), BO)
        .forEach(triple -> insert(in, triple, "", 5));
    insert(in, newer, "", WallClock.stamp());

    DB.assertHolds(in.keyspace(), in.tables(), zoo, List.of(BO, newer));
  }

  @ParameterizedTest
  @MethodSource("layouts")
  void aReplayBringsNoRemovedTripleBackOnceItsTombstonesAreGone(Stored in) {
    insert(in, ANN, "", 5);
    DB.graph(in.keyspace()).remove(zoo, ANN.s(), ANN.p(), ANN.o());
    in.forgetTombstones();

    Stream.of(ANN, BO).forEach(triple -> insert(in, triple, "", 5));

    DB.assertHolds(in.keyspace(), in.tables(), zoo, List.of(BO));
  }

  @ParameterizedTest
  @MethodSource("layouts")
  void repairRemovesWhatAReplicaThatMissedTheTombstonesBroughtBack(Stored in) throws Exception {
    Triple deleted = of("old and deleted");
    DB.store(in.keyspace()).remover().delete(zoo, 10, rows -> {});
    in.cli().run("delete", zoo, "--entity", "ann", "--yes").ok();
    in.forgetTombstones();
    insert(in, BO, "", 20);
    for (String table : in.tables()) {
      DB.put(in.keyspace(), table, zoo, deleted, 5);
      DB.put(in.keyspace(), table, zoo, ANN, 20);
    }

    DB.store(in.keyspace()).verify(zoo, Repair.SAFE, "", rows -> {});

    DB.assertHolds(in.keyspace(), in.tables(), zoo, List.of(BO));
  }

  @Test
  void claimsWithNoSourceAreShownCountedAndRemoved() throws Exception {
    Stored in = LAYOUTS.get(1);
    Sources sources = DB.graph(in.keyspace()).sources(zoo);
    Triple own = of("cy is 1");
    Stream.of(ANN, of("old is 2")).forEach(triple -> insert(in, triple, "", 5));
    sources.insertAll("a", List.of(ANN, BO, own));
    sources.insertAll("b", List.of(BO));

    assertThat(in.cli().run("query", zoo, "-s", "ann", "--sources").ok())
        .endsWith("a, (no source)\n");
    assertThat(in.cli().run("query", zoo, "-s", "ann", "--sources", "--format", "jsonl").ok())
        .contains("\"sources\":[\"\",\"a\"]");
    assertThat(in.cli().run("delete", zoo, "--source", "a", "--yes").ok())
        .contains(
            "2 remain",
            "1 that another source asserts",
            "1 that has a claim with no source",
            "--unsourced");

    sources.insertAll("c", List.of(ANN));
    assertThat(in.cli().run("delete", zoo, "--unsourced", "--yes").ok()).contains("2 triples");
    insert(in, own, "", 5);
    Claims.assertHeld(sources, "b: bo knows cy", "c: ann knows bo");
  }

  @Test
  void whereNoSourceIsKeptUnsourcedIsRefused() throws Exception {
    Stored in = LAYOUTS.get(0);
    insert(in, ANN, "", 5);

    assertThat(in.cli().run("delete", zoo, "--unsourced", "--yes").err())
        .contains("keeps no sources");

    DB.assertHolds(in.keyspace(), in.tables(), zoo, List.of(ANN));
  }

  @Test
  void ofTwoReplacementsThatOverlapTheLaterIsLeftWhole(@TempDir Path folder) throws Exception {
    Stored in = LAYOUTS.get(1);
    Sources sources = DB.graph(in.keyspace()).sources(zoo);
    Path pipe = folder.resolve("slow.nt");
    assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor()).isZero();
    FutureTask<Cli.Result> earlier =
        new FutureTask<>(
            () -> in.cli().run("load", pipe, "--collection", zoo, "--source", "a", "--replace"));
    new Thread(earlier).start();

    try (BufferedWriter out = Files.newBufferedWriter(pipe)) {
      for (int i = 0; i < 36_100; i++) {
        out.write("<urn:s%s> <urn:p> <urn:o%1$s> .\n".formatted(i));
        if (i == 36_000) {
          out.flush();
          await().atMost(Duration.ofMinutes(1)).until(() -> sources.names().findAny().isPresent());
          sources.replace("a", List.of(ANN));
        }
      }
    }

    assertThat(earlier.get().err()).contains("has overtaken this load");
    assertThat(earlier.get().exit()).isOne();
    assertThat(sources.claims(TriplePattern.ANY).limit(3)).containsExactly(new Claim(ANN, "a"));
  }

  private void insert(Stored in, Triple triple, String source, long stamp) {
    ChangeSet changes = new ChangeSet();
    changes.add(new Change.Insert(zoo, triple, source), stamp);
    DB.store(in.keyspace()).writer().write(changes);
  }
}
