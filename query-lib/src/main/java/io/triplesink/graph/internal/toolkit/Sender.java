package io.triplesink.graph.internal.toolkit;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import com.datastax.oss.driver.api.core.CqlIdentifier;
import com.datastax.oss.driver.api.core.cql.AsyncResultSet;
import com.datastax.oss.driver.api.core.cql.BatchStatement;
import com.datastax.oss.driver.api.core.cql.BatchType;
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
    cql.forEach(small, each -> cql.send(batch(BatchType.LOGGED, each), 0).thenAccept(reply -> {}));
    lists.stream().filter(each -> !Planner.fitOneBatch(each)).forEach(this::sendLarge);
    report(lists.stream().flatMap(List::stream).toList(), start);
  }

  /** A stock server warns of such a batch, and refuses one of ten times the size. */
  private void sendLarge(List<Mutation> mutations) {
    try {
      cql.execute(batch(BatchType.LOGGED, mutations));
    } catch (GraphException e) {
      if (!Failures.isTooLarge(e)) {
        throw e;
      }
      mutations.forEach(each -> cql.execute(each.statement().get()));
    }
  }

  /**
   * Of batches that change one partition at the same time, Cassandra keeps one and does the others
   * again, with their index entries. Large ones would double its work, and run into its timeout. So
   * they go in turn, and count as one request in flight.
   */
  private static Collection<List<List<Mutation>>> lanes(List<List<Mutation>> batches) {
    Map<Object, List<List<Mutation>>> lanes = new LinkedHashMap<>();
    for (List<Mutation> batch : batches) {
      Object lane = isLarge(batch) ? target(batch) : new Object();
      lanes.computeIfAbsent(lane, first -> new ArrayList<>(1)).add(batch);
    }
    return lanes.values();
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
    return batch.size() >= LARGE_BATCH_ROWS;
  }

  /** A server whose limits are below the stock ones gets the batch in halves. */
  private CompletableFuture<AsyncResultSet> sendBatch(List<Mutation> batch) {
    int size = batch.size();
    long bytes = COPIES_ON_A_NODE * batch.stream().mapToLong(Mutation::bytes).sum();
    if (size == 1) {
      return cql.send(batch.get(0).statement().get(), bytes);
    }
    return cql.send(batch(BatchType.UNLOGGED, batch), bytes)
        .exceptionallyCompose(
            failure ->
                Failures.isTooLarge(Failures.explain(failure))
                    ? sendBatch(batch.subList(0, size / 2))
                        .thenCompose(first -> sendBatch(batch.subList(size / 2, size)))
                    : CompletableFuture.failedFuture(failure));
  }

  private BatchStatement batch(BatchType type, List<Mutation> mutations) {
    return cql.batch(type, mutations.stream().map(each -> each.statement().get()).toList());
  }

  private Function<Mutation, Object> replicas() {
    TokenMap ring = cql.session().getMetadata().getTokenMap().orElse(null);
    if (ring == null || cql.session().getMetadata().getNodes().size() == 1) {
      return mutation -> keyspace;
    }
    return mutation ->
        ring.getReplicas(keyspace, requireNonNull(mutation.statement().get().getRoutingKey()));
  }

  private void report(List<Mutation> mutations, long start) {
    Duration took = Duration.ofNanos(System.nanoTime() - start);
    mutations.stream()
        .filter(mutation -> !mutation.table().startsWith(Table.OWN_PREFIX))
        .collect(groupingBy(Mutation::table, Collectors.counting()))
        .forEach((table, rows) -> listener.wroteRows(table, rows.intValue(), took));
  }
}
