package io.triplesink.graph.internal.read;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.BoundStatement;
import io.triplesink.graph.internal.api.change.TripleRow;
import io.triplesink.graph.internal.api.failure.Failures;
import io.triplesink.graph.internal.api.failure.Futures;
import io.triplesink.graph.internal.api.settings.StoreSettings;
import io.triplesink.graph.internal.api.text.Printable;
import io.triplesink.graph.internal.cql.Position;
import io.triplesink.graph.internal.cql.Query;
import io.triplesink.graph.internal.cql.Rows;
import io.triplesink.graph.internal.layout.Layout;
import io.triplesink.graph.internal.layout.Patterns;
import io.triplesink.graph.internal.layout.Plan;
import io.triplesink.graph.internal.schema.Keyspace;
import io.triplesink.graph.internal.table.TableRow;
import io.triplesink.graph.model.GraphException;
import io.triplesink.graph.model.GraphListener;
import io.triplesink.graph.model.Lookup;
import io.triplesink.graph.model.Page;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.TriplePattern;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs a lookup on a given layout, and times it. */
public final class Lookups {
  private static final Logger LOG = LoggerFactory.getLogger(Lookups.class);
  private static final int NO_LIMIT = Integer.MAX_VALUE;

  /** A page of long objects ends early, once it has about this many bytes. */
  static final long PAGE_BYTES = 16 << 20;

  /** One lookup, and its layout's plan for it. */
  private record Request(Layout layout, Plan plan, String collection, TriplePattern pattern) {
    /** Cassandra refuses to look for a key that it could not hold. */
    boolean couldBeStored() {
      return layout.holds(new TripleRow(collection, Patterns.shortest(pattern)));
    }

    boolean matches(TableRow row) {
      return plan.exact() || Patterns.match(layout, pattern, row).isPresent();
    }

    Page page(List<TableRow> rows, @Nullable String cursor) {
      List<Triple> triples = new ArrayList<>(rows.size());
      for (TableRow row : rows) {
        Patterns.match(layout, pattern, row).ifPresent(claim -> triples.add(claim.triple()));
      }
      return new Page(triples, cursor, plan.table().name());
    }
  }

  private final Keyspace keyspace;
  private final GraphListener listener;
  private final Duration slow;

  public Lookups(Keyspace keyspace, GraphListener listener) {
    this.keyspace = keyspace;
    this.listener = listener;
    this.slow = Duration.ofMillis(keyspace.settings().get(StoreSettings.SLOW_QUERY_MS));
  }

  /** Up to {@code limit} matches, as a page with no cursor. */
  public CompletableFuture<Page> first(
      Layout layout, String collection, TriplePattern pattern, int limit) {
    Plan plan = layout.plan(collection, pattern);
    Request request = new Request(layout, plan, collection, pattern);
    return timed(
        request,
        () ->
            keyspace
                .rows(plan, plan.exact() ? limit : NO_LIMIT, null, false)
                .take(limit, Long.MAX_VALUE, request::matches)
                .thenApply(rows -> request.page(rows, null)));
  }

  /** Up to {@code limit} rows of a plan for a pattern, in the plan's order. */
  CompletableFuture<Page> inOrder(
      Layout layout, Plan plan, String collection, TriplePattern pattern, int limit) {
    Request request = new Request(layout, plan, collection, pattern);
    return timed(
        request,
        () ->
            keyspace
                .rows(plan, NO_LIMIT, Position.START, false)
                .take(limit, Long.MAX_VALUE, request::matches)
                .thenApply(rows -> request.page(rows, null)));
  }

  /**
   * The same as {@link #first}, unless the lookup times out, as a secondary index does in a large
   * collection.
   */
  public Optional<List<Triple>> firstInTime(
      Layout layout, String collection, TriplePattern pattern, int limit) {
    try {
      return Optional.of(Futures.await(first(layout, collection, pattern, limit)).triples());
    } catch (GraphException e) {
      if (Failures.isTimeout(e)) {
        return Optional.empty();
      }
      throw e;
    }
  }

  CompletableFuture<Page> page(
      Layout layout, String collection, TriplePattern pattern, int size, @Nullable Cursor cursor) {
    Plan plan = layout.plan(collection, pattern);
    Request request = new Request(layout, plan, collection, pattern);
    return timed(
        request,
        () ->
            new Query(keyspace.names(), plan.parts().get(0), NO_LIMIT)
                .bind(keyspace.cql())
                .thenCompose(statement -> page(request, size, cursor, statement)));
  }

  private CompletableFuture<Page> page(
      Request request, int size, @Nullable Cursor cursor, BoundStatement statement) {
    CqlSession session = keyspace.cql().session();
    Position from = cursor == null ? Position.START : cursor.position(statement, session);
    Rows pager = keyspace.rows(request.plan(), NO_LIMIT, from, false);
    return pager
        .take(size, PAGE_BYTES, request::matches)
        .thenApply(
            rows -> {
              Position next = pager.position();
              return request.page(
                  rows,
                  next == null ? null : Cursor.text(request.plan(), next, statement, session));
            });
  }

  private CompletableFuture<Page> timed(Request request, Supplier<CompletableFuture<Page>> fetch) {
    if (!request.couldBeStored()) {
      return CompletableFuture.completedFuture(request.page(List.of(), null));
    }
    long start = System.nanoTime();
    return fetch
        .get()
        .handle(
            (page, thrown) -> {
              if (thrown != null) {
                RuntimeException failure = Failures.explain(thrown);
                if (failure instanceof GraphException) {
                  listener.lookupFailed(request.pattern().lookup(), request.plan().table().name());
                }
                throw failure;
              }
              report(request, page, Duration.ofNanos(System.nanoTime() - start));
              return page;
            });
  }

  private void report(Request request, Page page, Duration took) {
    Lookup lookup = request.pattern().lookup();
    boolean isSlow = took.compareTo(slow) >= 0;
    listener.lookedUp(lookup, page.table(), page.triples().size(), took, isSlow);
    if (isSlow) {
      LOG.warn(
          "Slow lookup: pattern={} table={}.{} collection={} rows={} time={} ms",
          lookup,
          keyspace.name(),
          page.table(),
          Printable.quoted(request.collection()),
          page.triples().size(),
          took.toMillis());
    }
  }
}
