package io.triplesink.e2e.sink;

import static io.triplesink.e2e.harness.Shared.DB;
import static io.triplesink.e2e.harness.Shared.SITE;
import static io.triplesink.graph.testing.Database.SHARDED;
import static io.triplesink.graph.testing.Triples.of;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.triplesink.e2e.harness.Cli;
import io.triplesink.e2e.harness.Sink;
import io.triplesink.graph.admin.Migrator;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.settings.LayoutKind;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Records from before a migration that come, again or for the first time, after its finish. */
class ReplayAfterMigrationIT {
  private static final Triple ERASED = of("ann knows bo");
  private static final Triple BACK = of("otter eats clams");
  private static final Triple KEPT = of("stoat eats voles");
  private static final Triple LATE = of("mink eats eels");
  private static final Triple LAST = of("seal eats cod");

  private final long time = System.currentTimeMillis() - 600_000;

  @Test
  void replayChangesNothingALateInsertIsStoredAndALateRemovalIsRefused() throws Exception {
    try (Sink sink = SITE.sink(2)) {
      Cli cli = Cli.on(DB, sink.name);
      send(sink, 0, time, Sink.inserting("zoo", List.of(ERASED, BACK, KEPT)));
      send(sink, 0, time + 10, Sink.removing("zoo", BACK));
      sink.start().drain();
      sink.stop();
      DB.graph(sink.name).insertAll("zoo", List.of(BACK));
      cli.run("delete", "zoo", "--entity", "ann", "--yes").ok();
      Migrator migrator = DB.store(sink.name).migrator();
      migrator.start(LayoutKind.SHARDED, 3);
      cli.run("migrate", "run").ok();
      migrator.finish(rows -> {});

      sink.on(SHARDED).rewind();
      sink.drain();
      sink.assertHolds("zoo", BACK, KEPT);
      assertThat(sink.deadLetters()).isEmpty();

      send(sink, 1, time + 20, Sink.inserting("zoo", List.of(LATE)));
      String mixed =
          "[" + Sink.inserting("zoo", List.of(LAST)) + "," + Sink.removing("zoo", KEPT) + "]";
      send(sink, 1, time + 30, mixed);
      sink.drain();
      sink.assertHolds("zoo", BACK, KEPT, LATE);
      assertThat(sink.deadLetters()).singleElement().asString().contains("offset 1", "migration");

      sink.stop();
      send(sink, 1, time + 40, Sink.inserting("zoo", List.of(LAST)));
      send(sink, 1, time + 50, Sink.removing("zoo", KEPT));
      send(sink, 1, time + 60, Sink.inserting("zoo", List.of(of("is after it"))));
      assertThat(sink.with("errors.tolerance", "none").start().awaitFailure())
          .contains(sink.name + "-1 offset 3", "migration");
      await().until(sink::committed, committed -> committed == 2 + 3);
      sink.assertHolds("zoo", BACK, KEPT, LATE, LAST);
    }
  }

  private static void send(Sink sink, int partition, long time, String value) {
    sink.send(sink.name, partition, time, null, value);
  }
}
