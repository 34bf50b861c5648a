package io.triplesink.graph.internal.query;

import io.triplesink.graph.internal.engine.Layout;
import io.triplesink.graph.internal.schema.KeyspaceState;
import io.triplesink.graph.internal.toolkit.Bookkeeping;
import io.triplesink.graph.internal.toolkit.Keyspace;
import io.triplesink.graph.internal.toolkit.rows.Partition;
import io.triplesink.graph.internal.toolkit.rows.Plan;
import io.triplesink.graph.internal.toolkit.rows.Select;
import io.triplesink.graph.internal.toolkit.rows.TableRow;
import io.triplesink.graph.model.CollectionInfo;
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
    state.require(layout.listing());
    Set<String> unfinished = state.unfinishedDeletions(keyspace).keySet();
    Set<String> names = new TreeSet<>(unfinished);
    if (state.has(Bookkeeping.METADATA)) {
      keyspace.scan(Plan.whole(Bookkeeping.METADATA)).forEach(row -> names.add(row.text(0)));
    }
    Map<String, List<Partition>> held = partitions(keyspace, layout);
    held.keySet().removeAll(names);
    held.forEach(
        (name, partitions) -> {
          // Markers outlive the triples behind them.
          Plan all = layout.plan(name, TriplePattern.ANY);
          if (all.markers() == null || keyspace.findsAny(all.within(partitions))) {
            names.add(name);
          }
        });
    return names.stream().map(name -> new CollectionInfo(name, unfinished.contains(name))).toList();
  }

  /** Those that have rows in a layout. */
  public static Set<String> in(Keyspace keyspace, Layout layout) {
    return partitions(keyspace, layout).keySet();
  }

  /**
   * The same, each with its partitions there, unless that is an index, in which it has too many. A
   * small collection has rows in few of its shards.
   */
  public static Map<String, List<Partition>> partitions(Keyspace keyspace, Layout layout) {
    Map<String, List<Partition>> held = new TreeMap<>();
    for (List<TableRow> page :
        keyspace.pages(Plan.whole(layout.listing(), Select.Extent.FIRST_KEYS))) {
      for (TableRow row : page) {
        held.computeIfAbsent(layout.collectionOf(row), name -> new ArrayList<>())
            .addAll(row.table().isIndex() ? List.of() : List.of(row.partition()));
      }
    }
    return held;
  }
}
