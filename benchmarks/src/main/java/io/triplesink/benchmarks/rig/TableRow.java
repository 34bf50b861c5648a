package io.triplesink.benchmarks.rig;

import java.util.Arrays;
import java.util.List;

/** One row, with a value for each of its table's columns. */
public record TableRow(Table table, List<String> values) {
  public String value(String column) {
    return values.get(table.columns().indexOf(column));
  }

  public List<String> partitionKey() {
    String[] key = new String[table.partition().size()];
    Arrays.setAll(key, i -> value(table.partition().get(i)));
    return List.of(key);
  }
}
