package io.triplesink.graph.internal.lookup;

import io.triplesink.graph.failure.Failures;
import io.triplesink.graph.failure.Futures;
import io.triplesink.graph.internal.claim.Patterns;
import io.triplesink.graph.internal.claim.StoredClaim;
import io.triplesink.graph.internal.engine.Layout;
import io.triplesink.graph.internal.keyspace.Keyspace;
import io.triplesink.graph.internal.read.Plan;
import io.triplesink.graph.internal.read.Position;
import io.triplesink.graph.internal.read.Room;
import io.triplesink.graph.internal.read.Rows;
import io.triplesink.graph.internal.schema.Schema;
import io.triplesink.graph.internal.table.TableRow;
import io.triplesink.graph.model.GraphException;
import io.triplesink.graph.model.GraphListener;
import io.triplesink.graph.model.Lookup;
import io.triplesink.graph.model.Page;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.TriplePattern;
import io.triplesink.graph.settings.StoreSettings;
import io.triplesink.graph.text.Printable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs a lookup on a given layout, and times it. */
public final class Lookups {
  private static final Logger LOG = LoggerFactory.getLogger(Lookups.class);
  private static final int NO_LIMIT = Integer.MAX_VALUE;

  /** A list is held whole, so one that would not fit the heap is refused. */
  private static final long LIST_BYTES = Runtime.getRuntime().maxMemory() / 4;

  /** One lookup, and its layout's plan for it. */
  private record Request(Layout layout, Plan plan, String collection, TriplePattern pattern) {
    /** Cassandra refuses to look for a key that it could not hold. */
    boolean couldBeStored() {
      return layout.holds(new StoredClaim(collection, Patterns.shortest(pattern)));
    }

    boolean matches(TableRow row) {
      return plan.exact() || !layout.matches(List.of(row), pattern).isEmpty();
    }

    List<Triple> triples(List<TableRow> rows) {
      List<Triple> triples = new ArrayList<>(rows.size());
      layout.matches(rows, pattern).forEach(claim -> triples.add(claim.triple()));
      return triples;
    }
  }

  private final Keyspace keyspace;
  private final GraphListener listener;
  private final Duration slow;

  public Lookups(Schema schema, GraphListener listener) {
    this.keyspace = schema.keyspace();
    this.listener = listener;
    this.slow = Duration.ofMillis(schema.settings().get(StoreSettings.SLOW_QUERY_MS));
  }

  /** Up to {@code limit} matches, as a page with no cursor. */
  public CompletableFuture<Page> first(
      Layout layout, String collection, TriplePattern pattern, int limit) {
    Room room = new Room(LIST_BYTES);
    return first(layout, collection, pattern, limit, room)
        .thenApply(
            page -> {
              if (room.isSpent()) {
                throw new GraphException(
                    "the first %d matches in collection %s take over %d MiB, a quarter of the heap. Ask for fewer, or read them with find or findPage"
                        .formatted(
                            page.triples().size(), Printable.quoted(collection), LIST_BYTES >> 20));
              }
              return page;
            });
  }

  /** The same, or fewer once some room is spent. */
  public CompletableFuture<Page> first(
      Layout layout, String collection, TriplePattern pattern, int limit, Room room) {
    Plan plan = layout.plan(collection, pattern);
    Rows rows = keyspace.lookUp(plan, plan.exact() ? limit : NO_LIMIT, null);
    return timed(new Request(layout, plan, collection, pattern), rows, limit, room)
        .thenApply(Lookups::withNoCursor);
  }

  /** Up to {@code limit} rows of a plan for a pattern, in the plan's order. */
  CompletableFuture<Page> inOrder(
      Layout layout, Plan plan, String collection, TriplePattern pattern, int limit, Room room) {
    Rows rows = keyspace.lookUp(plan, NO_LIMIT, Position.START);
    return timed(new Request(layout, plan, collection, pattern), rows, limit, room)
        .thenApply(Lookups::withNoCursor);
  }

  private static Page withNoCursor(Listing<Triple> found) {
    return new Page(found.items(), null, found.table());
  }

  /** What a lookup finds, unless it times out, as a secondary index does in a large collection. */
  public static Optional<List<Triple>> inTime(CompletableFuture<Page> lookup) {
    try {
      return Optional.of(Futures.await(lookup).triples());

    } catch (GraphException e) {
      if (Failures.isTimeout(e)) {
        return Optional.empty();
      }
      throw e;
    }
  }

  CompletableFuture<Listing<Triple>> page(
      Layout layout, String collection, TriplePattern pattern, int size, @Nullable Cursor cursor) {
    Plan plan = layout.plan(collection, pattern);
    Rows rows = keyspace.lookUp(plan, NO_LIMIT, Cursor.start(keyspace, plan, cursor));
    return page(new Request(layout, plan, collection, pattern), rows, size);
  }

  private CompletableFuture<Listing<Triple>> page(Request request, Rows rows, int size) {
    return timed(request, rows, size, new Room(Listing.PAGE_BYTES));
  }

  private CompletableFuture<Listing<Triple>> timed(
      Request request, Rows rows, int size, Room room) {
    if (!request.couldBeStored()) {
      return CompletableFuture.completedFuture(Listing.none(request.layout(), request.plan()));
    }
    long start = System.nanoTime();
    return rows.take(size, room, request::matches)
        .handle(
            (found, thrown) -> {
              if (thrown != null) {
                RuntimeException failure = Failures.explain(thrown);
                if (failure instanceof GraphException) {
                  listener.lookupFailed(request.pattern().lookup(), request.plan().table().name());
                }
                throw failure;
              }
              Listing<Triple> page =
                  new Listing<>(
                      request.triples(found),
                      request.layout(),
                      request.plan(),
                      rows,
                      more -> Futures.await(page(request, rows, more)));
              report(request, page, Duration.ofNanos(System.nanoTime() - start));
              return page;
            });
  }

  private void report(Request request, Listing<Triple> page, Duration took) {

    Lookup lookup = request.pattern().lookup();
    boolean isSlow = took.compareTo(slow) >= 0;
    listener.lookedUp(lookup, page.table(), page.items().size(), took, isSlow);
    if (isSlow) {
      LOG.warn(
          "Slow lookup: pattern={} table={}.{} collection={} rows={} time={} ms",
          lookup,
          keyspace.name(),
          page.table(),
          Printable.quoted(request.collection()),
          page.items().size(),
          took.toMillis());
    }
  }
}
