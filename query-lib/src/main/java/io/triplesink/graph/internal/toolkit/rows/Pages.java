package io.triplesink.graph.internal.toolkit.rows;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import com.datastax.oss.driver.api.core.cql.AsyncResultSet;
import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.metadata.TokenMap;
import io.triplesink.graph.failure.Failures;
import io.triplesink.graph.internal.toolkit.cql.Cql;
import io.triplesink.graph.model.Room;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads one page of a range. Cassandra limits a page only by rows, so this asks for no more than a
 * node can bear if each is as large as its table allows, and tells the throttle of those bytes.
 *
 * @param retries whether to try again after a failure, which a lookup's caller does not wait for
 */
public record Pages(
    Cql cql, String keyspace, LongRows longRows, SeenMarkers seenMarkers, boolean retries) {
  /** A key takes up to 64 KiB, and a long row 4 MiB, so a page of either may take about 64 MiB. */
  static final int MOST_ROWS = 1000;

  private static final int MOST_LONG_ROWS = 16;
  private static final long KEY_BYTES = 64 << 10;
  private static final long LONG_ROW_BYTES = 4 << 20;

  /** A long cell that is selected is also sent, buffered and decoded. */
  private static final long SELECTED_CELL_BYTES = 4 * LONG_ROW_BYTES;

  /**
   * Some rows in order.
   *
   * @param more whether others may follow them in their range
   * @param state Cassandra's paging state, if it gave one
   * @param token that of the last row, in a range of the ring
   */
  record Page(List<TableRow> rows, boolean more, @Nullable ByteBuffer state, @Nullable Long token) {
    /** For a read whose room was spent by the time that its turn came. */
    static final Page UNREAD = new Page(List.of(), true, null, null);

    boolean isUnread() {
      return more && rows.isEmpty() && state == null;
    }

    TableRow last() {
      return rows.get(rows.size() - 1);
    }
  }

  /** Up to {@code size} rows after a paging state, of the {@code limit} that are wanted in all. */
  CompletableFuture<Page> paged(Range range, ByteBuffer state, int size, int limit, Room room) {
    boolean selects = range.select().extent().isOfRows();
    return (selects
            ? longRows.areIn(range.select(), this)
            : completedFuture(longRows.mayBeIn(range.select(), this)))
        .thenCompose(
            mayBeLong -> {
              long each = mayBeLong ? (selects ? SELECTED_CELL_BYTES : LONG_ROW_BYTES) : KEY_BYTES;
              int rows =
                  mayBeLong ? (int) Math.min(size, MOST_LONG_ROWS * LONG_ROW_BYTES / each) : size;
              return tried(range, () -> send(range, state, rows, limit, each, room));
            });
  }

  /** Up to {@code size} rows, for a reader that asks for the rest by key. */
  CompletableFuture<Page> keyed(Range range, ByteBuffer state, int size, Room room) {
    // Care doubles the reads of whole rows, so one who reads very many first learns if it is
    // needed.
    boolean waits = retries && size > MOST_ROWS / 2 && range.select().extent().isOfRows();
    return waits
        ? longRows
            .areIn(range.select(), this)
            .thenCompose(mayBeLong -> keyed(range, state, size, room, mayBeLong))
        : keyed(range, state, size, room, longRows.mayBeIn(range.select(), this));
  }

  private CompletableFuture<Page> keyed(
      Range range, ByteBuffer state, int size, Room room, boolean mayBeLong) {
    if (!mayBeLong) {
      return tried(range, () -> send(range, state, size, size, KEY_BYTES, room));
    }
    int rows = Math.min(size, MOST_LONG_ROWS);
    boolean wantsMany = size > 2 * rows && range.select().isOnePartition();
    Function<Page, CompletableFuture<Page>> more =
        few ->
            wantsMany && isMostlyShort(few)
                ? byKind(range.select(), size, room)
                    .thenCompose(
                        many ->
                            many.map(CompletableFuture::completedFuture)
                                .orElseGet(() -> withShortCells(range, few, room)))
                : withShortCells(range, few, room);
    Range keys = range.with(keysOf(range.select()));
    return tried(
        range, () -> send(keys, state, rows, rows, LONG_ROW_BYTES, room).thenCompose(more));
  }

  /** A long cell is read only when its row's turn has come, so that few are held at a time. */
  private static Select keysOf(Select select) {
    return select.extent() == Select.Extent.STAMPED_ROWS
        ? select.reading(Select.Extent.STAMPED_KEYS)
        : select;
  }

  /**
   * Reads the short rows of a page of keys again, whole. The page ends before any that has gone.
   */
  private CompletableFuture<Page> withShortCells(Range range, Page keys, Room room) {
    LongCells cells = longCells(range.select().table());
    int count = (int) keys.rows().stream().filter(row -> !cells.isLong(row)).count();
    if (count == 0 || range.select().extent() != Select.Extent.STAMPED_ROWS) {
      return completedFuture(keys);
    }
    Range shorts =
        range.with(range.select().narrowed(cells.column(), LongCells.SHORT).orElseThrow());
    List<Column> key = range.select().table().key().columns();
    return send(shorts, Position.START.state(), count, count, KEY_BYTES, room)
        .thenApply(
            page -> {
              Map<List<Object>, TableRow> whole = new HashMap<>();
              page.rows().forEach(row -> whole.put(row.valuesOf(key), row));
              List<TableRow> rows =
                  keys.rows().stream()
                      .takeWhile(row -> cells.isLong(row) || whole.containsKey(row.valuesOf(key)))
                      .map(
                          row ->
                              cells.isLong(row)
                                  ? row
                                  : requireNonNull(whole.get(row.valuesOf(key))))
                      .toList();
              return new Page(rows, keys.more() || rows.size() < keys.rows().size(), null, null);
            });
  }

  /** A select's first row, with its long cells. */
  CompletableFuture<Page> whole(Select select, Room room) {
    Range range = Range.of(select, false);
    return tried(range, () -> send(range, Position.START.state(), 1, 1, SELECTED_CELL_BYTES, room));
  }

  /** Whether a range failed for its size, and should be read in pieces. */
  boolean isTooMuch(Range range, RuntimeException failure) {
    return Failures.isTooManyTombstones(failure)
        || (retries && range.isWide() && Failures.isTimeout(failure));
  }

  /** The ring, if it is the default partitioner's, since only that can be split by token. */
  Optional<TokenMap> ring() {
    return cql.session()
        .getMetadata()
        .getTokenMap()
        .filter(ring -> ring.getPartitionerName().endsWith("Murmur3Partitioner"));
  }

  private static boolean isMostlyShort(Page page) {
    return page.rows().size() == MOST_LONG_ROWS
        && page.rows().stream().filter(longCells(page.last().table())::isLong).count() <= 2;
  }

  /**
   * Reads many short rows, and then the few long ones among them. A node drops each row that fails
   * a filter as it comes, so neither read holds more than it can bear. If it has too much to pass,
   * this gives no page.
   */
  private CompletableFuture<Optional<Page>> byKind(Select select, int size, Room room) {
    String column = longCells(select.table()).column();
    return send(select.narrowed(column, LongCells.SHORT), size, KEY_BYTES, room)
        .thenCompose(
            shorts -> {
              Optional<Select> longs =
                  upToTheEndOf(shorts, keysOf(select))
                      .flatMap(s -> s.narrowed(column, LongCells.LONG));
              return shorts.more() && shorts.rows().isEmpty()
                  ? completedFuture(Optional.<Page>empty())
                  : send(longs, MOST_LONG_ROWS, LONG_ROW_BYTES, room)
                      .thenApply(page -> merged(shorts, page));
            })
        .exceptionally(
            thrown -> {
              RuntimeException failure = Failures.explain(thrown);
              if (Failures.isTimeout(failure) || Failures.isTooManyTombstones(failure)) {
                return Optional.empty();
              }
              throw failure;
            });
  }

  /** Ends a select with a page of it, as nearly as its first open column can. */
  private static Optional<Select> upToTheEndOf(Page page, Select select) {
    List<Column> open =
        select.table().key().clustering().stream().filter(each -> !select.fixes(each)).toList();
    if (!page.more() || page.rows().isEmpty()) {
      return Optional.of(select);
    }
    String end = (String) page.last().valuesOf(open).get(0);
    return select.narrowed(open.get(0).name(), new Filter.Between("", end + '\0'));
  }

  /** The rows of two pages in order, as far as both are known to reach. */
  private static Optional<Page> merged(Page a, Page b) {
    Comparator<TableRow> order =
        Comparator.comparing(
            row -> row.valuesOf(row.table().key().clustering()), Filter::compareAll);
    List<TableRow> rows = new ArrayList<>(a.rows());
    rows.addAll(b.rows());
    for (Page page : List.of(a, b)) {
      if (page.more() && page.rows().isEmpty()) {
        return Optional.empty();
      }
      if (page.more() && !b.rows().isEmpty()) {
        rows.removeIf(row -> order.compare(row, page.last()) > 0);
      }
    }
    if (!b.rows().isEmpty()) {
      rows.sort(order);
    }
    return Optional.of(new Page(rows, a.more() || b.more(), null, null));
  }

  private static LongCells longCells(Table table) {
    return requireNonNull(table.longCells());
  }

  private CompletableFuture<Page> tried(Range range, Supplier<CompletableFuture<Page>> request) {
    return retries ? cql.retries(e -> isTooMuch(range, e)).callAsync(request) : request.get();
  }

  private CompletableFuture<Page> send(Optional<Select> select, int size, long each, Room room) {
    Range range = Range.of(select.orElseThrow(), false);
    return send(range, Position.START.state(), size, size, each, room);
  }

  private CompletableFuture<Page> send(
      Range range, ByteBuffer state, int size, int limit, long rowBytes, Room room) {
    // Unless a node has to page, it reads up to the limit in every partition that is listed.
    Select select = range.select();
    boolean listsSeveral =
        !select.filters().isEmpty() && !select.isOnePartition() && !select.spansRing();
    boolean pages = listsSeveral && select.extent() != Select.Extent.SOME_ROWS;
    Query query = new Query(keyspace, range, pages ? Integer.MAX_VALUE : limit);
    return query
        .bind(cql)
        .thenApply(bound -> bound.setPageSize(size))
        .thenApply(bound -> state.hasRemaining() ? bound.setPagingState(state) : bound)
        .thenCompose(bound -> cql.sendIfRoom(bound, size * rowBytes, room::isSpent))
        .thenApply(reply -> reply.map(rows -> page(query, range, rows, limit)).orElse(Page.UNREAD));
  }

  private Page page(Query query, Range range, AsyncResultSet reply, int limit) {
    List<TableRow> rows = new ArrayList<>(reply.remaining());
    Row last = null;
    for (Row row : reply.currentPage()) {
      rows.add(query.row(row));
      last = row;
    }
    TokenMap ring = range.isByToken() ? ring().orElse(null) : null;
    ByteBuffer state = reply.getExecutionInfo().getPagingState();
    Long token = last == null || ring == null ? null : query.token(last, ring);
    return new Page(rows, state != null || rows.size() == limit, state, token);
  }
}
