package io.triplesink.graph.internal.verify;

import static java.util.Objects.requireNonNull;

import io.triplesink.graph.change.Batcher;
import io.triplesink.graph.internal.claim.StoredClaim;
import io.triplesink.graph.internal.engine.Layout;
import io.triplesink.graph.internal.schema.KeyspaceState;
import io.triplesink.graph.internal.schema.Schema;
import io.triplesink.graph.internal.schema.Stage;
import io.triplesink.graph.internal.toolkit.rows.Plan;
import io.triplesink.graph.internal.toolkit.rows.Table;
import io.triplesink.graph.internal.toolkit.rows.TableRow;
import io.triplesink.graph.model.Verification;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One comparison of every table in use with every other, in bounded memory, beside live writers.
 * One pass over the tables shows whether they agree; only if they do not does a second name the
 * triples.
 */
final class Comparison {
  private final Schema schema;
  private final KeyspaceState state;
  private final @Nullable String collection;
  private final LongConsumer progress;
  private final List<Layout> layouts;

  /** The collections that hold triples in the old layout. */
  final Set<String> collections = new HashSet<>();

  Comparison(
      Schema schema, KeyspaceState state, @Nullable String collection, LongConsumer progress) {
    this.schema = schema;
    this.state = state;
    this.collection = collection;
    this.progress = progress;
    this.layouts =
        state.stage() instanceof Stage.Moving moving
            ? List.of(moving.layout(), moving.from())
            : state.stage().inUse();
  }

  boolean covers(String name) {
    return collection == null || collection.equals(name);
  }

  /** Compares, mends if it can, and tells of each triple that still differs, with its holders. */
  Verification run(@Nullable Repairer repairer, BiConsumer<StoredClaim, List<Table>> observer) {
    Stage stage = state.stage();
    List<Table> tables = Layout.tablesOf(layouts);
    Fingerprints fingerprints = new Fingerprints(tables);

    SampleLookups samples = new SampleLookups(schema, state.migration());
    Map<String, Long> rows = new LinkedHashMap<>();
    List<Table> old = stage instanceof Stage.Moving moving ? moving.from().tables() : List.of();
    tables.forEach(table -> rows.put(table.label(), 0L));
    read(
        tables,
        (table, row) -> {
          fingerprints.add(table, row);
          if (old.contains(table)) {
            samples.offer(row);
            collections.add(row.collection());
          }
          rows.merge(table.label(), 1L, Long::sum);
        });

    RunningDeletions deletions = new RunningDeletions(schema, this::covers);
    Differences found = new Differences(schema, layouts, deletions, repairer, observer);
    for (Table table : fingerprints.isClean() ? List.<Table>of() : found.order) {
      Batcher<StoredClaim> suspects = found.in(table);
      read(
          List.of(table),
          (same, row) -> {
            if (fingerprints.mayDiffer(row)) {
              suspects.add(row, 1, row.size());
            }
          });
      suspects.flush();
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
  private void read(List<Table> tables, BiConsumer<Table, StoredClaim> action) {
    Map<String, Layout> owners = new HashMap<>();
    layouts.forEach(layout -> layout.tables().forEach(table -> owners.put(table.name(), layout)));
    Consumer<TableRow> each =
        row -> {
          StoredClaim claim = requireNonNull(owners.get(row.table().name())).decode(row);
          if (covers(claim.collection())) {
            action.accept(row.table(), claim);
            progress.accept(1);
          }
        };
    Consumer<List<TableRow>> taker = page -> page.forEach(each);
    Function<Table, Stream<Plan>> plans =
        table -> plans(requireNonNull(owners.get(table.name())), table, taker);
    schema.keyspace().scan(tables.stream().flatMap(plans), taker);
  }

  /** An index is read whole even for one collection: nothing else can find its orphans. */
  private Stream<Plan> plans(Layout layout, Table table, Consumer<List<TableRow>> taker) {
    if (collection != null) {
      return Stream.of(layout.scan(table, collection));
    }
    return layout
        .scan(table)
        .map(Stream::of)
        .orElseGet(
            () ->
                new SmallPartitions(schema.keyspace(), layout, table, taker).readAndPlanTheRest());
  }
}
