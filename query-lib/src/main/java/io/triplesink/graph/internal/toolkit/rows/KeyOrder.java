package io.triplesink.graph.internal.toolkit.rows;

import java.util.List;
import java.util.stream.Stream;

/**
 * Reads one partition in the order of its key, with no markers. A position is then a row that the
 * reader chooses, where Cassandra's paging state would name the last one that it read.
 */
public record KeyOrder() implements Markers {
  @Override
  public List<String> order(TableRow row) {
    return row.valuesOf(row.table().key().clustering()).stream().map(String.class::cast).toList();
  }

  @Override
  public Stream<Select> past(Select select, TableRow row) {
    return resume(select, order(row), true);
  }

  @Override
  public Stream<Select> resume(Select select, List<String> order, boolean home) {
    List<Column> key = select.table().key().clustering();
    if (order.size() != key.size()) {
      throw Markers.foreignPosition();
    }
    return select.past(key, order);
  }
}
