package io.triplesink.graph.internal.read;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.triplesink.graph.internal.table.LongCells;
import io.triplesink.graph.internal.table.Select;
import io.triplesink.graph.internal.table.TableRow;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Learns which collections have no long rows, and so can be read without care. Finding that out
 * takes a look at every shard. So it is done only for a collection that is read often, and no read
 * waits for it.
 */
public final class LongRows {
  private static final int READS_BEFORE_A_LOOK = 32;

  /** Another program can store only so many long rows in this time. */
  private static final Duration TRUSTED_FOR = Duration.ofSeconds(4);

  /** One collection of a layout's, or with null all of them. */
  private record Scope(LongCells cells, @Nullable String collection) {}

  private final Function<Plan, CompletableFuture<List<TableRow>>> firstRow;
  private final Cache<Scope, Finding> findings =
      Caffeine.newBuilder().maximumSize(10_000).executor(Runnable::run).build();

  public LongRows(Function<Plan, CompletableFuture<List<TableRow>>> firstRow) {
    this.firstRow = firstRow;
  }

  /** Takes note of any row that is being written or read. */
  public void notice(TableRow row) {
    LongCells cells = row.table().longCells();
    if (cells != null && cells.isLong(row)) {
      findings.invalidateAll(List.of(new Scope(cells, row.text(0)), new Scope(cells, null)));
    }
  }

  boolean mayBeIn(Select select) {
    LongCells cells = select.table().longCells();
    if (cells == null || !cells.mayBeIn(select)) {
      return false;
    }
    String collection = (String) select.fixed().get(select.table().columns().get(0).name());
    Finding finding = findings.get(new Scope(cells, collection), scope -> new Finding());
    if (finding.isDue()) {
      var unused =
          firstRow
              .apply(Plan.of(cells.index(collection).toArray(Select[]::new)))
              .whenComplete((rows, failure) -> finding.set(failure == null && rows.isEmpty()));
    }
    return !finding.hasNone();
  }

  private static final class Finding {
    private int reads;
    private boolean none;
    private long until = System.nanoTime();

    /** Counts a read, and says whether it is the one to start a look. */
    synchronized boolean isDue() {
      return !isRecent() && ++reads == READS_BEFORE_A_LOOK;
    }

    synchronized boolean hasNone() {
      return none && isRecent();
    }

    synchronized void set(boolean foundNone) {
      none = foundNone;
      reads = 0;
      until = System.nanoTime() + TRUSTED_FOR.toNanos();
    }

    private boolean isRecent() {
      return System.nanoTime() - until < 0;
    }
  }
}
