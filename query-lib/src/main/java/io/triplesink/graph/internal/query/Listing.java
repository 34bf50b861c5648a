package io.triplesink.graph.internal.query;

import io.triplesink.graph.internal.engine.Layout;
import io.triplesink.graph.internal.toolkit.Keyspace;
import io.triplesink.graph.internal.toolkit.rows.Plan;
import io.triplesink.graph.internal.toolkit.rows.Position;
import io.triplesink.graph.internal.toolkit.rows.Rows;
import java.util.List;
import java.util.Spliterator;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/**
 * The latest page of a lookup that is still open. A stream reads on from it, and only a page that
 * leaves the library gets a cursor.
 *
 * @param rest the reader, or null if nothing can match
 * @param next waits for the following page, of some size
 */
record Listing<T>(
    List<T> items, Layout layout, Plan plan, @Nullable Rows rest, IntFunction<Listing<T>> next) {
  /** A page of long objects ends early, once it has about this many bytes. */
  static final long PAGE_BYTES = 16 << 20;

  private static final int FIRST_PAGE = 100;
  private static final int PAGE = 1000;

  static <T> Listing<T> none(Layout layout, Plan plan) {
    return new Listing<>(List.of(), layout, plan, null, size -> none(layout, plan));
  }

  /** What to pass for the next page, or null after the last. */
  @Nullable String cursor(Keyspace keyspace) {
    Position position = rest == null ? null : rest.position();
    return position == null ? null : Cursor.of(keyspace, plan, position).text();
  }

  /** The items of all the pages. Each is read only when the one before it has been used up. */
  static <T> Stream<T> stream(Reader reader, IntFunction<Listing<T>> first) {
    Predicate<Listing<T>> open = page -> page.rest() != null;
    UnaryOperator<Listing<T>> next = page -> page.following(reader);
    Supplier<Spliterator<Listing<T>>> pages =
        () -> Stream.iterate(first.apply(FIRST_PAGE), open, next).spliterator();
    return StreamSupport.stream(pages, Spliterator.ORDERED, false)
        .flatMap(page -> page.items().stream());
  }

  private Listing<T> following(Reader reader) {
    if (rest == null || rest.isDone()) {
      return none(layout, plan);
    }
    reader.checkStillRead(layout, plan);
    return next.apply(PAGE);
  }
}
