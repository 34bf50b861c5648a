package io.triplesink.graph.internal.lookup;

import io.triplesink.graph.internal.engine.Layout;
import io.triplesink.graph.internal.keyspace.Bookkeeping;
import io.triplesink.graph.internal.keyspace.Keyspace;
import io.triplesink.graph.internal.read.Plan;
import io.triplesink.graph.internal.schema.KeyspaceState;
import io.triplesink.graph.internal.table.Partition;
import io.triplesink.graph.internal.table.Select;
import io.triplesink.graph.internal.table.Table;
import io.triplesink.graph.model.CollectionInfo;
import io.triplesink.graph.model.Lookup;
import io.triplesink.graph.model.TriplePattern;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Finds the collections in a keyspace. */
public final class CollectionList {
  private CollectionList() {}

  /** Those that are listed, that hold triples in a layout, or whose deletion is unfinished. */
  static List<CollectionInfo> of(Keyspace keyspace, KeyspaceState state, Layout layout) {
    state.require(layout.serving(Lookup.ALL));
    Set<String> unfinished = state.unfinishedDeletions(keyspace).keySet();
    Set<String> names = new TreeSet<>(unfinished);
    if (state.has(Bookkeeping.METADATA)) {
      keyspace.scan(Plan.whole(Bookkeeping.METADATA)).forEach(row -> names.add(row.text(0)));
    }
    Map<String, List<Partition>> held = partitions(keyspace, layout, layout.serving(Lookup.ALL));
    held.forEach(
        (name, partitions) -> {
          if (!names.contains(name)) {
            // Markers outlive the triples behind them.
            Plan all = layout.plan(name, TriplePattern.ANY);
            if (all.markers() == null || keyspace.findsAny(all.within(partitions))) {
              names.add(name);
            }
          }
        });

    return names.stream().map(name -> new CollectionInfo(name, unfinished.contains(name))).toList();
  }

  /** Those that have rows in one table. */
  public static Set<String> in(Keyspace keyspace, Layout layout, Table table) {
    return partitions(keyspace, layout, table).keySet();
  }

  /** The same, each with its partitions there. A small collection has rows in few of its shards. */
  public static Map<String, List<Partition>> partitions(
      Keyspace keyspace, Layout layout, Table table) {
    Map<String, List<Partition>> held = new TreeMap<>();
    keyspace
        .scan(Plan.of(new Select(table, Map.of()).reading(Select.Extent.FIRST_KEYS)))
        .forEach(
            row ->
                held.computeIfAbsent(layout.collectionOf(row), name -> new ArrayList<>())
                    .add(row.partition()));
    return held;
  }
}
