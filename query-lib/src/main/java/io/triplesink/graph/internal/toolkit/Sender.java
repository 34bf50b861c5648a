package io.triplesink.graph.internal.toolkit;

import static java.util.stream.Collectors.groupingBy;

import com.datastax.oss.driver.api.core.CqlIdentifier;
import com.datastax.oss.driver.api.core.cql.AsyncResultSet;
import com.datastax.oss.driver.api.core.cql.BatchType;
import com.datastax.oss.driver.api.core.cql.BoundStatement;
import com.datastax.oss.driver.api.core.metadata.TokenMap;
import io.triplesink.graph.failure.Failures;
import io.triplesink.graph.internal.toolkit.cql.Cql;
import io.triplesink.graph.internal.toolkit.rows.Table;
import io.triplesink.graph.model.GraphException;
import io.triplesink.graph.model.GraphListener;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Sends mutations in planned batches, and returns when all of them are durable. */
public final class Sender {
  private static final int LARGE_BATCH_ROWS = 64;

  /**
   * A node holds a write many times over: as a request, in its log, for replicas, in a memtable.
   */
  private static final int COPIES_ON_A_NODE = 8;

  private final Cql cql;
  private final CqlIdentifier keyspace;
  private final GraphListener listener;
  private final KeyedQueue queue = new KeyedQueue();

  public Sender(Cql cql, String keyspace, GraphListener listener) {
    this.cql = cql;
    this.keyspace = CqlIdentifier.fromInternal(keyspace);
    this.listener = listener;
  }

  public void send(List<Mutation> mutations) {
    long start = System.nanoTime();
    cql.forEach(lanes(Planner.plan(mutations, replicas())), this::sendInTurn);
    report(mutations, start);
  }

  /**
   * Sends each list so that all of it lands or none does, or if it is too large for that, in order.
   */
  public void sendAtomically(List<List<Mutation>> lists) {
    long start = System.nanoTime();
    List<List<Mutation>> small = lists.stream().filter(Planner::fitOneBatch).toList();
    cql.forEach(
        small,
        each -> cql.send(cql.batch(BatchType.LOGGED, statements(each)), 0).thenAccept(reply -> {}));
    lists.stream().filter(each -> !Planner.fitOneBatch(each)).forEach(this::sendLarge);
    report(lists.stream().flatMap(List::stream).toList(), start);
  }

  /** A stock server warns of such a batch, and refuses one of ten times the size. */
  private void sendLarge(List<Mutation> mutations) {
    try {
      cql.execute(cql.batch(BatchType.LOGGED, statements(mutations)));
    } catch (GraphException e) {
      if (!Failures.isTooLarge(e)) {
        throw e;
      }
      statements(mutations).forEach(cql::execute);
    }
  }

  /**
   * Of batches that change one partition at the same time, Cassandra keeps one and does the others
   * again, with their index entries. Large ones would double its work, and run into its timeout. So
   * they go in turn, and count as one request in flight.
   */
  private static Collection<List<List<Mutation>>> lanes(List<List<Mutation>> batches) {
    List<List<List<Mutation>>> lanes = new ArrayList<>(batches.size());
    Map<Object, List<List<Mutation>>> large = new LinkedHashMap<>();
    for (List<Mutation> batch : batches) {
      if (isLarge(batch)) {
        large.computeIfAbsent(target(batch), first -> new ArrayList<>(1)).add(batch);
      } else {
        lanes.add(List.of(batch));
      }
    }
    lanes.addAll(0, large.values());
    return lanes;
  }

  /** A reply is let go at once, since it holds on to its statements. */
  private CompletableFuture<Void> sendInTurn(List<List<Mutation>> lane) {
    CompletableFuture<Void> sent = CompletableFuture.completedFuture(null);
    for (List<Mutation> batch : lane) {
      sent = sent.thenCompose(before -> sendBesideOthers(batch)).thenAccept(reply -> {});
    }
    return sent;
  }

  /** Other writes have lanes for the same partitions. */
  private CompletableFuture<AsyncResultSet> sendBesideOthers(List<Mutation> batch) {
    return isLarge(batch) ? queue.run(target(batch), () -> sendBatch(batch)) : sendBatch(batch);
  }

  private static Object target(List<Mutation> batch) {
    return List.of(batch.get(0).table(), batch.get(0).partition());
  }

  private static boolean isLarge(List<Mutation> batch) {
    int rows = 0;
    for (Mutation mutation : batch) {
      rows += mutation.rows();
    }
    return rows >= LARGE_BATCH_ROWS;
  }

  private CompletableFuture<AsyncResultSet> sendBatch(List<Mutation> batch) {
    long bytes = 0;
    for (Mutation mutation : batch) {
      bytes += mutation.cellBytes();
    }
    return send(statements(batch), COPIES_ON_A_NODE * bytes);
  }

  /** A server whose limits are below the stock ones gets the batch in halves. */
  private CompletableFuture<AsyncResultSet> send(List<BoundStatement> batch, long bytes) {
    int size = batch.size();
    if (size == 1) {
      return cql.send(batch.get(0), bytes);
    }
    return cql.send(cql.batch(BatchType.UNLOGGED, batch), bytes)
        .exceptionallyCompose(
            failure ->
                Failures.isTooLarge(Failures.explain(failure))
                    ? send(batch.subList(0, size / 2), bytes / 2)
                        .thenCompose(first -> send(batch.subList(size / 2, size), bytes / 2))
                    : CompletableFuture.failedFuture(failure));
  }

  private static List<BoundStatement> statements(List<Mutation> mutations) {
    List<BoundStatement> statements = new ArrayList<>();
    mutations.forEach(mutation -> statements.addAll(mutation.statements().get()));
    return statements;
  }

  private Function<PartitionKey, Object> replicas() {
    TokenMap ring = cql.session().getMetadata().getTokenMap().orElse(null);
    if (ring == null || cql.session().getMetadata().getNodes().size() == 1) {
      return key -> keyspace;
    }
    return key -> ring.getReplicas(keyspace, ring.newToken(key.encoded()));
  }

  private void report(List<Mutation> mutations, long start) {
    Duration took = Duration.ofNanos(System.nanoTime() - start);
    mutations.stream()
        .filter(mutation -> !mutation.table().startsWith(Table.OWN_PREFIX))
        .collect(groupingBy(Mutation::table, Collectors.summingInt(Mutation::rows)))
        .forEach((table, rows) -> listener.wroteRows(table, rows, took));
  }
}
