package io.triplesink.graph.internal.store;

import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.metadata.Node;
import io.triplesink.graph.failure.Futures;
import io.triplesink.graph.internal.engine.Layout;
import io.triplesink.graph.internal.engine.sharded.ShardedLayout;
import io.triplesink.graph.internal.schema.Stage;
import io.triplesink.graph.internal.toolkit.Keyspace;
import io.triplesink.graph.internal.toolkit.cql.Cql;
import io.triplesink.graph.internal.toolkit.rows.Table;
import io.triplesink.graph.model.GraphListener;
import java.time.Duration;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Warns when a partition nears 100 MB. Each node reports the largest in its own files, so rows
 * count once they are flushed, and a partition that is spread over several files counts as its
 * largest part.
 */
public final class PartitionSizes {
  /** Cassandra rounds a size up to 72, 86 or 103 MiB, so a partition of over 75 MB passes this. */
  static final long LARGE_MEBIBYTES = 80;

  private static final Logger LOG = LoggerFactory.getLogger(PartitionSizes.class);
  private static final long INTERVAL_NANOS = Duration.ofMinutes(5).toNanos();
  private static final String SIZES =
      "SELECT table_name, mebibytes FROM system_views.max_partition_size"
          + " WHERE keyspace_name = ? ALLOW FILTERING";

  private final Keyspace keyspace;

  private final GraphListener listener;
  private final long largeMebibytes;
  private final AtomicLong due = new AtomicLong(System.nanoTime());

  public PartitionSizes(Keyspace keyspace, GraphListener listener, long largeMebibytes) {
    this.keyspace = keyspace;
    this.listener = listener;

    this.largeMebibytes = largeMebibytes;
  }

  /** Starts to measure, unless it has done so lately. It neither waits nor fails. */
  public CompletableFuture<?> measureIfDue(Stage stage) {
    long now = System.nanoTime();
    long next = due.get();
    if (now - next < 0 || !due.compareAndSet(next, now + INTERVAL_NANOS)) {
      return CompletableFuture.completedFuture(null);
    }
    Collection<Node> nodes = keyspace.cql().session().getMetadata().getNodes().values();
    return Futures.all(
            nodes.stream().filter(node -> node.getOpenConnections() > 0).map(this::ask).toList())
        .thenAccept(sizes -> report(stage, sizes.stream().flatMap(List::stream).toList()));
  }

  /** A node that is down, or that refuses the role, reports nothing. */
  private CompletableFuture<List<Row>> ask(Node node) {
    Cql cql = keyspace.cql();
    return CompletableFuture.completedFuture(cql.statement(SIZES, keyspace.name()).setNode(node))
        .thenCompose(cql::rows)
        .exceptionally(
            failure -> {
              LOG.debug("{} did not tell the sizes of its partitions", node, failure);
              return List.of();
            });
  }

  private void report(Stage stage, List<Row> sizes) {
    List<String> tables = Layout.tablesOf(stage.inUse()).stream().map(Table::name).toList();
    sizes.stream()
        .filter(size -> tables.contains(Cql.text(size, 0)))
        .max(Comparator.comparingLong(size -> size.getLong(1)))
        .ifPresent(largest -> report(stage, Cql.text(largest, 0), largest.getLong(1)));
  }

  private void report(Stage stage, String table, long mebibytes) {
    listener.measuredLargestPartition(keyspace.name(), table, mebibytes << 20);
    if (mebibytes >= largeMebibytes) {
      String found =
          "Table %s.%s has a partition of up to %s MiB"
              .formatted(keyspace.name(), table, mebibytes);
      LOG.warn("{}, and Cassandra slows down past 100 MB. {}", found, advice(stage));
    }
  }

  private static String advice(Stage stage) {
    if (stage instanceof Stage.Moving && !stage.isPlain()) {
      return "A migration is under way. See: triplesink migrate status";
    }
    return ShardedLayout.roomierThan(stage.layout())
        .map(option -> "To spread it, run: triplesink migrate start --to " + option)
        .orElse("No layout has more shards: divide the largest collection.");
  }
}
