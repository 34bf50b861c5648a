package io.triplesink.graph.internal.query;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.CompletableFuture.completedFuture;

import io.triplesink.graph.failure.Failures;
import io.triplesink.graph.internal.claim.StoredClaim;
import io.triplesink.graph.internal.engine.Layout;
import io.triplesink.graph.internal.engine.SourcedLayout;
import io.triplesink.graph.internal.toolkit.Keyspace;
import io.triplesink.graph.internal.toolkit.rows.Plan;
import io.triplesink.graph.internal.toolkit.rows.Position;
import io.triplesink.graph.internal.toolkit.rows.RowReader;
import io.triplesink.graph.internal.toolkit.rows.Rows;
import io.triplesink.graph.internal.toolkit.rows.Select;
import io.triplesink.graph.internal.toolkit.rows.TableRow;
import io.triplesink.graph.internal.view.ViewedLookup;
import io.triplesink.graph.model.GraphException;
import io.triplesink.graph.model.Room;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.TriplePattern;
import io.triplesink.graph.text.Printable;
import java.time.Duration;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A pattern's lookup on one layout, through its reader's view. Each page of it is timed, and
 * reported to the listener.
 */
record TimedLookup(
    Reader reader, Layout layout, String collection, TriplePattern pattern, Plan plan) {
  private static final Logger LOG = LoggerFactory.getLogger(TimedLookup.class);

  /** Up to {@code limit} matches in any order, or fewer once some room is spent. */
  CompletableFuture<List<Triple>> first(int limit, Room room) {

    return take(plan, null, limit, room).thenApply(Listing::items);
  }

  /**
   * The same for claims, without their properties, unless the plan leaves some of a triple's out.
   */
  CompletableFuture<Optional<List<StoredClaim>>> firstClaims(int limit, Room room) {
    if (plan.filter() != null || !mayMatch(pattern)) {
      return completedFuture(Optional.empty());
    }
    long start = System.nanoTime();
    Plan claims =
        layout instanceof SourcedLayout sourced
            ? sourced.viewed(plan, reader.view().view(), false)
            : plan;
    RowReader rows =
        reader.view().isWhole()
            ? open(claims.reading(Select.Extent.KEYS), pattern, limit, null)
            : new ViewedLookup(
                    reader.view(),
                    (SourcedLayout) layout,
                    collection,
                    pattern,
                    claims,
                    true,
                    reader::lookUp)
                .rows(null);
    return rows.take(limit, room, layout.matching(claims, pattern))
        .whenComplete((found, thrown) -> report(claims.table().name(), found, thrown, start))
        .thenApply(found -> Optional.of(layout.matches(found, pattern)));
  }

  /** Up to {@code size} matches in a plan's order, from a cursor or from the start. */
  CompletableFuture<Listing<Triple>> page(Plan plan, @Nullable String cursor, int size, Room room) {
    return take(plan, Cursor.position(reader, plan, cursor), size, room);
  }

  /** Whether the view can show any match of a pattern on this layout. */
  boolean mayMatch(TriplePattern wanted) {
    return reader.view().mayShowAny(layout) && layout.mayMatch(collection, wanted);
  }

  /** A page of what is kept of a plan's rows, which are read on the caller's thread. */
  <T> Listing<T> keeping(
      RowReader rows,
      int size,
      Function<Position, Iterator<List<TableRow>>> onward,
      Function<List<TableRow>, List<T>> keep) {
    List<T> items = timed(() -> Listing.fill(rows, size, keep));
    return new Listing<>(
        items, layout, plan, rows.position(), onward, more -> timed(() -> keep.apply(more.get())));
  }

  CompletableFuture<Optional<List<Triple>>> pastPredicate(
      String subject, @Nullable String predicate, int limit, Room room) {
    return layout
        .pastPredicate(collection, subject, requireNonNullElse(predicate, ""))
        .map(past -> page(predicate == null ? plan : past, null, limit, room))
        .map(page -> page.thenApply(found -> Optional.of(found.items())))
        .orElseGet(() -> completedFuture(Optional.empty()));
  }

  /** All of a plan's matches, unless they reach a limit or spend the room. */
  CompletableFuture<Optional<List<Triple>>> all(
      Plan way, TriplePattern wanted, int limit, Room room) {
    long start = System.nanoTime();
    RowReader rows = open(way, wanted, limit, null);
    return rows.take(limit, room, layout.matching(way, wanted))
        .whenComplete((found, thrown) -> report(way.table().name(), found, thrown, start))
        .thenApply(
            found ->
                Optional.of(StoredClaim.triples(layout.matches(found, wanted)))
                    .filter(all -> rows.isDone() && found.size() < limit));
  }

  /** The rows of a plan for triples. With no position, they may come in any order. */
  private RowReader open(Plan way, TriplePattern wanted, int limit, @Nullable Position from) {
    return reader.view().isWhole()
        ? reader
            .keyspace()
            .lookUp(way, from == null && way.exact() ? limit : Integer.MAX_VALUE, from)
        : viewed(way, wanted, false, reader::lookUp).rows(from);
  }

  ViewedLookup viewed(
      Plan way, TriplePattern wanted, boolean eachClaim, BiFunction<Plan, Position, Rows> open) {
    SourcedLayout sourced = (SourcedLayout) layout;
    return new ViewedLookup(
        reader.view(),
        sourced,
        collection,
        wanted,
        sourced.viewed(way, reader.view().view(), eachClaim),
        eachClaim,
        open);
  }

  private Iterator<List<TableRow>> onward(Position from) {
    return reader.view().isWhole()
        ? Listing.inParts(reader.keyspace(), plan, (a, b) -> false).apply(from)
        : viewed(plan, pattern, false, reader.keyspace()::scan).rows(from).remaining();
  }

  /** All the matches in the plan's order, with further tries. They are not reported. */
  Iterator<List<TableRow>> inOrder(int pageRows) {
    if (!mayMatch(pattern)) {
      return Collections.emptyIterator();
    }
    return reader.view().isWhole()
        ? reader.keyspace().scan(plan).pages(pageRows).iterator()
        : onward(Position.START);
  }

  private CompletableFuture<Listing<Triple>> take(
      Plan plan, @Nullable Position from, int size, Room room) {
    if (!mayMatch(pattern)) {
      return completedFuture(Listing.none(layout, plan));
    }
    long start = System.nanoTime();
    RowReader rows = open(plan, pattern, size, from);
    return rows.take(size, room, layout.matching(plan, pattern))
        .whenComplete((found, thrown) -> report(plan.table().name(), found, thrown, start))
        .thenApply(
            found ->
                new Listing<>(
                    matches(found),
                    layout,
                    plan,
                    from == null ? null : rows.position(),
                    this::onward,
                    more -> matches(timed(more))));
  }

  private <T> List<T> timed(Supplier<List<T>> page) {
    long start = System.nanoTime();
    try {
      List<T> found = page.get();
      report(plan.table().name(), found, null, start);
      return found;
    } catch (GraphException e) {
      report(plan.table().name(), List.of(), e, start);
      throw e;
    }
  }

  private List<Triple> matches(List<TableRow> rows) {
    return StoredClaim.triples(layout.matches(rows, pattern));
  }

  private void report(String table, List<?> found, @Nullable Throwable thrown, long start) {
    Keyspace keyspace = reader.keyspace();
    Duration took = Duration.ofNanos(System.nanoTime() - start);
    boolean isSlow = took.compareTo(reader.slow()) >= 0;
    if (thrown == null) {
      keyspace.listener().lookedUp(pattern.lookup(), table, found.size(), took, isSlow);
    } else if (Failures.explain(thrown) instanceof GraphException
        && !reader.view().isClosed().getAsBoolean()) {
      keyspace.listener().lookupFailed(pattern.lookup(), table);
    }
    if (thrown == null && isSlow) {
      String where =
          "table=%s.%s collection=%s"
              .formatted(keyspace.name(), table, Printable.quoted(collection));
      LOG.warn(
          "Slow lookup: pattern={} {} rows={} time={} ms",
          pattern.lookup(),
          where,
          found.size(),
          took.toMillis());
    }
  }
}
