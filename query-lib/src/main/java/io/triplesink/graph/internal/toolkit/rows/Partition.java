package io.triplesink.graph.internal.toolkit.rows;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The rows of a table that share the values of its partition key. */
public record Partition(Table table, List<Object> key) {
  public Select select() {
    Map<String, Object> fixed = new HashMap<>();
    table.key().partition().forEach(column -> fixed.put(column.name(), key.get(fixed.size())));
    return new Select(table, fixed);
  }
}
