package io.triplesink.graph.internal.toolkit.rows;

import static java.util.Objects.requireNonNull;

import io.triplesink.graph.failure.Failures;
import io.triplesink.graph.model.Room;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The rows of some selects, one select after another. A range that passes too many tombstones is
 * read in pieces.
 *
 * <p>What is left of a range is asked for by Cassandra's paging state. Where there are markers it
 * is asked for by key, since a merge has many runs and one position, and the next few ranges are
 * read at the same time, as far as their rows are likely to be wanted. A page that ends then leaves
 * few rows unused.
 */
final class Run {
  /** A read of fewer rows than this costs a node hardly less. */
  static final int FEW_ROWS = 16;

  private static final int MOST_AHEAD = 32;
  private static final int MANY = Integer.MAX_VALUE;
  private static final long READ_BYTES = 4 << 20;

  /** Room for the markers over a lookup's rows, so that they do not cost it a second read. */
  private static final int MARKERS = 2;

  /** What is asked of the first shards behind a marker, which mostly hold few of its rows. */
  private static final int FIRST_ROWS_BEHIND = 128;

  /** A row, and where it stands among all. */
  record Placed(List<String> order, TableRow row) {}

  /** What is left of a range: all of it past a position, which may lie before it. */
  private static final class Read {
    final Range range;
    final Position from;

    /** Whether it is all of a select, and so a guide to how many rows the next ones have. */
    boolean whole;

    int size;
    @Nullable CompletableFuture<Pages.Page> reply;

    Read(Range range, Position from) {
      this.range = range;
      this.from = from;
    }
  }

  private final Pages pages;
  private final Iterator<List<Select>> selects;
  private final @Nullable Markers markers;
  private final boolean home;
  private final int limit;
  private final Deque<Read> reads = new ArrayDeque<>();
  private final Deque<Placed> rows = new ArrayDeque<>();
  private Position position = Position.START;
  private boolean atPosition = true;
  private int ahead = 1;
  private int fitting = Pages.MOST_ROWS;
  private long taken;

  /** The rows of the last whole select, or {@link #MANY} if it had more than were read. */
  private int usual = MANY;

  /** A run from a position, of which at most {@code limit} rows will be wanted. */
  Run(Pages pages, List<Select> parts, int limit, Position from) {
    this.pages = pages;
    this.selects = parts.stream().skip(from.part()).map(List::of).iterator();
    this.markers = null;
    this.home = true;
    this.limit = limit;
    this.position = from;
  }

  /**
   * A run of a merge, over what is left of each select. One over home partitions leaves out the
   * rows that overflowed into them.
   */
  Run(Pages pages, Stream<List<Select>> selects, Markers markers, boolean home) {
    this.pages = pages;
    this.selects = selects.iterator();
    this.markers = markers;
    this.home = home;
    this.limit = Integer.MAX_VALUE;
    this.ahead = 2;
  }

  boolean isDone() {
    return rows.isEmpty() && reads.isEmpty() && !selects.hasNext();
  }

  /** The next row, or null until {@link #load} has brought one. */
  @Nullable Placed peek() {
    return rows.peek();
  }

  void remove() {
    rows.remove();
  }

  void removeAll(Consumer<TableRow> action) {
    rows.forEach(each -> action.accept(each.row()));
    rows.clear();
  }

  /** Where a run with no markers goes on. */
  Position position() {
    return position;
  }

  /** Whether that is right after the last row removed. A piece ends with no paging state. */
  boolean isAtPosition() {
    return atPosition && rows.isEmpty();
  }

  /** Asks for the next replies, unless they are on their way. */
  void ask(int wanted, Room room) {
    // A reader that has come far is likely to go on.
    int likely = (int) Math.min(Integer.MAX_VALUE / 2, wanted + taken / 2);
    int sent = Math.min(ahead, Math.max(2, likely / Math.max(1, usual)));
    while (reads.size() < sent && selects.hasNext()) {
      List<Select> pieces = selects.next();
      pieces.forEach(piece -> reads.addAll(open(piece, pieces.size() == 1)));
    }
    Iterator<Read> next = reads.iterator();
    for (int i = 0; i < sent && next.hasNext(); i++) {
      send(next.next(), markers == null ? wanted : i == 0 ? likely : guess(likely), room);
    }
  }

  /** Takes in one more reply, which may have no rows. */
  CompletableFuture<?> load(int wanted, Room room) {
    ask(wanted, room);
    Read first = reads.element();
    return requireNonNull(first.reply)
        .handle(
            (page, thrown) -> {
              first.reply = null;
              List<Read> rest = thrown == null ? take(first, page) : pieces(first, thrown);
              reads.remove();
              for (int i = rest.size() - 1; i >= 0; i--) {
                reads.addFirst(rest.get(i));
              }
              if (markers == null && reads.isEmpty()) {
                position = Position.startOf(position.part() + 1);
                atPosition = true;
              }
              return rest;
            });
  }

  /** The rows to ask of a range that may not be reached: all that it should have, or else a few. */
  private int guess(int likely) {
    int expected = usual == MANY ? 0 : 2 * usual;
    return Math.min(likely, Math.max(FEW_ROWS, Math.max(likely / 4, expected)));
  }

  /** A scan round the ring starts as slices of it. */
  private List<Read> open(Select select, boolean isWhole) {
    Read whole =
        new Read(Range.of(select, select.spansRing() && pages.ring().isPresent()), position);
    whole.whole = isWhole;
    boolean sliced = whole.range.isByToken() && (pages.retries() || !position.isStart());
    return sliced ? split(whole) : List.of(whole);
  }

  private void send(Read read, int wanted, Room room) {
    if (read.reply == null && markers == null) {
      read.size = Math.min(wanted, fitting);
      read.reply = pages.paged(read.range, read.from.state(), read.size, limit, room);
    } else if (read.reply == null) {
      long most = home ? fitting : Math.min(fitting, FIRST_ROWS_BEHIND + 4 * taken);
      read.size = (int) Math.min(wanted + MARKERS, most);
      read.reply = pages.keyed(read.range, read.from.state(), read.size, room);
    }
  }

  /** Keeps a page's rows, and returns what is left of its range. */
  private List<Read> take(Read read, Pages.Page page) {
    if (page.isUnread()) {
      return List.of(read);
    }
    int kept = kept(page);
    for (TableRow row : page.rows().subList(0, kept)) {
      if (markers == null || !home || markers.isHome(row)) {
        rows.add(new Placed(markers == null ? List.of() : markers.order(row), row));
      }
    }
    if (!page.rows().isEmpty()) {
      long fit = READ_BYTES / Math.max(1, page.last().size());
      fitting = (int) Math.max(1, Math.min(fit, Pages.MOST_ROWS));
    }
    if (markers != null) {
      taken += page.rows().size();
      // Nearly empty reads are best made many at a time, and full ones would be made for nothing.
      if (page.more() || read.whole) {
        usual = page.more() ? MANY : page.rows().size();
        ahead = page.more() ? 2 : Math.min(MOST_AHEAD, 4 * ahead);
      }
      if (page.more() && !page.rows().isEmpty()) {
        Select select = read.range.select();
        Stream<Select> rest =
            kept < page.rows().size()
                ? markers.pastFirstKey(select, page.rows().get(kept - 1))
                : markers.past(select, page.last());
        return rest.map(each -> new Read(Range.of(each, false), Position.START)).toList();
      }
    }
    atPosition = page.state() != null;
    if (page.state() == null) {
      return List.of();
    }
    Long token = page.rows().isEmpty() ? read.from.token() : page.token();
    Position next = new Position(position.part(), page.state(), token);
    position = markers == null ? next : position;
    return List.of(new Read(read.range, next));
  }

  /**
   * How many of a page's rows to keep. Going on within a first key takes a read for each further
   * key, so the few rows of the last one are read again instead.
   */
  private int kept(Pages.Page page) {
    int all = page.rows().size();
    int end = all;
    while (markers != null
        && page.more()
        && end > 0
        && markers.shareFirstKey(page.rows().get(end - 1), page.last())) {
      end--;
    }
    return end > all - all / 8 ? end : all;
  }

  private List<Read> pieces(Read read, Throwable thrown) {
    RuntimeException failure = Failures.explain(thrown);
    List<Read> pieces = pages.isTooMuch(read.range, failure) ? split(read) : List.of();
    if (pieces.isEmpty()) {
      throw failure;
    }
    return pieces;
  }

  /** A paging state overrides a range's first token, so it may only stay with its own partition. */
  private static List<Read> split(Read whole) {
    Range range = whole.range;
    Position start = Position.startOf(whole.from.part());
    Long token = whole.from.token();
    if (token == null || !range.spansPartitions()) {
      Position from = range.spansPartitions() ? start : whole.from;
      return range.pieces().get().stream().map(piece -> new Read(piece, from)).toList();
    }
    Read own = new Read(Range.tokens(range.select(), token, token), whole.from);
    return token >= range.lastToken()
        ? List.of(own)
        : List.of(own, new Read(Range.tokens(range.select(), token + 1, range.lastToken()), start));
  }
}
