package io.triplesink.graph.internal.cql;

import io.triplesink.graph.internal.api.failure.Futures;
import io.triplesink.graph.internal.table.TableRow;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads a result of any size a page at a time, fetching the next page while the caller works on
 * this one. Pages are sized by the bytes of the last, so long cells do not fill the heap.
 */
public final class Scan {
  private static final int FIRST_ROWS = 200;

  private static final long PAGE_BYTES = 2 << 20;

  private final Rows pager;
  private final int mostRows;
  private @Nullable CompletableFuture<List<TableRow>> coming;
  private @Nullable Position position;

  public Scan(Rows rows, int mostRows) {
    this.pager = rows;
    this.mostRows = Math.min(Rows.MOST_ROWS, mostRows);
    this.coming = pager.position() == null ? null : pager.next(Math.min(FIRST_ROWS, mostRows));
  }

  public void forEachPage(Consumer<List<TableRow>> action) {
    while (coming != null) {
      action.accept(nextPage());
    }
  }

  public boolean isDone() {
    return coming == null;
  }

  /** Waits for a page, which may be empty, and asks for the one after it. */
  public List<TableRow> nextPage() {
    if (coming == null) {
      return List.of();
    }
    List<TableRow> rows = Futures.await(coming);
    position = pager.position();
    long fitting =
        rows.isEmpty() ? FIRST_ROWS : PAGE_BYTES * rows.size() / Math.max(1, pager.bytes());
    coming = position == null ? null : pager.next((int) Math.max(1, Math.min(mostRows, fitting)));
    return rows;
  }

  public void forEach(Consumer<TableRow> action) {
    forEachPage(rows -> rows.forEach(action));
  }

  /** Where the page after the last one passed on starts, or null at the end. */
  public @Nullable Position position() {
    return position;
  }
}
