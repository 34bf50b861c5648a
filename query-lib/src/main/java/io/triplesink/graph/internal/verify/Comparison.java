package io.triplesink.graph.internal.verify;

import io.triplesink.graph.internal.api.change.TripleRow;
import io.triplesink.graph.internal.cql.Scan;
import io.triplesink.graph.internal.layout.Layout;
import io.triplesink.graph.internal.layout.Layouts;
import io.triplesink.graph.internal.layout.Plan;
import io.triplesink.graph.internal.read.CollectionList;
import io.triplesink.graph.internal.schema.Keyspace;
import io.triplesink.graph.internal.schema.KeyspaceState;
import io.triplesink.graph.internal.table.Table;
import io.triplesink.graph.model.Verification;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One comparison of every table in use with every other, in bounded memory, beside live writers.
 * One pass over the tables shows whether they agree; only if they do not does a second name the
 * triples.
 */
final class Comparison {
  private static final int TABLES_AT_A_TIME = 3;

  private final Keyspace keyspace;
  private final KeyspaceState state;
  private final @Nullable String collection;
  private final LongConsumer progress;

  /** The collections that hold triples in the old layout. */
  final Set<String> collections = new HashSet<>();

  Comparison(
      Keyspace keyspace, KeyspaceState state, @Nullable String collection, LongConsumer progress) {
    this.keyspace = keyspace;
    this.state = state;
    this.collection = collection;
    this.progress = progress;
  }

  boolean covers(String name) {
    return collection == null || collection.equals(name);
  }

  /** Compares, mends if it can, and tells of each triple that still differs, with its holders. */
  Verification run(@Nullable Repairer repairer, BiConsumer<TripleRow, List<Table>> observer) {
    List<Layout> layouts = state.inUse();
    Sieve sieve = new Sieve(Layouts.tablesOf(layouts));
    SampleLookups samples = new SampleLookups(keyspace, state.migration());
    Map<String, Long> rows = new LinkedHashMap<>();
    Queue<Pass> passes = new ArrayDeque<>();
    for (Layout layout : layouts) {
      boolean old = state.isDual() && layout.equals(state.migration().from());
      for (Table table : layout.tables()) {
        rows.put(table.label(), 0L);
        Consumer<List<TripleRow>> action =
            page -> {
              page.forEach(row -> sieve.add(table, row));
              for (TripleRow row : old ? page : List.<TripleRow>of()) {
                samples.offer(row);
                collections.add(row.collection());
              }
              rows.merge(table.label(), (long) page.size(), Long::sum);
            };
        passes.add(new Pass(layout, table, action));
      }
    }
    readSideBySide(passes);
    RunningDeletions deletions = new RunningDeletions(keyspace, this::covers);
    Differences found = new Differences(keyspace, layouts, deletions, repairer, observer);
    for (Layout layout : sieve.isClean() ? List.<Layout>of() : layouts) {
      for (Table table : layout.tables()) {
        Consumer<List<TripleRow>> action =
            page -> page.stream().filter(sieve::mayDiffer).forEach(row -> found.add(table, row));
        readSideBySide(new ArrayDeque<>(List.of(new Pass(layout, table, action))));
        found.judge(table);
      }
    }

    List<String> unfinished =
        Stream.concat(deletions.unfinished().stream(), deletions.unfinishedRetractions().stream())
            .distinct()
            .sorted()
            .toList();
    List<String> lookups =
        found.counts.isEmpty() && unfinished.isEmpty() ? samples.differing() : List.of();
    return new Verification(
        rows, found.counts, found.examples, unfinished, lookups, found.repaired);
  }

  /** A node serves a page on one thread, so several tables each have one on its way. */
  private static void readSideBySide(Queue<Pass> waiting) {
    List<Pass> open = new ArrayList<>();
    while (!waiting.isEmpty() || !open.isEmpty()) {
      while (!waiting.isEmpty() && open.size() < TABLES_AT_A_TIME) {
        open.add(waiting.remove());
      }
      open.removeIf(pass -> !pass.advance());
    }
  }

  /** An index is read whole even for one collection: nothing else can find its orphans. */
  private List<Plan> plans(Layout layout, Table table) {
    if (collection != null) {
      return List.of(layout.scan(table, collection));
    }
    return layout
        .scan(table)
        .map(List::of)
        .orElseGet(
            () ->
                CollectionList.in(keyspace, layout, table).stream()
                    .map(each -> layout.scan(table, each))
                    .toList());
  }

  /** One reading of a table, a page at a time. */
  private final class Pass {
    private final Layout layout;
    private final Table table;
    private final Consumer<List<TripleRow>> action;
    private @Nullable Iterator<Plan> plans;
    private @Nullable Scan scan;

    Pass(Layout layout, Table table, Consumer<List<TripleRow>> action) {
      this.layout = layout;
      this.table = table;
      this.action = action;
    }

    /** Passes on a page or starts a plan, and returns false once there is neither. */
    boolean advance() {
      if (scan != null && !scan.isDone()) {
        List<TripleRow> page =
            scan.nextPage().stream()
                .map(layout::decode)
                .filter(row -> covers(row.collection()))
                .toList();
        action.accept(page);
        page.forEach(row -> progress.accept(1));
        return true;
      }
      if (plans == null) {
        plans = plans(layout, table).iterator();
      }
      scan = plans.hasNext() ? keyspace.scan(plans.next()) : null;
      return scan != null;
    }
  }
}
