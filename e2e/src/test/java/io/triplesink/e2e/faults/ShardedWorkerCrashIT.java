package io.triplesink.e2e.faults;

import static io.triplesink.graph.testing.Database.SHARDED;

import io.triplesink.e2e.harness.Sink;
import java.util.List;
import org.junit.jupiter.api.Tag;

@Tag("slow")
class ShardedWorkerCrashIT extends WorkerCrashIT {
  @Override
  List<String> tables() {
    return SHARDED;
  }

  @Override
  int triplesToDelete() {
    return 60_000;
  }

  /** A deletion takes each shard of each table, however few triples there are. */
  @Override
  Sink slowToDelete(Sink sink) {
    return sink.on(List.of("sharded_4096_s", "sharded_4096_p", "sharded_4096_o"))
        .with("schema.layout", "sharded")
        .with("schema.shards", "4096");
  }
}
