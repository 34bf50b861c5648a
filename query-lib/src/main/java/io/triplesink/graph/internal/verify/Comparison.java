package io.triplesink.graph.internal.verify;

import static java.util.Objects.requireNonNull;

import io.triplesink.graph.internal.api.change.TripleRow;
import io.triplesink.graph.internal.layout.Layout;
import io.triplesink.graph.internal.layout.Layouts;
import io.triplesink.graph.internal.layout.Plan;
import io.triplesink.graph.internal.read.SmallPartitions;
import io.triplesink.graph.internal.schema.Keyspace;
import io.triplesink.graph.internal.schema.KeyspaceState;
import io.triplesink.graph.internal.table.Table;
import io.triplesink.graph.internal.table.TableRow;
import io.triplesink.graph.model.Verification;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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
    List<Table> tables = Layouts.tablesOf(layouts);
    List<Table> old = state.isDual() ? state.migration().from().tables() : List.of();
    tables.forEach(table -> rows.put(table.label(), 0L));
    read(
        layouts,
        tables,
        (table, row) -> {
          sieve.add(table, row);
          if (old.contains(table)) {
            samples.offer(row);
            collections.add(row.collection());
          }
          rows.merge(table.label(), 1L, Long::sum);
        });

    RunningDeletions deletions = new RunningDeletions(keyspace, this::covers);
    Differences found = new Differences(keyspace, layouts, deletions, repairer, observer);
    for (Table table : sieve.isClean() ? List.<Table>of() : tables) {
      read(
          layouts,
          List.of(table),
          (same, row) -> {
            if (sieve.mayDiffer(row)) {
              found.add(table, row);
            }
          });
      found.judge(table);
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

  /** A node serves a page on one thread, so tables and collections are read side by side. */
  private void read(List<Layout> layouts, List<Table> tables, BiConsumer<Table, TripleRow> action) {
    Map<String, Layout> owners = new HashMap<>();
    layouts.forEach(layout -> layout.tables().forEach(table -> owners.put(table.name(), layout)));
    Consumer<List<TableRow>> taker =
        page -> {
          for (TableRow row : page) {
            TripleRow claim = requireNonNull(owners.get(row.table().name())).decode(row);
            if (covers(claim.collection())) {
              action.accept(row.table(), claim);
              progress.accept(1);
            }
          }
        };
    keyspace.scan(
        tables.stream()
            .flatMap(table -> plans(requireNonNull(owners.get(table.name())), table, taker)),
        taker);
  }

  /** An index is read whole even for one collection: nothing else can find its orphans. */
  private Stream<Plan> plans(Layout layout, Table table, Consumer<List<TableRow>> taker) {
    if (collection != null) {
      return Stream.of(layout.scan(table, collection));
    }
    return layout
        .scan(table)
        .map(Stream::of)
        .orElseGet(() -> new SmallPartitions(keyspace, layout, table, taker).readAndPlanTheRest());
  }
}
