package io.triplesink.graph.internal.query;

import io.triplesink.graph.failure.Futures;
import io.triplesink.graph.internal.engine.Layout;
import io.triplesink.graph.internal.toolkit.Keyspace;
import io.triplesink.graph.internal.toolkit.rows.Plan;
import io.triplesink.graph.internal.toolkit.rows.Position;
import io.triplesink.graph.internal.toolkit.rows.RowReader;
import io.triplesink.graph.internal.toolkit.rows.SideBySide;
import io.triplesink.graph.internal.toolkit.rows.TableRow;
import io.triplesink.graph.model.Room;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Spliterator;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/**
 * One page of a lookup. Only a page that leaves the library gets a cursor.
 *
 * @param position where it goes on, or null after the last page
 * @param onward reads on from a position, with further tries
 * @param keep waits for some further rows, and makes items of them
 */
record Listing<T>(
    List<T> items,
    Layout layout,
    Plan plan,
    @Nullable Position position,
    Function<Position, Iterator<List<TableRow>>> onward,
    Function<Supplier<List<TableRow>>, List<T>> keep) {
  /** A page of long objects ends early, once it has about this many bytes. */
  static final long PAGE_BYTES = 16 << 20;

  private static final int FIRST_PAGE = 100;

  /** Each part holds a page, and a page of long objects takes several megabytes. */
  private static final int PARTS_AT_A_TIME = 4;

  static <T> Listing<T> none(Layout layout, Plan plan) {
    return new Listing<>(
        List.of(), layout, plan, null, from -> Collections.emptyIterator(), rows -> List.of());
  }

  /** A page of what is kept of some rows. It ends early only at the end, or if they are long. */
  static <T> List<T> fill(RowReader rows, int size, Function<List<TableRow>, List<T>> keep) {
    List<T> items = new ArrayList<>();
    Room room = new Room(PAGE_BYTES);
    while (items.size() < size && !room.isSpent() && !rows.isDone()) {
      items.addAll(keep.apply(Futures.await(rows.take(size - items.size(), room))));
      room = items.isEmpty() ? new Room(PAGE_BYTES) : room;
    }
    return items;
  }

  /**
   * Reads the parts of a plan side by side, ahead of their use.
   *
   * @param together tells of two neighbours whether no other part's rows may come between
   */
  static Function<Position, Iterator<List<TableRow>>> inParts(
      Keyspace keyspace, Plan plan, BiPredicate<TableRow, TableRow> together) {
    return from ->
        new SideBySide(
            plan.splitAtAnyPosition().stream().map(part -> keyspace.scan(part, from)),
            PARTS_AT_A_TIME,
            together);
  }

  /** What to pass for the next page, or null after the last. */
  @Nullable String cursor(Reader reader) {
    return position == null ? null : Cursor.of(reader, plan, position).text();
  }

  /**
   * The items of a first page, and then all that follow. The first is a small lookup. Only when it
   * has been used up is the rest read.
   */
  static <T> Stream<T> stream(Reader reader, IntFunction<Listing<T>> first) {
    Supplier<Spliterator<List<T>>> pages =
        () -> {
          Listing<T> page = first.apply(FIRST_PAGE);
          return Stream.concat(Stream.of(page.items()), page.following(reader)).spliterator();
        };
    return StreamSupport.stream(pages, Spliterator.ORDERED, false).flatMap(List::stream);
  }

  /** A stream that is made only once it is read. */
  static <T> Stream<T> lazy(Supplier<Stream<T>> items) {
    return StreamSupport.stream(() -> items.get().spliterator(), Spliterator.ORDERED, false);
  }

  private Stream<List<T>> following(Reader reader) {
    if (position == null) {
      return Stream.empty();
    }
    Iterator<List<TableRow>> rows = onward.apply(position);
    Supplier<List<TableRow>> next =
        () -> {
          reader.checkStillRead(layout, plan);
          return rows.next();
        };
    return Stream.generate(rows::hasNext).takeWhile(more -> more).map(more -> keep.apply(next));
  }
}
