package io.triplesink.graph.internal.verify;

import io.triplesink.graph.internal.engine.Layout;
import io.triplesink.graph.internal.toolkit.Keyspace;
import io.triplesink.graph.internal.toolkit.rows.Markers;
import io.triplesink.graph.internal.toolkit.rows.Partition;
import io.triplesink.graph.internal.toolkit.rows.Plan;
import io.triplesink.graph.internal.toolkit.rows.Select;
import io.triplesink.graph.internal.toolkit.rows.Table;
import io.triplesink.graph.internal.toolkit.rows.TableRow;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Reads all of a table whose collections are shards. One pass round the ring lists the shards that
 * hold rows, and gives all that the small ones hold, so a small collection costs no read of its
 * own.
 */
final class SmallPartitions {
  private final Keyspace keyspace;
  private final Layout layout;
  private final Table table;
  private final Consumer<List<TableRow>> action;
  private final Map<String, List<Partition>> unread = new TreeMap<>();
  private final List<TableRow> partition = new ArrayList<>();

  SmallPartitions(Keyspace keyspace, Layout layout, Table table, Consumer<List<TableRow>> action) {
    this.keyspace = keyspace;
    this.layout = layout;
    this.table = table;
    this.action = action;
  }

  /**
   * Passes on the claims that are at home in small partitions, and returns where the others are.
   */
  Stream<Plan> readAndPlanTheRest() {
    // Markers are read in the same way in every collection.
    Optional<Markers> markers = Optional.ofNullable(layout.scan(table, "any").markers());
    keyspace.scan(Plan.whole(table, Select.Extent.FEW_ROWS)).forEach(row -> add(row, markers));
    if (!partition.isEmpty()) {
      endPartition(markers);
    }
    return unread.entrySet().stream()
        .map(each -> layout.scan(table, each.getKey()).within(each.getValue()));
  }

  private void add(TableRow row, Optional<Markers> markers) {
    if (!partition.isEmpty() && !partition.get(0).partition().equals(row.partition())) {
      endPartition(markers);
    }
    // A row that leads to more may be megabytes long, and one is enough to show that.
    if (partition.isEmpty() || markers.filter(this::isWhole).isPresent()) {
      partition.add(row);
    }
  }

  private void endPartition(Optional<Markers> markers) {
    TableRow first = partition.get(0);
    if (markers.isPresent() && isWhole(markers.get())) {
      action.accept(partition.stream().filter(markers.get()::isHome).toList());
    } else {
      unread
          .computeIfAbsent(layout.collectionOf(first), name -> new ArrayList<>())
          .add(first.partition());
    }
    partition.clear();
  }

  /** Whether the rows that were read are all of the partition, and lead to nothing more. */
  private boolean isWhole(Markers markers) {
    TableRow last = partition.get(partition.size() - 1);
    return partition.size() < Select.FEW
        && markers.behind(last).isEmpty()
        && markers.rest(last).isEmpty();
  }
}
