package io.triplesink.graph.internal.view;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.CompletableFuture.completedFuture;

import io.triplesink.graph.internal.toolkit.rows.Filter;
import io.triplesink.graph.internal.toolkit.rows.Position;
import io.triplesink.graph.internal.toolkit.rows.RowReader;
import io.triplesink.graph.internal.toolkit.rows.Rows;
import io.triplesink.graph.internal.toolkit.rows.TableRow;
import io.triplesink.graph.model.Room;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a lookup that a view shows. Nothing about it depends on the hidden ones, but time: a
 * position is at a row that was given, there is one only if another follows, and hidden rows take
 * none of the caller's room.
 */
final class ViewedRows implements RowReader {
  private static final int FIRST_READ = 32;
  private static final int LARGEST_READ = 1000;
  private static final long READ_BYTES = 256 << 10;

  private final ViewedLookup lookup;
  private final Predicate<TableRow> matching;
  private final boolean looksAhead;
  private final Rows claims;
  private final Shortcut shortcut;
  private final Deque<TableRow> waiting = new ArrayDeque<>();
  private List<String> lastGiven;
  private List<String> lastFound;
  private int size;

  /**
   * What reading every claim has cost beyond what looking up the shown ones would have, in rows.
   */
  private long waste;

  ViewedRows(ViewedLookup lookup, @Nullable Position from) {
    Position start = requireNonNullElse(from, Position.START);
    this.lookup = lookup;
    this.matching = lookup.layout().matching(lookup.plan(), lookup.pattern());
    this.looksAhead = from != null;
    this.claims = lookup.open().apply(lookup.plan(), start);
    this.shortcut = new Shortcut(lookup);
    this.lastGiven = start.order();
    this.lastFound = lastGiven;
  }

  @Override
  public CompletableFuture<List<TableRow>> take(int count, Room room, Predicate<TableRow> filter) {
    return completedFuture(new ArrayList<TableRow>())
        .thenCompose(rows -> fill(rows, count, room, filter));
  }

  @Override
  public boolean isDone() {
    return waiting.isEmpty() && (shortcut.isTaken() ? shortcut.isDone() : claims.isDone());
  }

  @Override
  public @Nullable Position position() {
    return isDone() ? null : Position.at(lastGiven);
  }

  private CompletableFuture<List<TableRow>> fill(
      List<TableRow> rows, int count, Room room, Predicate<TableRow> filter) {
    while (true) {
      while (!waiting.isEmpty() && rows.size() < count && !room.isSpent()) {
        TableRow row = waiting.remove();
        lastGiven = lookup.placeOf(row);
        if (filter.test(row)) {
          rows.add(row);
          room.spend(row.size());
        }
      }
      boolean enough = rows.size() == count || room.isSpent();
      if (isDone() || !waiting.isEmpty() || (enough && (!looksAhead || rows.isEmpty()))) {
        return completedFuture(rows);
      }
      CompletableFuture<?> read =
          read(Math.max(1, count - rows.size()), enough ? Room.endless() : room);
      if (!read.isDone() || read.isCompletedExceptionally()) {
        return read.thenCompose(done -> fill(rows, count, room, filter));
      }
    }
  }

  private CompletableFuture<?> read(int wanted, Room room) {
    lookup.view().checkOpen();
    if (shortcut.isTaken()) {
      return shortcut.next(wanted).thenAccept(this::keep);
    }
    if (shortcut.isWorthATry(waste)) {
      return shortcut.tryFor(waste, lastFound);
    }
    size = (int) Math.min(LARGEST_READ, Math.max(FIRST_READ, 4L * Math.max(size, wanted)));
    return claims.take(size, room.beside(READ_BYTES)).thenAccept(this::keep);
  }

  private void keep(List<TableRow> rows) {
    waste += rows.size();
    for (TableRow row : rows) {
      if (lookup.view().shows(lookup.layout(), row) && matching.test(row)) {
        List<String> place = lookup.placeOf(row);
        if (Filter.compareAll(place, lastFound) > 0) {
          lastFound = place;
          waiting.add(row);
          waste -= ScopeListing.REQUEST_ROWS;
        }
      }
    }
  }
}
