package io.triplesink.graph.internal.cql;

import io.triplesink.graph.internal.layout.Plan;
import io.triplesink.graph.internal.table.RepeatedTriples;
import io.triplesink.graph.internal.table.TableRow;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/**
 * Keeps the rows that are the first claim of their triple. It remembers one group of rows, and asks
 * Cassandra about what that cannot tell, so a position needs nothing more than the rows' own.
 */
final class Distinct {
  private static final int AT_A_TIME = 32;
  private static final int CLAIMS_IN_A_READ = 16;
  private static final CompletableFuture<Boolean> YES = CompletableFuture.completedFuture(true);

  private final Pages pages;
  private final RepeatedTriples repeats;

  private final Set<Object> given = new HashSet<>();
  private List<Object> group = List.of();

  /** Whether this reading has met all of the present group, as one that resumed in it has not. */
  private boolean whole;

  Distinct(Pages pages, RepeatedTriples repeats, Position from) {
    this.pages = pages;
    this.repeats = repeats;
    this.whole = from.isStart();
  }

  CompletableFuture<List<TableRow>> firstClaims(List<TableRow> page) {

    CompletableFuture<List<TableRow>> kept = CompletableFuture.completedFuture(new ArrayList<>());
    for (List<TableRow> some : Chunks.of(page, AT_A_TIME)) {
      kept = kept.thenCompose(before -> keep(some, before));
    }
    return kept;
  }

  private CompletableFuture<List<TableRow>> keep(List<TableRow> some, List<TableRow> kept) {
    List<CompletableFuture<Boolean>> verdicts = some.stream().map(this::isFirst).toList();
    return CompletableFuture.allOf(verdicts.toArray(CompletableFuture<?>[]::new))
        .thenApply(
            all -> {
              IntStream.range(0, some.size())
                  .filter(i -> verdicts.get(i).join())
                  .forEach(i -> kept.add(some.get(i)));
              return kept;
            });
  }

  private CompletableFuture<Boolean> isFirst(TableRow row) {
    List<Object> own = repeats.group(row);
    if (!own.equals(group)) {
      whole |= !group.isEmpty();
      group = own;
      given.clear();
    }
    return given.add(repeats.identity(row))
        ? repeats
            .first(row, whole)
            .map(
                claims -> isFirstOf(new Rows(pages, Plan.of(claims), Integer.MAX_VALUE, null), row))
            .orElse(YES)
        : CompletableFuture.completedFuture(false);
  }

  private CompletableFuture<Boolean> isFirstOf(Rows claims, TableRow row) {
    Object identity = repeats.identity(row);
    return claims
        .take(CLAIMS_IN_A_READ, Room.endless())
        .thenCompose(
            page ->
                page.stream()
                    .filter(other -> repeats.identity(other).equals(identity))
                    .findFirst()
                    .map(
                        first -> CompletableFuture.completedFuture(repeats.areOneClaim(row, first)))
                    .orElseGet(() -> claims.isDone() ? YES : isFirstOf(claims, row)));
  }
}
