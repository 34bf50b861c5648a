package io.triplesink.e2e.faults;

import static io.triplesink.graph.testing.Triples.numbered;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.triplesink.devstack.Server;
import io.triplesink.e2e.harness.Sink;
import io.triplesink.e2e.harness.Site;
import io.triplesink.graph.internal.toolkit.cql.Chunks;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.testing.Database;
import java.util.List;

/** Enough triples that a server can be killed in the middle of them. */
final class Flood {
  private static final int PER_RECORD = 50;

  private Flood() {}

  /** Sends distinct triples over two partitions, and returns them. */
  static List<Triple> send(Sink sink, String collection, int from, int to) {
    List<Triple> triples = numbered(from, to);
    List<List<Triple>> records = Chunks.of(triples, PER_RECORD);
    for (int i = 0; i < records.size(); i++) {
      sink.send(sink.name, i % 2, null, null, Sink.inserting(collection, records.get(i)));
    }
    return triples;
  }

  /** Kills a server once the sink has committed more, and before it has committed all. */
  static void killMidway(Site site, Sink sink, Server server) {
    long before = sink.committed();
    await().until(() -> sink.committed() > before);
    server.kill();
    assertThat(sink.committed()).isLessThan(site.topics().size(sink.name));
  }

  /** Without a restart by hand, the sink must store exactly these triples and refuse none. */
  static void assertRecovers(Sink sink, String collection, List<Triple> expected) {
    sink.drain();
    sink.assertHolds(collection, expected.toArray(Triple[]::new));
    assertThat(sink.deadLetters()).isEmpty();
  }

  /**
   * Small batches, so that the first commit is not the last. Without -Pslow there are fewer
   * triples.
   */
  static Sink paced(Sink sink) {
    return Database.SLOW
        ? sink.with("batch.size", "500")
        : sink.with("batch.size", "50").with("max.in.flight.requests", "1");
  }

  /** A number of triples, or a small part of it without {@code -Pslow}. */
  static int size(int triples) {
    return Database.SLOW ? triples : triples / 10;
  }
}
