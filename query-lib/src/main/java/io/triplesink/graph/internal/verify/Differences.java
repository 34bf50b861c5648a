package io.triplesink.graph.internal.verify;

import io.triplesink.graph.change.Batcher;
import io.triplesink.graph.failure.Futures;
import io.triplesink.graph.internal.claim.StoredClaim;
import io.triplesink.graph.internal.engine.Layout;
import io.triplesink.graph.internal.engine.TableEngine;
import io.triplesink.graph.internal.schema.Schema;
import io.triplesink.graph.internal.toolkit.rows.Table;
import io.triplesink.graph.model.Difference;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Takes triples that may differ, and keeps count of those that do, for good, after any repair. */
final class Differences {

  private static final int MOST_EXAMPLES = 100;

  private final List<Table> tables;
  private final List<TableEngine> engines;
  private final RunningDeletions deletions;
  private final List<Duration> pauses;
  private final @Nullable Repairer repairer;
  private final BiConsumer<StoredClaim, List<Table>> observer;

  final Map<Difference.Kind, Long> counts = new EnumMap<>(Difference.Kind.class);
  final List<Difference> examples = new ArrayList<>();
  long repaired;

  /**
   * The tables in the order to judge them. An old layout's come first: see {@link Repairer#mend}.
   */
  final List<Table> order = new ArrayList<>();

  Differences(
      Schema schema,
      List<Layout> layouts,
      RunningDeletions deletions,
      @Nullable Repairer repairer,
      BiConsumer<StoredClaim, List<Table>> observer) {
    this.observer = observer;
    this.tables = Layout.tablesOf(layouts);
    this.engines = schema.engines(layouts);
    layouts.forEach(layout -> order.addAll(0, layout.tables()));
    this.deletions = deletions;
    this.pauses = schema.waits().rechecks();
    this.repairer = repairer;
  }

  /** Takes claims that a table holds, and judges them a batch at a time. */
  Batcher<StoredClaim> in(Table table) {
    return new Batcher<>(10_000, 8 << 20, claims -> judge(table, new LinkedHashSet<>(claims)));
  }

  /** Each triple is judged once, with the first table that holds it. */
  private void judge(Table foundIn, Set<StoredClaim> waiting) {
    for (Table earlier : order.subList(0, order.indexOf(foundIn))) {
      engines.stream()
          .filter(engine -> engine.layout().tables().contains(earlier))
          .forEach(engine -> waiting.removeAll(Holders.in(engine, earlier, waiting).keySet()));
    }
    if (repairer != null && foundIn.role() == Table.Role.SOURCES) {
      repairer.unlist(waiting);
    }
    Map<StoredClaim, Holders> differing = lasting(waiting);
    if (repairer != null && !differing.isEmpty()) {
      int found = differing.size();
      repairer.mend(differing.keySet());
      differing = lasting(differing.keySet());
      repaired += found - differing.size();
    }
    if (!differing.isEmpty()) {
      Set<String> deleting = deletions.unfinished();
      differing.forEach((row, holders) -> count(row, holders, deleting));
    }
  }

  /** A triple that agrees at any one look was only being written. */
  private Map<StoredClaim, Holders> lasting(Set<StoredClaim> rows) {
    Map<StoredClaim, Holders> differing = Holders.differing(engines, rows);
    // Once the tables are known to differ, the verdict no longer hangs on the long pauses.
    boolean settled = !counts.isEmpty() || repaired > 0;
    for (Duration pause : settled ? pauses.subList(0, 1) : pauses) {
      if (!differing.isEmpty()) {
        Futures.sleep(pause);
        deletions.unfinished();
        differing = Holders.differing(engines, differing.keySet());
      }
    }
    return differing;
  }

  private void count(StoredClaim row, Holders found, Set<String> deleting) {
    List<Table> holders = found.tables();
    Difference.Kind kind;
    if (deleting.contains(row.collection())) {
      kind = Difference.Kind.HALF_DELETED;
    } else {
      observer.accept(row, holders);
      kind =
          holders.stream().allMatch(Table::isIndex)
              ? Difference.Kind.ORPHANED
              : Difference.Kind.MISSING;
    }
    counts.merge(kind, 1L, Long::sum);
    if (examples.size() < MOST_EXAMPLES) {
      List<String> present = holders.stream().filter(found::isCurrentIn).map(Table::label).toList();
      List<String> missing =
          tables.stream()
              .filter(table -> table.takes(row) && !found.isCurrentIn(table))
              .map(Table::label)
              .toList();
      examples.add(new Difference(kind, row.collection(), row.triple(), present, missing));
    }
  }
}
