package io.triplesink.e2e.faults;

import static io.triplesink.e2e.harness.Shared.DB;
import static io.triplesink.graph.testing.Database.FOUR;
import static io.triplesink.graph.testing.Triples.numbered;
import static io.triplesink.graph.testing.Triples.of;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.triplesink.e2e.faults.DrivenTask.Entry;
import io.triplesink.e2e.harness.Sink;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.testing.Database;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Whose checkpoints a task goes by, where several connectors read one topic into one keyspace. */
class CheckpointsIT {
  private static final String KEYSPACE = DB.create(Database.newName(), FOUR);
  private static final Triple NEW = of("a is new");
  private static final Map<String, String> ARRIVAL = Map.of("write.timestamp", "arrival");

  private final long hourAgo = System.currentTimeMillis() - 3_600_000;
  private final String zoo = Database.newName();
  private final List<Entry> log = new ArrayList<>();

  @BeforeEach
  void forgetCheckpoints() {
    DB.run("TRUNCATE " + KEYSPACE + ".triplesink_checkpoints");
  }

  @Test
  void connectorThatStampsByArrivalDoesNotRaiseAnothersOldTombstone() {
    DB.graph(KEYSPACE).insertAll(zoo, List.of(NEW));
    log.add(new Entry(hourAgo, null, "[]"));
    run("reloading", ARRIVAL, 0);

    log.add(new Entry(hourAgo, zoo, null));
    run("usual", Map.of(), 0);

    DB.assertHolds(KEYSPACE, FOUR, zoo, List.of(NEW));
  }

  @Test
  void connectorThatIsGivenOtherSettingsKeepsTheOrderOfItsLog() {
    log.add(new Entry(hourAgo, null, Sink.inserting(zoo, List.of(NEW))));
    run("changed", ARRIVAL, 0);

    log.add(new Entry(hourAgo, zoo, null));
    run("changed", Map.of(), 1);

    DB.assertHolds(KEYSPACE, FOUR, zoo, List.of());
  }

  @Test
  void connectorWithANewNameGoesOnFromTheOldOnesClock() {
    log.add(new Entry(hourAgo, zoo, null));
    run("old", Map.of(), 0);

    log.add(new Entry(hourAgo - 1, null, Sink.inserting(zoo, List.of(NEW))));
    run("renamed", Map.of(), 1);

    assertThat(stampOfTheTriple()).isEqualTo(hourAgo * 1000 + 1);
  }

  @Test
  void checkpointThatAnEarlierReleaseStoredCounts() {
    DB.run(
        "INSERT INTO %s.triplesink_checkpoints (topic, partition, offset, clock, refused) VALUES ('driven', 0, 1, ?, ?)"
            .formatted(KEYSPACE),
        hourAgo * 1000 + 7,
        -hourAgo);
    log.add(new Entry(hourAgo, null, "[]"));
    log.add(new Entry(hourAgo, null, Sink.inserting(zoo, List.of(NEW))));

    run("upgraded", Map.of(), 0);

    assertThat(stampOfTheTriple()).isEqualTo(hourAgo * 1000 + 8);
  }

  /** The records linger in the task, while a new leader with a shorter log sends it back. */
  @Test
  void recordsThatWaitWhileTheLogIsTruncatedAreStored() {
    List<Triple> triples = numbered(0, 4);
    List<Entry> entries =
        triples.stream()
            .map(t -> new Entry(hourAgo, null, Sink.inserting(zoo, List.of(t))))
            .toList();
    log.addAll(entries.subList(0, 3));
    try (DrivenTask task = task("truncated", Map.of("linger.ms", "3600000"), 0)) {
      task.poll(3);
      log.set(2, new Entry(hourAgo + 1, null, entries.get(3).value()));
      task.assignment().forEach(partition -> task.offset(partition, 2));
      task.poll(3);
      finish(task);
    }

    DB.assertHolds(KEYSPACE, FOUR, zoo, triples);
  }

  private long stampOfTheTriple() {
    String select = "SELECT writetime(created_at) FROM %s.collection_metadata WHERE collection = ?";
    DB.assertHolds(KEYSPACE, FOUR, zoo, List.of(NEW));
    return DB.run(select.formatted(KEYSPACE), zoo).one().getLong(0);
  }

  private void run(String name, Map<String, String> more, int from) {
    try (DrivenTask task = task(name, more, from)) {
      finish(task);
    }
  }

  private DrivenTask task(String name, Map<String, String> more, int from) {
    Map<String, String> settings = new HashMap<>(DB.access());
    settings.putAll(Map.of("name", name, "cassandra.keyspace", KEYSPACE));
    settings.putAll(more);
    return new DrivenTask(settings, List.of(log), new int[] {from});
  }

  private void finish(DrivenTask task) {
    await()
        .pollInSameThread()
        .until(
            () -> {
              task.poll(log.size());
              return task.commit()[0] == log.size();
            });
  }
}
