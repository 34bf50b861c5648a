package io.triplesink.graph.internal.toolkit.rows;

import io.triplesink.graph.failure.Futures;
import io.triplesink.graph.model.Room;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Rows that are taken a few at a time. Make one call at a time. */
public interface RowReader {
  /** The next {@code count} rows that pass a filter. There are fewer at the end, or for no room. */
  CompletableFuture<List<TableRow>> take(int count, Room room, Predicate<TableRow> filter);

  default CompletableFuture<List<TableRow>> take(int count, Room room) {
    return take(count, room, row -> true);
  }

  boolean isDone();

  /** Where to go on after the rows that have been given, or null at the end. */
  @Nullable Position position();

  /** All that is left, in pages, each of which is read when it is asked for. */
  default Iterator<List<TableRow>> remaining() {
    return new Iterator<>() {
      @Override
      public boolean hasNext() {
        return !isDone();
      }

      @Override
      public List<TableRow> next() {
        return Futures.await(take(Pages.MOST_ROWS, new Room(Rows.PAGE_BYTES)));
      }
    };
  }
}
