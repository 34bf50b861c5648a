package io.triplesink.graph.internal.lookup;

import io.triplesink.graph.internal.engine.Layout;
import io.triplesink.graph.internal.keyspace.Keyspace;
import io.triplesink.graph.internal.read.Plan;
import io.triplesink.graph.internal.read.Position;
import io.triplesink.graph.internal.read.Rows;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.Consumer;
import java.util.function.IntFunction;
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

  String table() {
    return plan.table().name();
  }

  /** What to pass for the next page, or null after the last. */
  @Nullable String cursor(Keyspace keyspace) {
    Position position = rest == null ? null : rest.position();
    return position == null ? null : Cursor.of(keyspace, plan, position).text();
  }

  /** The items of all the pages. Each is read only when the one before it has been used up. */
  static <T> Stream<T> stream(Reader reader, IntFunction<Listing<T>> first) {
    return StreamSupport.stream(
        new Spliterators.AbstractSpliterator<T>(Long.MAX_VALUE, Spliterator.ORDERED) {
          private @Nullable Listing<T> page;
          private Iterator<T> left = Collections.emptyIterator();

          @Override
          public boolean tryAdvance(Consumer<? super T> action) {
            while (!left.hasNext()) {
              if (page == null) {
                page = first.apply(FIRST_PAGE);
              } else if (page.rest() == null || page.rest().isDone()) {
                return false;
              } else {
                reader.checkStillRead(page.layout(), page.plan());
                page = page.next().apply(PAGE);
              }
              left = page.items().iterator();
            }
            action.accept(left.next());
            return true;
          }
        },
        false);
  }
}
