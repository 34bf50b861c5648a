package io.triplesink.graph.internal.view;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.triplesink.graph.internal.claim.Patterns;
import io.triplesink.graph.internal.claim.SourceName;
import io.triplesink.graph.internal.claim.StoredClaim;
import io.triplesink.graph.internal.engine.SourcedLayout;
import io.triplesink.graph.internal.toolkit.rows.InTurn;
import io.triplesink.graph.internal.toolkit.rows.Plan;
import io.triplesink.graph.internal.toolkit.rows.Position;
import io.triplesink.graph.internal.toolkit.rows.RowReader;
import io.triplesink.graph.internal.toolkit.rows.Rows;
import io.triplesink.graph.model.Room;
import io.triplesink.graph.model.TriplePattern;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads what a scope's sources list, in turns with a reader that may finish first. It spends no
 * more than that one has wasted, so the two cost at most twice the better way. A listing can be
 * stale. Costs are in the rows that a scan reads in the same time.
 */
public final class ScopeListing {
  /** What one request costs. */
  public static final int REQUEST_ROWS = 40;

  private static final int REQUESTS_FOR_A_PREFIX = 16;
  private static final int REQUESTS_AFTERWARDS = 4;
  private static final int PAGE_ROWS = 1000;
  private static final long PAGE_BYTES = 256 << 10;

  private final OpenView view;
  private final Supplier<RowReader> opening;
  private final SourcedLayout layout;
  private @Nullable RowReader rows;
  private long nextTry;
  private long read;

  /** The listing has at least the claims that match the pattern. */
  public ScopeListing(
      OpenView view,
      SourcedLayout layout,
      String collection,
      TriplePattern pattern,
      BiFunction<Plan, Position, Rows> open) {
    this.view = view;
    this.layout = layout;
    this.opening = () -> new InTurn(plans(collection, pattern), open, Position.START);
    long requests =
        view.view().sources().size()
            + (long) REQUESTS_FOR_A_PREFIX * view.view().sourcePrefixes().size();
    this.nextTry =
        view.view().hasScope() ? REQUEST_ROWS * (requests + REQUESTS_AFTERWARDS) : Long.MAX_VALUE;
  }

  public boolean isWorthATry(long credit) {
    return credit >= nextTry;
  }

  /** Passes on claims until it has read so many in all, and tells whether there are no more. */
  public CompletableFuture<Boolean> readFor(long credit, Consumer<StoredClaim> out) {
    view.checkOpen();
    nextTry = 2 * credit;
    RowReader rest = rows == null ? opening.get() : rows;
    rows = rest;
    if (rest.isDone() || read >= credit) {
      return completedFuture(rest.isDone());
    }
    return rest.take((int) Math.min(PAGE_ROWS, credit - read), new Room(PAGE_BYTES))
        .thenCompose(
            page -> {
              read += page.size();
              page.forEach(row -> out.accept(layout.decode(row)));
              return readFor(credit, out);
            });
  }

  private List<Plan> plans(String collection, TriplePattern pattern) {
    return view.onlySource()
        .filter(
            source -> layout.holds(new StoredClaim(collection, Patterns.shortest(pattern), source)))
        .map(source -> List.of(layout.bySource(new SourceName(collection, source), pattern)))
        .orElseGet(() -> view.within(layout, layout.listings(collection)));
  }
}
