package io.triplesink.benchmarks.race;

import com.datastax.oss.driver.api.core.cql.BatchStatement;
import com.datastax.oss.driver.api.core.cql.BatchStatementBuilder;
import com.datastax.oss.driver.api.core.cql.BatchType;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import io.triplesink.benchmarks.rig.Site;
import io.triplesink.benchmarks.rig.Table;
import io.triplesink.benchmarks.rig.TableRow;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;

/**
 * The limit that Cassandra sets: batches that were worked out beforehand are bound and sent, 64 at
 * a time, with no stamps, fences or order.
 */
final class BareDriver {
  private static final int IN_FLIGHT = 64;

  private final Site site;
  private final Map<String, PreparedStatement> inserts = new HashMap<>();

  BareDriver(Site site) {
    this.site = site;
  }

  /** Those that start with one partition go in turn, since Cassandra redoes them if they meet. */
  void send(List<List<TableRow>> batches) {
    Semaphore free = new Semaphore(IN_FLIGHT);
    Map<List<String>, CompletableFuture<?>> last = new HashMap<>();
    for (List<TableRow> rows : batches) {
      free.acquireUninterruptibly();
      BatchStatement batch = bind(rows);
      List<String> key = rows.get(0).partitionKey();
      last.put(
          key,
          last.getOrDefault(key, CompletableFuture.completedFuture(null))
              .thenCompose(before -> site.session().executeAsync(batch))
              .thenAccept(reply -> {})
              .whenComplete((done, failure) -> free.release()));
    }
    last.values().forEach(CompletableFuture::join);
  }

  private BatchStatement bind(List<TableRow> rows) {
    BatchStatementBuilder batch =
        BatchStatement.builder(BatchType.UNLOGGED)
            .setConsistencyLevel(Site.CONSISTENCY)
            .setIdempotence(true);
    for (TableRow row : rows) {
      batch.addStatement(
          inserts
              .computeIfAbsent(row.table().name(), name -> prepare(row.table()))
              .bind(row.values().toArray()));
    }
    return batch.build();
  }

  private PreparedStatement prepare(Table table) {
    String columns = String.join(", ", table.columns());
    String markers = "?" + ", ?".repeat(table.columns().size() - 1);
    return site.prepare("INSERT INTO %s (" + columns + ") VALUES (" + markers + ")", table);
  }
}
