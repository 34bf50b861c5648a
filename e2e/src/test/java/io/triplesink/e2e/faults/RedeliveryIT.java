package io.triplesink.e2e.faults;

import static io.triplesink.e2e.harness.Shared.DB;
import static io.triplesink.e2e.harness.Shared.SITE;
import static io.triplesink.graph.testing.Database.FOUR;
import static io.triplesink.graph.testing.Triples.of;
import static org.awaitility.Awaitility.await;

import io.triplesink.e2e.faults.DrivenTask.Entry;
import io.triplesink.e2e.harness.Sink;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.testing.Database;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Records that a task is given, or asks for, a second time. */
class RedeliveryIT {
  private static final long HOUR = Duration.ofHours(1).toMillis();

  /** The second partition's record shows that the first task has done all that it could. */
  @Test
  void recordRefusedForItsDateIsNotPassedOverUnlessItsLetterWasKept() {
    String keyspace = Database.newName();
    Map<String, String> settings =
        Map.of(
            "name",
            keyspace,
            "cassandra.contact.points",
            DB.address(),
            "cassandra.keyspace",
            keyspace,
            "errors.tolerance",
            "all",
            "errors.log.enable",
            "true");
    List<Triple> early = List.of(of("is sent early"));
    List<List<Entry>> log = List.of(new ArrayList<>(), new ArrayList<>());
    CompletableFuture<?> reported = new CompletableFuture<>();
    try (DrivenTask task = new DrivenTask(settings, log, new int[2])) {
      task.reporter =
          (record, error) -> {
            reported.complete(null);
            return new CompletableFuture<>();
          };
      long due = System.currentTimeMillis() + 3_000;
      log.get(0).add(new Entry(due + HOUR, null, Sink.inserting("zoo", early)));
      log.get(1).add(new Entry(due, null, Sink.inserting("garden", early)));
      task.poll(1, 0);
      awaitCommit(task, 1, 1, 1);
      await().until(() -> reported.isDone() && System.currentTimeMillis() > due);
    }
    try (DrivenTask task = new DrivenTask(settings, log, new int[] {0, 1})) {
      awaitCommit(task, 0, 1, 1);
    }
    DB.assertHolds(keyspace, FOUR, "zoo", early);
  }

  /** With {@code latest}, a consumer that is sent to an expired record goes past the next. */
  @Test
  @Tag("slow")
  void recordAfterAnExpiredOneIsStoredThoughTheConsumerResetsToTheEnd() throws Exception {
    try (Sink sink = SITE.sink(1).start();
        Admin admin = Admin.create(Map.of("bootstrap.servers", SITE.kafka()))) {
      sink.insert("zoo", of("a is first"));
      sink.drain();
      // The task cannot tell this reset from one that its worker's settings ask for.
      sink.with("consumer.override.auto.offset.reset", "latest").restart();
      sink.insert("zoo", of("a is second"));
      sink.drain();
      sink.pause();
      TopicPartition partition = new TopicPartition(sink.name, 0);
      admin.deleteRecords(Map.of(partition, RecordsToDelete.beforeOffset(2))).all().get();
      sink.insert("zoo", of("a is third"));
      sink.resume();

      await().atMost(Duration.ofMinutes(1)).until(() -> sink.committed() == 3);
      sink.assertHolds("zoo", of("a is first"), of("a is second"), of("a is third"));
    }
  }

  private static void awaitCommit(DrivenTask task, int partition, int... ends) {
    await()
        .pollInSameThread()
        .until(
            () -> {
              task.poll(ends);
              return task.commit()[partition] == ends[partition];
            });
  }
}
