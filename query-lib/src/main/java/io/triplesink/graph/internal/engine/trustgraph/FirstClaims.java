package io.triplesink.graph.internal.engine.trustgraph;

import io.triplesink.graph.failure.Futures;
import io.triplesink.graph.internal.toolkit.cql.Chunks;
import io.triplesink.graph.internal.toolkit.rows.Filter;
import io.triplesink.graph.internal.toolkit.rows.Plan;
import io.triplesink.graph.internal.toolkit.rows.RowFilter;
import io.triplesink.graph.internal.toolkit.rows.Rows;
import io.triplesink.graph.internal.toolkit.rows.TableRow;
import io.triplesink.graph.model.Room;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.View;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Keeps the rows that are the first claim of their triple. Both tables have a triple's claims in
 * order of graph, datatype and language. In the index, only other literals of the same text come
 * between them. In the manifest, whole graphs do.
 *
 * <p>It remembers one group of rows, and asks Cassandra about what that cannot tell, so a position
 * needs nothing more than the rows' own. A row outside the scope is passed on, and counts for
 * nothing.
 */
final class FirstClaims implements RowFilter {
  private static final int AT_A_TIME = 32;
  private static final int CLAIMS_IN_A_READ = 16;
  private static final CompletableFuture<Boolean> YES = CompletableFuture.completedFuture(true);

  private final Function<Plan, Rows> read;
  private final View view;
  private final Set<Triple> given = new HashSet<>();

  /** What the last row shares with the neighbours among which it may be repeated. */
  private List<Object> group = List.of();

  /** Whether this reading has met all of the present group, as one that resumed in it has not. */
  private boolean whole;

  FirstClaims(Function<Plan, Rows> read, boolean atStart, View view) {
    this.read = read;
    this.view = view;
    this.whole = atStart;
  }

  @Override
  public CompletableFuture<List<TableRow>> keep(List<TableRow> page) {
    List<Boolean> first = new ArrayList<>();
    CompletableFuture<?> asked = CompletableFuture.completedFuture(null);
    for (List<TableRow> some : Chunks.of(page, AT_A_TIME)) {
      asked =
          asked
              .thenCompose(before -> Futures.all(some.stream().map(this::isFirst).toList()))
              .thenAccept(first::addAll);
    }
    return asked.thenApply(
        done -> IntStream.range(0, page.size()).filter(first::get).mapToObj(page::get).toList());
  }

  private CompletableFuture<Boolean> isFirst(TableRow row) {
    List<Object> own = row.values().subList(row.table().isIndex() ? 2 : 1, 6);
    if (!own.equals(group)) {
      whole |= !group.isEmpty();
      group = own;
      given.clear();
    }
    if (!view.allows(row.text("d"))) {
      return YES;
    }
    Verbatim stored = TrustGraphLayout.verbatim(row);
    if (!given.add(stored.triple())) {
      return CompletableFuture.completedFuture(false);
    }
    String graph = row.text("d");
    boolean known =
        graph.isEmpty()
            ? whole || (stored.dtype().isEmpty() && stored.lang().isEmpty())
            : whole && row.table().isIndex();
    return known
        ? YES
        : TrustGraphLayout.alike(row)
            .narrowed("d", new Filter.Between("", graph + '\0'))
            .map(claims -> isFirstOf(read.apply(Plan.of(claims)), stored, graph))
            .orElse(YES);
  }

  private CompletableFuture<Boolean> isFirstOf(Rows claims, Verbatim stored, String graph) {
    Predicate<TableRow> ofTriple =
        row ->
            view.allows(row.text("d"))
                && TrustGraphLayout.verbatim(row).triple().equals(stored.triple());
    Predicate<TableRow> same =
        row -> TrustGraphLayout.verbatim(row).equals(stored) && row.text("d").equals(graph);
    return claims
        .take(CLAIMS_IN_A_READ, Room.endless(), ofTriple)
        .thenApply(found -> found.stream().limit(1).allMatch(same));
  }
}
