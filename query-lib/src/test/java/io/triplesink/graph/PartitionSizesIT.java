package io.triplesink.graph;

import static io.triplesink.graph.Shared.DB;
import static io.triplesink.graph.testing.Database.FOUR;
import static io.triplesink.graph.testing.Database.SHARDED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.datastax.oss.driver.api.core.CqlSession;
import io.triplesink.graph.internal.store.PartitionSizes;
import io.triplesink.graph.internal.toolkit.Keyspace;
import io.triplesink.graph.model.GraphListener;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.testing.Database;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class PartitionSizesIT implements GraphListener {
  private final String keyspace = Database.newName();
  private final List<String> heard = new CopyOnWriteArrayList<>();

  @Override
  public void measuredLargestPartition(String name, String table, long bytes) {
    heard.add(name + "." + table + " " + (bytes >> 20));
  }

  @Test
  void largePartitionOfTheFourTablesIsAnsweredWithShards() {
    assertWarns(FOUR, "triplesink migrate start --to sharded");
  }

  @Test
  @Tag("slow")
  void largeShardIsAnsweredWithMore() {
    assertWarns(SHARDED, "triplesink migrate start --to sharded --shards 12");
  }

  @Test
  void writerAsksOnceAndARefusalIsQuiet() {
    AtomicInteger asked = new AtomicInteger();
    CqlSession refusing =
        DB.watched(
            statement -> {
              if (Database.cqlOf(statement).contains("system_views")) {
                asked.incrementAndGet();
                throw new IllegalStateException("refused");
              }
            });
    KnowledgeGraph graph = KnowledgeGraph.over(refusing, DB.settings(keyspace).withListener(this));
    graph.createSchema();

    assertThat(Logs.during(() -> List.of("a", "b").forEach(o -> graph.insert("c", "s", "p", o))))
        .isEmpty();

    assertThat(asked).hasValue(1);
    assertThat(heard).isEmpty();
    assertThat(graph.getAll("c")).hasSize(2);
  }

  /** The first table is flushed with 1.8 MB in one partition. */
  private void assertWarns(List<String> tables, String command) {
    String table = keyspace + "." + tables.get(0);
    DB.create(keyspace, tables);
    for (int i = 0; i < 30; i++) {
      DB.put(keyspace, tables.get(0), "c", new Triple("s", "p" + i, "x".repeat(60_000)), 5);
    }
    DB.run("ALTER TABLE " + table + " WITH memtable_flush_period_in_ms = 100");

    await().pollInSameThread().until(() -> !measure(2).isEmpty());

    assertThat(measure(2)).contains("WARN", table, "up to 2 MiB").endsWith(command);
    assertThat(measure(3)).isEmpty();
    assertThat(heard).last().isEqualTo(table + " 2");
  }

  private String measure(long largeMebibytes) {
    Keyspace measured = DB.store(keyspace).keyspace();
    PartitionSizes sizes = new PartitionSizes(measured, this, largeMebibytes);
    return Logs.during(
            () -> sizes.measureIfDue(DB.store(keyspace).schema().current().stage()).join())
        .strip();
  }
}
