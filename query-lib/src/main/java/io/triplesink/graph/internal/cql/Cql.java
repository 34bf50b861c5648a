package io.triplesink.graph.internal.cql;

import static java.util.Objects.requireNonNull;

import com.datastax.oss.driver.api.core.ConsistencyLevel;
import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.AsyncResultSet;
import com.datastax.oss.driver.api.core.cql.BatchStatement;
import com.datastax.oss.driver.api.core.cql.BatchType;
import com.datastax.oss.driver.api.core.cql.BatchableStatement;
import com.datastax.oss.driver.api.core.cql.BoundStatement;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import com.datastax.oss.driver.api.core.cql.Statement;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.triplesink.graph.failure.Failures;
import io.triplesink.graph.failure.Futures;
import io.triplesink.graph.failure.Retries;
import io.triplesink.graph.model.GraphListener;
import io.triplesink.graph.settings.Settings;
import io.triplesink.graph.settings.StoreSettings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Sends statements at the set consistency, reads and writes through one throttle. Every statement
 * here is idempotent, so all but lookups, whose callers are waiting, are tried again for about ten
 * seconds.
 */
public final class Cql {
  private static final Logger LOG = LoggerFactory.getLogger(Cql.class);
  private static final long WARNING_INTERVAL_NANOS = Duration.ofSeconds(10).toNanos();

  private static final int KEYS_PER_REQUEST = 20;
  private static final int MOST_PREPARED = 10_000;

  private final CqlSession session;
  private final GraphListener listener;
  private final ConsistencyLevel consistency;
  private final Throttle throttle;

  /** Makes those with many requests wait, so that they neither fill the queue nor head it. */
  private final Semaphore inFlight;

  private final AtomicLong nextWarning = new AtomicLong(System.nanoTime());
  private final Cache<String, CompletableFuture<PreparedStatement>> prepared =
      Caffeine.newBuilder().maximumSize(MOST_PREPARED).executor(Runnable::run).build();

  public Cql(CqlSession session, Settings settings, GraphListener listener) {
    this.session = session;
    this.listener = listener;
    this.consistency = settings.get(StoreSettings.CONSISTENCY);
    this.throttle = new Throttle(settings.get(StoreSettings.MAX_IN_FLIGHT));
    this.inFlight = new Semaphore(settings.get(StoreSettings.MAX_IN_FLIGHT));
  }

  public CqlSession session() {
    return session;
  }

  public SimpleStatement statement(String query, Object... values) {
    return SimpleStatement.newInstance(query, values)
        .setConsistencyLevel(consistency)
        .setSerialConsistencyLevel(
            consistency.isDcLocal() ? ConsistencyLevel.LOCAL_SERIAL : ConsistencyLevel.SERIAL)
        .setIdempotent(true);
  }

  public BatchStatement batch(BatchType type, List<? extends BatchableStatement<?>> statements) {
    return BatchStatement.builder(type)
        .addStatements(Collections.unmodifiableList(statements))
        .setConsistencyLevel(consistency)
        .setIdempotence(true)
        .build();
  }

  /** Prepares a query once. A failure is not remembered. */
  public CompletableFuture<PreparedStatement> prepareAsync(String query) {
    CompletableFuture<PreparedStatement> known = prepared.getIfPresent(query);
    if (known == null || known.isCompletedExceptionally()) {
      known = session.prepareAsync(statement(query)).toCompletableFuture();
      prepared.put(query, known);
    }
    return known;
  }

  public PreparedStatement prepare(String query) {
    return Futures.await(retrying(() -> prepareAsync(query)));
  }

  /** One try. */
  public CompletableFuture<AsyncResultSet> sendOnce(Statement<?> statement) {
    return throttle.run(0, () -> sendNow(statement));
  }

  /** One try of a read that may take some bytes, unless its room is spent when its turn comes. */
  public CompletableFuture<Optional<AsyncResultSet>> sendIfRoom(
      Statement<?> read, long bytes, BooleanSupplier isSpent) {
    return throttle.run(
        bytes,
        () ->
            isSpent.getAsBoolean()
                ? CompletableFuture.completedFuture(Optional.empty())
                : sendNow(read).thenApply(Optional::of));
  }

  private CompletableFuture<AsyncResultSet> sendNow(Statement<?> statement) {
    return session
        .executeAsync(statement)
        .exceptionallyCompose(
            thrown ->
                Failures.isUnprepared(thrown)
                    ? prepareAgain(statement).thenCompose(done -> session.executeAsync(statement))
                    : CompletableFuture.failedFuture(thrown))
        .toCompletableFuture();
  }

  /**
   * A node forgets the statements of a table that is dropped. The driver can tell it again only
   * while the last object that it made for the query is alive, and on a shared session that may not
   * be ours.
   */
  private CompletableFuture<Void> prepareAgain(Statement<?> statement) {
    Stream<?> parts =
        statement instanceof BatchStatement batch
            ? StreamSupport.stream(batch.spliterator(), false)
            : Stream.of(statement);
    return CompletableFuture.allOf(
        parts
            .flatMap(
                part ->
                    part instanceof BoundStatement bound
                        ? Stream.of(bound.getPreparedStatement().getQuery())
                        : Stream.empty())
            .distinct()
            .map(
                query -> {
                  prepared.invalidate(query);
                  return prepareAsync(query);
                })
            .toArray(CompletableFuture<?>[]::new));
  }

  public CompletableFuture<AsyncResultSet> send(Statement<?> statement) {
    return send(statement, 0);
  }

  /** The same for a statement that may take some bytes of a node's memory. */
  public CompletableFuture<AsyncResultSet> send(Statement<?> statement, long bytes) {
    return retrying(() -> throttle.run(bytes, () -> sendNow(statement)));
  }

  public AsyncResultSet execute(Statement<?> statement) {
    return Futures.await(send(statement));
  }

  /** Makes a request for each item, within the limit on requests in flight, until one fails. */
  public <I, R> List<R> forEach(Collection<I> items, Function<I, CompletableFuture<R>> request) {
    List<CompletableFuture<R>> replies = new ArrayList<>(items.size());
    AtomicBoolean failed = new AtomicBoolean();
    for (I item : items) {
      if (failed.get()) {
        break;
      }
      Futures.acquire(inFlight);
      replies.add(
          CompletableFuture.completedFuture(item)
              .thenCompose(request)
              .whenComplete(
                  (reply, failure) -> {
                    failed.compareAndSet(false, failure != null);
                    inFlight.release();
                  }));
    }
    Futures.await(CompletableFuture.allOf(replies.toArray(CompletableFuture<?>[]::new)));
    return replies.stream().map(CompletableFuture::join).toList();
  }

  /** Every row of a result that is known to be small, in one try. */
  public CompletableFuture<List<Row>> rows(Statement<?> statement) {
    return sendOnce(statement).thenCompose(first -> gather(first, new ArrayList<>()));
  }

  /** Every row of a result that fits in memory. */
  public List<Row> all(Statement<?> statement) {
    return Futures.await(sendForRows(statement));
  }

  /** Cassandra may end a page before it is full, so even a few rows may take several. */
  public CompletableFuture<List<Row>> sendForRows(Statement<?> statement) {
    return retrying(() -> rows(statement));
  }

  /** The rows that some queries, each ending in {@code IN ?}, give for any number of keys. */
  public List<Row> rowsIn(List<String> queries, Collection<String> keys) {
    List<Statement<?>> requests = new ArrayList<>();
    for (List<String> chunk : Chunks.of(List.copyOf(keys), KEYS_PER_REQUEST)) {
      queries.forEach(query -> requests.add(prepare(query).bind(chunk)));
    }
    List<Row> rows = new ArrayList<>();
    forEach(requests, this::sendForRows).forEach(rows::addAll);
    return rows;
  }

  private CompletionStage<List<Row>> gather(AsyncResultSet page, List<Row> rows) {
    page.currentPage().forEach(rows::add);
    return page.hasMorePages()
        ? throttle
            .run(0, () -> page.fetchNextPage().toCompletableFuture())
            .thenCompose(next -> gather(next, rows))
        : CompletableFuture.completedFuture(rows);
  }

  /** A text column that is part of a key, and so never null. */
  public static String text(Row row, int column) {
    return requireNonNull(row.getString(column));
  }

  <T> CompletableFuture<T> retrying(Supplier<CompletableFuture<T>> request) {
    return retrying(request, failure -> false);
  }

  /** Tries again after a failure that may pass, unless the caller has a better answer to it. */
  public <T> CompletableFuture<T> retrying(
      Supplier<CompletableFuture<T>> request, Predicate<RuntimeException> handled) {
    return new Retries(Retries.BRIEFLY, handled.negate(), this::onRetry).callAsync(request);
  }

  private void onRetry(RuntimeException failure) {
    listener.retried();

    long now = System.nanoTime();
    long due = nextWarning.get();
    if (now - due >= 0 && nextWarning.compareAndSet(due, now + WARNING_INTERVAL_NANOS)) {
      LOG.warn("Trying again: {}", failure.getMessage());
    }
  }
}
