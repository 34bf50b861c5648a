package io.triplesink.benchmarks.race;

import static java.util.Objects.requireNonNull;

import com.datastax.oss.driver.api.core.cql.BatchStatement;
import com.datastax.oss.driver.api.core.cql.BatchStatementBuilder;
import com.datastax.oss.driver.api.core.cql.BatchType;
import com.datastax.oss.driver.api.core.cql.BatchableStatement;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.datastax.oss.driver.api.core.cql.Row;
import io.triplesink.benchmarks.data.Chunks;
import io.triplesink.benchmarks.data.Dataset;
import io.triplesink.benchmarks.data.StoredTriple;
import io.triplesink.benchmarks.rig.Site;
import io.triplesink.benchmarks.rig.Table;
import io.triplesink.graph.model.Triple;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;

/** What one would write with the bare driver. No code of the product's runs here. */
public final class Baselines {
  private static final String INSERT = "INSERT INTO %s (collection, s, p, o) VALUES (?, ?, ?, ?)";
  private static final String DELETE =
      "DELETE FROM %s WHERE collection = ? AND s = ? AND p = ? AND o = ?";
  private static final int IN_FLIGHT = 64;

  private static final int DELETED_TOGETHER = 25;

  private Baselines() {}

  /** A logged batch for each triple, one after another. */
  public static void serial(Site site, Dataset data) {
    List<PreparedStatement> inserts = prepare(site, INSERT);
    data.rows().forEach(row -> site.session().execute(logged(inserts, List.of(row))));
  }

  /** A logged batch for each triple, 64 at a time. */
  public static void concurrent(Site site, Dataset data) {
    List<PreparedStatement> inserts = prepare(site, INSERT);
    sendAll(site, data.rows().map(row -> logged(inserts, List.of(row))));
  }

  /** Lists the manifest, and deletes each triple from every table, 25 to a logged batch. */
  public static void deleteEach(Site site, String collection) {
    List<PreparedStatement> deletes = prepare(site, DELETE);
    PreparedStatement list =
        site.prepare("SELECT s, p, o FROM %s WHERE collection = ?", Table.MANIFEST);
    List<StoredTriple> rows = new ArrayList<>();
    for (Row row : site.session().execute(list.bind(collection))) {
      Triple triple =
          new Triple(
              requireNonNull(row.getString(0)),
              requireNonNull(row.getString(1)),
              requireNonNull(row.getString(2)));
      rows.add(new StoredTriple(collection, triple));
    }
    Chunks.of(rows, DELETED_TOGETHER)
        .forEach(some -> site.session().execute(logged(deletes, some)));
  }

  private static List<PreparedStatement> prepare(Site site, String query) {
    return site.tables().list().stream().map(table -> site.prepare(query, table)).toList();
  }

  private static BatchStatement logged(
      List<PreparedStatement> statements, List<StoredTriple> rows) {
    BatchStatementBuilder batch = batch(BatchType.LOGGED);
    for (StoredTriple row : rows) {
      statements.forEach(statement -> batch.addStatement(bind(statement, row)));
    }
    return batch.build();
  }

  private static BatchStatementBuilder batch(BatchType type) {
    return BatchStatement.builder(type).setConsistencyLevel(Site.CONSISTENCY).setIdempotence(true);
  }

  private static BatchableStatement<?> bind(PreparedStatement statement, StoredTriple row) {
    return statement.bind(row.collection(), row.triple().s(), row.triple().p(), row.triple().o());
  }

  private static void sendAll(Site site, Stream<BatchStatement> batches) {
    Semaphore free = new Semaphore(IN_FLIGHT);
    AtomicReference<Throwable> failure = new AtomicReference<>();
    batches.forEach(
        batch -> {
          free.acquireUninterruptibly();
          var unused =
              site.session()
                  .executeAsync(batch)
                  .whenComplete(
                      (reply, thrown) -> {
                        failure.compareAndSet(null, thrown);
                        free.release();
                      });
        });
    free.acquireUninterruptibly(IN_FLIGHT);
    if (failure.get() != null) {
      throw new IllegalStateException("a baseline's batch failed", failure.get());
    }
  }
}
