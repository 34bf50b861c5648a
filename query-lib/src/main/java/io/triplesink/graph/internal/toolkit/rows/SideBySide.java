package io.triplesink.graph.internal.toolkit.rows;

import io.triplesink.graph.model.Room;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Reads several plans at the same time, and gives the pages of each in turn. Nothing is merged, so
 * no row is read only to be put in order. A page may be empty.
 */
public final class SideBySide implements Iterator<List<TableRow>> {
  private static final int FIRST_PAGE_ROWS = 200;
  private static final int MIXED_PAGE_ROWS = 5000;
  private static final long MIXED_PAGE_BYTES = 8 << 20;

  /** A reader, and the rows of its last page that the next may have more of a kind with. */
  private record Open(Rows rows, List<TableRow> held) {}

  private final Iterator<Rows> unopened;
  private final int most;
  private final BiPredicate<TableRow, TableRow> together;
  private final Deque<Open> open = new ArrayDeque<>();

  /**
   * Opens up to {@code most} readers at a time.
   *
   * @param together tells of two neighbours in a plan whether no other plan's rows may come between
   */
  public SideBySide(Stream<Rows> readers, int most, BiPredicate<TableRow, TableRow> together) {
    this.unopened = readers.iterator();
    this.most = most;
    this.together = together;
  }

  @Override
  public boolean hasNext() {
    return !open.isEmpty() || unopened.hasNext();
  }

  @Override
  public List<TableRow> next() {
    while (open.size() < most && unopened.hasNext()) {
      Rows rows = unopened.next();
      rows.readAhead(FIRST_PAGE_ROWS);
      open.add(new Open(rows, List.of()));
    }
    Open first = open.remove();
    List<TableRow> page = new ArrayList<>(first.held());
    page.addAll(first.rows().nextPage(Pages.MOST_ROWS));
    if (first.rows().isDone()) {
      return page;
    }
    int last = Math.max(0, page.size() - 1);
    int end = last;
    while (end > 0 && together.test(page.get(end - 1), page.get(end))) {
      end--;
    }
    // With no place to stop at, this plan keeps its turn.
    boolean stops = end > 0;
    end = stops ? end : last;
    Open rest = new Open(first.rows(), List.copyOf(page.subList(end, page.size())));
    if (stops) {
      open.addLast(rest);
    } else {
      open.addFirst(rest);
    }
    return page.subList(0, end);
  }

  /** Passes on all the rows, in large pages that mix the plans. */
  public void forEachPage(Consumer<List<TableRow>> action) {
    while (hasNext()) {
      List<TableRow> page = new ArrayList<>();
      Room room = new Room(MIXED_PAGE_BYTES);
      while (hasNext() && page.size() < MIXED_PAGE_ROWS && !room.isSpent()) {
        List<TableRow> some = next();
        page.addAll(some);
        room.spend(Rows.bytesOf(some));
      }
      if (!page.isEmpty()) {
        action.accept(page);
      }
    }
  }
}
