package io.triplesink.graph.internal.toolkit.rows;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.github.benmanes.caffeine.cache.Cache;
import io.triplesink.graph.internal.claim.Caches;
import io.triplesink.graph.model.Room;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Learns which collections have no long rows, and so can be read without care. Finding that out
 * takes a look at every shard. So it is done only for a collection that is read often, and no
 * lookup waits for it.
 */
public final class LongRows {
  private static final int READS_BEFORE_A_LOOK = 32;

  /** Another program can store only so many long rows in this time. */
  private static final Duration TRUSTED_FOR = Duration.ofSeconds(4);

  /** One collection of a layout's, or with null all of them. */
  private record Scope(LongCells cells, @Nullable String collection) {}

  private final Cache<Scope, Finding> findings = Caches.ofEntries(10_000).build();

  /** Takes note of any row that is being written or read. */
  public void notice(TableRow row) {
    LongCells cells = row.table().longCells();
    if (cells != null && cells.isLong(row)) {
      findings.invalidateAll(List.of(new Scope(cells, row.text(0)), new Scope(cells, null)));
    }
  }

  boolean mayBeIn(Select select, Pages pages) {
    Optional<Scope> scope = scopeOf(select);
    if (scope.isEmpty()) {
      return false;
    }
    Finding finding = findings.get(scope.get(), first -> new Finding());
    if (finding.isDue()) {
      var unused = look(scope.get(), finding, pages);
    }
    return !finding.hasNone();
  }

  /** The same for a scan that would otherwise crawl, and so waits for the look. */
  CompletableFuture<Boolean> areIn(Select select, Pages pages) {
    Optional<Scope> scope = scopeOf(select);
    if (scope.isEmpty()) {
      return completedFuture(false);
    }
    Finding finding = findings.get(scope.get(), first -> new Finding());
    return finding
        .recent(() -> look(scope.get(), finding, pages))
        .handle((done, failure) -> !finding.hasNone());
  }

  private static Optional<Scope> scopeOf(Select select) {
    return Optional.ofNullable(select.table().longCells())
        .filter(cells -> cells.mayBeIn(select))
        .map(
            cells ->
                new Scope(
                    cells, (String) select.fixed().get(select.table().columns().get(0).name())));
  }

  private static CompletableFuture<?> look(Scope scope, Finding finding, Pages pages) {
    Plan index = Plan.of(scope.cells().index(scope.collection()).toArray(Select[]::new));
    return new Rows(pages, index, 1, null)
        .take(1, Room.endless())
        .whenComplete((rows, failure) -> finding.set(failure == null && rows.isEmpty()));
  }

  private static final class Finding {
    private int reads;
    private boolean none;
    private CompletableFuture<?> looking = completedFuture(null);
    private long until = System.nanoTime();

    /**
     * Counts a read, and says whether it is the one to start a look. A busy reader has the next
     * finding before the last runs out.
     */
    synchronized boolean isDue() {
      return isOld() && ++reads == READS_BEFORE_A_LOOK;
    }

    synchronized boolean hasNone() {
      return none && isRecent();
    }

    synchronized void set(boolean foundNone) {
      none = foundNone;
      reads = 0;
      until = System.nanoTime() + TRUSTED_FOR.toNanos();
    }

    /**
     * Completes once it is recent. Those who ask meanwhile share one look, which begins in good
     * time.
     */
    synchronized CompletableFuture<?> recent(Supplier<CompletableFuture<?>> look) {
      if (looking.isDone() && isOld()) {
        looking = look.get();
      }
      return isRecent() ? completedFuture(null) : looking;
    }

    private boolean isOld() {
      return until - System.nanoTime() < TRUSTED_FOR.toNanos() / 4;
    }

    private boolean isRecent() {
      return System.nanoTime() - until < 0;
    }
  }
}
