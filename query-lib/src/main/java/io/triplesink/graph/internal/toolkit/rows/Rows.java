package io.triplesink.graph.internal.toolkit.rows;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.Objects.requireNonNullElseGet;
import static java.util.concurrent.CompletableFuture.completedFuture;

import io.triplesink.graph.failure.Futures;
import io.triplesink.graph.model.Room;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The one reader: a plan's rows, past any number of tombstones, in bounded memory. It holds its
 * place from one call to the next. Make one call at a time.
 *
 * <p>Where rows have overflowed, it merges the home partitions with all that lies behind their
 * markers, and gives each place in their order once. Its position is then the last row given.
 */
public final class Rows implements RowReader {
  private static final int FIRST_PAGE_ROWS = 200;
  private static final int PAGE_ROWS = 5000;
  static final long PAGE_BYTES = 2 << 20;

  private final Pages pages;
  private final @Nullable Markers markers;
  private final @Nullable RowFilter filter;
  private final List<Run> runs = new ArrayList<>();
  private final List<String> from;
  private final @Nullable Set<List<String>> given;
  private List<String> last = List.of();

  /** A run that has been started before its marker was met, by that marker's place. */
  private Map<List<String>, Run> expected = Map.of();

  /** The page that is being read while the caller works on the one before, and where it starts. */
  private @Nullable CompletableFuture<List<TableRow>> coming;

  private @Nullable Position beforeComing;

  /**
   * A reader from a position, or with null one that needs none. That gives what is at home first,
   * which is mostly enough for a small limit.
   *
   * @param limit the most rows that will be wanted
   */
  public Rows(Pages pages, Plan plan, int limit, @Nullable Position start) {
    Position position = requireNonNullElse(start, Position.START);
    RowFilter.Factory filters = plan.filter();
    this.pages = pages;
    this.markers = plan.markers();
    this.filter =
        filters == null
            ? null
            : filters.open(
                other -> new Rows(pages, other, Integer.MAX_VALUE, null), position.isStart());
    this.from = markers == null ? List.of() : position.order();
    this.given = start == null && markers != null ? new HashSet<>() : null;
    if (markers == null) {
      runs.add(new Run(pages, plan.parts(), filters == null ? limit : Integer.MAX_VALUE, position));
    } else {
      runs.add(open(markers, plan.parts().stream(), true));
    }
    if (given != null && plan.parts().size() == 1 && limit <= Run.FEW_ROWS) {
      expect(requireNonNull(markers), plan.parts().get(0), limit);
    }
  }

  /**
   * A small lookup that is known to meet a marker reads behind it at the same time, which saves a
   * round trip.
   */
  private void expect(Markers markers, Select home, int limit) {
    markers
        .onlyMarker(home)
        .filter(pages.seenMarkers()::has)
        .ifPresent(
            marker -> {
              Run behind = open(markers, markers.behind(marker).orElseThrow(), false);
              behind.ask(limit, Room.endless());
              expected = Map.of(markers.order(marker), behind);
            });
  }

  @Override
  public boolean isDone() {
    return coming == null && runs.isEmpty();
  }

  @Override
  public @Nullable Position position() {
    if (coming != null) {
      return beforeComing;
    }
    if (runs.isEmpty()) {
      return null;
    }
    return markers == null
        ? runs.get(0).position()
        : Position.at(Filter.compareAll(last, from) > 0 ? last : from);
  }

  public void forEach(Consumer<TableRow> action) {
    pages(PAGE_ROWS).forEach(rows -> rows.forEach(action));
  }

  /**
   * At least one page, which may be empty. Each is read while the caller works on the one before.
   */
  public Iterable<List<TableRow>> pages(int mostRows) {
    readAhead(Math.min(mostRows, FIRST_PAGE_ROWS));
    Function<Boolean, List<TableRow>> next = done -> nextPage(Math.min(mostRows, PAGE_ROWS));
    return () -> Stream.generate(this::isDone).takeWhile(done -> !done).map(next).iterator();
  }

  List<TableRow> nextPage(int size) {
    List<TableRow> page = Futures.await(requireNonNull(coming));
    coming = null;
    if (!isDone()) {
      readAhead(size);
    }
    return page;
  }

  void readAhead(int size) {
    beforeComing = position();
    coming = take(size, new Room(PAGE_BYTES));
  }

  @Override
  public CompletableFuture<List<TableRow>> take(int count, Room room, Predicate<TableRow> filter) {
    return completedFuture(new ArrayList<TableRow>())
        .thenCompose(rows -> fill(new Taking(rows, count, room, filter)));
  }

  /** One call's rows so far, and what it asks for. */
  private record Taking(List<TableRow> rows, int count, Room room, Predicate<TableRow> filter) {
    int wanted() {
      return count - rows.size();
    }

    void offer(TableRow row) {
      if (filter.test(row)) {
        rows.add(row);
        room.spend(row.size());
      }
    }
  }

  private CompletableFuture<List<TableRow>> fill(Taking taking) {
    if (filter == null || isOver(taking)) {
      return gather(taking);
    }
    Taking claims = new Taking(new ArrayList<>(), taking.wanted(), taking.room(), taking.filter());
    return gather(claims)
        .thenCompose(filter::keep)
        .thenCompose(
            kept -> {
              taking.rows().addAll(kept);
              taking.room().spend(bytesOf(kept) - bytesOf(claims.rows()));
              return fill(taking);
            });
  }

  private CompletableFuture<List<TableRow>> gather(Taking taking) {
    while (!isOver(taking)) {
      CompletableFuture<?> step = step(taking);
      if (step != null && (!step.isDone() || step.isCompletedExceptionally())) {
        return step.thenCompose(done -> gather(taking));
      }
    }
    runs.removeIf(Run::isDone);
    return completedFuture(taking.rows());
  }

  private boolean isOver(Taking taking) {
    return taking.wanted() == 0 || runs.isEmpty() || (taking.room().isSpent() && canPause());
  }

  private boolean canPause() {
    return markers != null || runs.get(0).isAtPosition();
  }

  /** Gives the least row of all the runs, or returns what has to come first. */
  private @Nullable CompletableFuture<?> step(Taking taking) {
    Run least = null;
    for (Iterator<Run> open = runs.iterator();
        open.hasNext() && (least == null || given == null); ) {
      Run run = open.next();
      Run.Placed head = run.peek();
      if (run.isDone()) {
        open.remove();
      } else if (head == null) {
        // Each run of a merge is likely to give only its share of what is wanted.
        int share = given != null ? taking.wanted() : taking.wanted() / runs.size();
        int wanted = Math.max(share, Math.min(taking.wanted(), Run.FEW_ROWS));
        return run.load(wanted, canPause() ? taking.room() : Room.endless());
      } else if (least == null || precedes(head, requireNonNull(least.peek()))) {
        least = run;
      }
    }
    return least == null ? null : give(least, taking);
  }

  /** Of a row that lies in several places, the copy that was written last is the one to give. */
  private static boolean precedes(Run.Placed a, Run.Placed b) {
    int order = Filter.compareAll(a.order(), b.order());
    return order < 0 || (order == 0 && a.row().supersedes(b.row()));
  }

  /** Gives a run's next row or opens its marker, unless the row's long cells must be read first. */
  private @Nullable CompletableFuture<?> give(Run run, Taking taking) {
    if (markers == null) {
      // A run with no markers has read no more than was wanted.
      run.removeAll(taking::offer);
      return null;
    }
    Run.Placed next = requireNonNull(run.peek());
    if (given == null ? !last.equals(next.order()) : !given.contains(next.order())) {
      Optional<Stream<Select>> behind = markers.behind(next.row());
      Optional<Select> rest = behind.isPresent() ? Optional.empty() : markers.rest(next.row());
      if (rest.isPresent()) {
        pages.longRows().notice(next.row());
        return pages.whole(rest.get(), taking.room()).thenAccept(row -> give(run, row, taking));
      }
      pass(next);
      if (behind.isPresent()) {
        pages.seenMarkers().add(next.row());
        runs.add(
            requireNonNullElseGet(
                expected.get(next.order()), () -> open(markers, behind.get(), false)));
      }
      if (behind.isEmpty() || markers.areGiven()) {
        taking.offer(next.row());
      }
    }
    run.remove();
    return null;
  }

  /** If the row has gone since its key was read, another shard may yet hold one in its place. */
  private void give(Run run, Pages.Page whole, Taking taking) {
    Run.Placed next = requireNonNull(run.peek());
    for (TableRow row : whole.rows()) {
      pass(next);
      taking.offer(new TableRow(row.table(), row.values(), next.row().stamp()));
    }
    if (!whole.isUnread()) {
      run.remove();
    }
  }

  private void pass(Run.Placed place) {
    last = place.order();
    if (given != null) {
      given.add(last);
    }
  }

  private Run open(Markers markers, Stream<Select> selects, boolean home) {
    boolean resumed = !from.isEmpty() && Filter.compareAll(last, from) <= 0;
    Function<Select, Stream<Select>> left =
        resumed ? select -> markers.resume(select, from, home) : Stream::of;
    Stream<List<Select>> pieces =
        selects.map(select -> left.apply(select).toList()).filter(some -> !some.isEmpty());
    return new Run(pages, pieces, markers, home);
  }

  static long bytesOf(List<TableRow> rows) {
    return rows.stream().mapToLong(TableRow::size).sum();
  }
}
