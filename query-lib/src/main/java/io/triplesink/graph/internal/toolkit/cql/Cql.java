package io.triplesink.graph.internal.toolkit.cql;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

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
import io.triplesink.graph.failure.Failures;
import io.triplesink.graph.failure.Futures;
import io.triplesink.graph.failure.Retries;
import io.triplesink.graph.internal.claim.Caches;
import io.triplesink.graph.model.GraphListener;
import io.triplesink.graph.settings.Settings;
import io.triplesink.graph.settings.StoreSettings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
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

  private final Retries retries = retries(failure -> false);
  private final AtomicLong nextWarning = new AtomicLong(System.nanoTime());
  private final Cache<String, CompletableFuture<PreparedStatement>> prepared =
      Caches.ofEntries(MOST_PREPARED).build();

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

  public SimpleStatement statement(String query, @Nullable Object... values) {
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
    return Futures.await(retries.callAsync(() -> prepareAsync(query)));
  }

  /** One try of a read that may take some bytes, unless its room is spent when its turn comes. */
  public CompletableFuture<Optional<AsyncResultSet>> sendIfRoom(
      Statement<?> read, long bytes, BooleanSupplier isSpent) {
    CompletableFuture<Optional<AsyncResultSet>> unread = completedFuture(Optional.empty());
    return throttle.run(
        bytes, () -> isSpent.getAsBoolean() ? unread : sendNow(read).thenApply(Optional::of));
  }

  private CompletableFuture<AsyncResultSet> sendNow(Statement<?> statement) {
    return session
        .executeAsync(statement)
        .exceptionallyCompose(thrown -> prepareAgain(statement, thrown))
        .toCompletableFuture();
  }

  /**
   * A node forgets the statements of a table that is dropped. The driver can tell it again only
   * while the last object that it made for the query is alive, and on a shared session that may not
   * be ours.
   */
  private CompletableFuture<AsyncResultSet> prepareAgain(Statement<?> statement, Throwable thrown) {
    if (!Failures.isUnprepared(thrown)) {
      return CompletableFuture.failedFuture(thrown);
    }
    Set<String> queries = new HashSet<>();
    for (Object part : statement instanceof BatchStatement batch ? batch : List.of(statement)) {
      if (part instanceof BoundStatement bound) {
        queries.add(bound.getPreparedStatement().getQuery());
      }
    }
    prepared.invalidateAll(queries);
    return Futures.all(queries.stream().map(this::prepareAsync).toList())
        .thenCompose(done -> session.executeAsync(statement));
  }

  /** Sends a statement that may take some bytes of a node's memory. */
  public CompletableFuture<AsyncResultSet> send(Statement<?> statement, long bytes) {
    return retries.callAsync(() -> throttle.run(bytes, () -> sendNow(statement)));
  }

  public AsyncResultSet execute(Statement<?> statement) {
    return Futures.await(send(statement, 0));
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
      BiConsumer<R, Throwable> done =
          (reply, failure) -> {
            failed.compareAndSet(false, failure != null);
            inFlight.release();
          };
      replies.add(completedFuture(item).thenCompose(request).whenComplete(done));
    }
    return Futures.await(Futures.all(replies));
  }

  /** Every row of a result that is known to be small, in one try. */
  public CompletableFuture<List<Row>> rows(Statement<?> statement) {
    return throttle
        .run(0, () -> sendNow(statement))
        .thenCompose(first -> gather(first, new ArrayList<>()));
  }

  /** Every row of a result that fits in memory. */
  public List<Row> all(Statement<?> statement) {
    return Futures.await(sendForRows(statement));
  }

  /** Cassandra may end a page before it is full, so even a few rows may take several. */
  public CompletableFuture<List<Row>> sendForRows(Statement<?> statement) {
    return retries.callAsync(() -> rows(statement));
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
        : completedFuture(rows);
  }

  /** A text column that is part of a key, and so never null. */
  public static String text(Row row, int column) {
    return requireNonNull(row.getString(column));
  }

  /** Tries again after a failure that may pass, unless the caller has a better answer to it. */
  public Retries retries(Predicate<RuntimeException> handled) {
    return new Retries(Retries.BRIEFLY, handled.negate(), this::onRetry);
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
