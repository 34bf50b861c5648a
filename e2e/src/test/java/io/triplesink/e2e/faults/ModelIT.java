package io.triplesink.e2e.faults;

import static io.triplesink.e2e.harness.Shared.DB;
import static io.triplesink.graph.testing.Database.FIVE;
import static io.triplesink.graph.testing.Database.FOUR;
import static io.triplesink.graph.testing.Database.SHARDED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.triplesink.e2e.harness.Claims;
import io.triplesink.graph.KnowledgeGraph;
import io.triplesink.graph.model.CollectionInfo;
import io.triplesink.graph.model.Repair;
import io.triplesink.graph.model.TriplePattern;
import io.triplesink.graph.testing.Database;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.kafka.connect.errors.ConnectException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ModelIT {
  private static final int MOST_ROUNDS = 100;

  private final String keyspace = Database.newName();
  private final List<int[]> commits = new ArrayList<>(List.<int[]>of(new int[Model.PARTITIONS]));
  private Map<String, String> settings;
  private Model model;
  private Random random;

  @Test
  void everyTableEndsEqualToTheModelThroughCrashesRepairsAndReplays() {
    check(2, "dual", FIVE, false);
  }

  @Test
  @Tag("slow")
  void soDoShardsWithRowsBehindMarkers() {
    check(2, "auto", SHARDED, false);

    assertThat(model.collections()).anyMatch(name -> DB.markers(keyspace, "sharded_3_p", name) > 0);
  }

  static LongStream seeds() {
    return Database.SLOW ? LongStream.of(1, 2, 3) : LongStream.of(2);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void soDoShardsWhoseSourcesAreReplacedAndRetracted(long seed) {
    check(seed, "auto", SHARDED, true);

    assertThat(model.collections()).anyMatch(name -> DB.markers(keyspace, "sharded_3_g", name) > 0);
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 3})
  @Tag("slow")
  void soDoShardsFromOtherSeeds(long seed) {
    check(seed, "auto", SHARDED, false);
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 3})
  @Tag("slow")
  void soDoTheFourTablesAlone(long seed) {
    check(seed, "four_table", FOUR, false);
  }

  @Test
  @Tag("slow")
  void soDoTheTablesOfTrustGraph() {
    check(2, "auto", Database.QUADS, true);
  }

  private void check(long seed, String mode, List<String> tables, boolean sources) {
    model = new Model(seed, sources);
    random = new Random(seed);
    settings =
        Map.of(
            "name",
            keyspace,
            "cassandra.contact.points",
            DB.address(),
            "cassandra.keyspace",
            keyspace,
            "write.mode",
            mode,
            "batch.size",
            "" + 4 * seed,
            "linger.ms",
            "1",
            "datastax-java-driver.advanced.throttler.class",
            Faults.class.getName());
    KnowledgeGraph graph = DB.graph(DB.create(keyspace, tables), "write.mode", mode);

    List<Faults.Step> steps = new ArrayList<>(Faults.Step.on(tables, sources));
    Collections.shuffle(steps, random);
    List<CompletableFuture<?>> repairs = new ArrayList<>();
    for (int round = 0; !steps.isEmpty(); round++) {
      assertThat(round).as("rounds, with no crash yet at %s", steps).isLessThan(MOST_ROUNDS);
      model.appendRound();
      if (run(lastCommit(), steps.get(0))) {
        steps.remove(0);
      }
      if (random.nextInt(5) == 0) {
        repairs.add(
            CompletableFuture.runAsync(
                () -> graph.verify(Repair.SAFE), work -> new Thread(work).start()));
      }
    }
    run(lastCommit(), null);
    repairs.forEach(CompletableFuture::join);
    assertEqualToModel(graph, tables);

    // What is committed is already in the tables, so no part of a replay may change them.
    for (int replay = 0; replay < 3; replay++) {
      int[] from =
          IntStream.range(0, Model.PARTITIONS)
              .map(p -> commits.get(random.nextInt(commits.size()))[p])
              .toArray();
      run(from, replay == 0 ? null : Faults.Step.SAVE_CHECKPOINT);
      assertEqualToModel(graph, tables);
    }
  }

  /** Runs a task that commits part of the log and then crashes, if it meets the step. */
  private boolean run(int[] from, Faults.Step step) {
    Faults.Fate fate = new Faults.Fate(random.nextLong());
    Faults.next = fate;
    int[] ends = model.log.stream().mapToInt(List::size).toArray();
    int[] part =
        IntStream.range(0, ends.length)
            .map(p -> from[p] + random.nextInt(ends[p] - from[p] + 1))
            .toArray();
    Random runs = new Random(random.nextLong());
    try (DrivenTask task = new DrivenTask(settings, model.log, from)) {
      task.deliver(part, runs);
      await().pollInSameThread().until(() -> Arrays.equals(task.commit(), part));
      commits.add(part);
      fate.crashAt = step;
      try {
        task.deliver(ends, runs);
      } catch (ConnectException e) {
        assertThat(e).hasMessageContaining("crashed");
      }
      await().pollInSameThread().until(() -> Arrays.equals(task.commit(), ends) || fate.crashed);
      commits.add(task.commit());
    }
    return fate.crashed;
  }

  private int[] lastCommit() {
    return commits.get(commits.size() - 1);
  }

  private void assertEqualToModel(KnowledgeGraph graph, List<String> tables) {
    model
        .collections()
        .forEach(name -> DB.assertHolds(keyspace, tables, name, model.triples(name)));
    for (String name : model.collections()) {
      assertThat(graph.find(name, new TriplePattern(null, "p0", null)))
          .containsExactlyInAnyOrderElementsOf(
              model.triples(name).stream().filter(triple -> triple.p().equals("p0")).toList());
      Claims.assertHeld(graph.sources(name), model.claims(name), List.of("d0", "d1", "d2"));
    }
    assertThat(graph.collections())
        .containsExactlyElementsOf(
            model.collections().stream()
                .filter(model::isListed)
                .map(name -> new CollectionInfo(name, false))
                .toList());
  }
}
