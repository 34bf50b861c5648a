package io.triplesink.e2e.faults;

import static io.triplesink.e2e.harness.Shared.DB;
import static io.triplesink.e2e.harness.Shared.SITE;
import static io.triplesink.graph.testing.Database.FOUR;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.triplesink.e2e.harness.Sink;
import io.triplesink.graph.KnowledgeGraph;
import io.triplesink.graph.model.CollectionInfo;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.testing.Triples;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

@ParameterizedClass
@MethodSource("io.triplesink.e2e.harness.Shared#layouts")
class WorkerCrashIT {
  @Parameter List<String> tables;

  /** On the four tables, a deletion takes as long as its collection is large. */
  private int triplesToDelete() {
    return tables.equals(FOUR) ? 250_000 : 60_000;
  }

  /** On shards, it takes each shard of each table, however few triples there are. */
  private Sink slowToDelete(Sink sink) {
    return tables.equals(FOUR)
        ? sink
        : sink.on(List.of("sharded_4096_s", "sharded_4096_p", "sharded_4096_o"))
            .with("schema.layout", "sharded")
            .with("schema.shards", "4096");
  }

  /** Other tests share the worker. */
  @AfterEach
  void leaveTheWorkerRunning() {
    if (!SITE.worker().isRunning()) {
      SITE.worker().start();
    }
  }

  /** Small batches, one request at a time, so that few triples outlast the first commit. */
  @Test
  void killDuringIngestionLosesNothing() {
    try (Sink sink =
        SITE.sink(2).on(tables).with("batch.size", "50").with("max.in.flight.requests", "1")) {
      List<Triple> triples = Flood.send(sink, "zoo", 0, 15_000);
      Flood.killMidway(SITE, sink.start(), SITE.worker());
      SITE.worker().start();
      Flood.assertRecovers(sink, "zoo", triples);
    }
  }

  /** One request at a time, so that the ingestion and the deletion each outlast a commit. */
  @Test
  @Tag("slow")
  void killDuringIngestionAndDuringADeletionLosesAndLeavesNothing() {
    try (Sink sink =
            slowToDelete(SITE.sink(2))
                .with("batch.size", "2000")
                .with("max.in.flight.requests", "1");
        KnowledgeGraph graph = DB.graph(sink.name)) {
      List<Triple> triples = Flood.send(sink, "zoo", 0, triplesToDelete());
      Flood.killMidway(SITE, sink.start(), SITE.worker());
      SITE.worker().start();
      Flood.assertRecovers(sink, "zoo", triples);

      long before = sink.committed();
      CollectionInfo unfinished = new CollectionInfo("zoo", true);
      sink.tombstone("zoo");
      await().until(() -> graph.collections().contains(unfinished));
      Triple later = Triples.of("sent after tombstone");
      sink.send(sink.name, 1, null, null, Sink.inserting("zoo", List.of(later)));
      await().until(() -> sink.committed() > before);
      SITE.worker().kill();
      assertThat(graph.collections()).containsExactly(unfinished);

      SITE.worker().start();
      Flood.assertRecovers(sink, "zoo", List.of(later));
      assertThat(graph.collections()).containsExactly(new CollectionInfo("zoo", false));
    }
  }
}
