package io.triplesink.graph.internal.toolkit.rows;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.List;

/**
 * One row, with a value for each of its table's columns.
 *
 * @param stamp what it was written at, if that has been read, and otherwise 0
 */
public record TableRow(Table table, List<Object> values, long stamp) {
  private static final int MAX_KEY_BYTES = 65_535;

  public TableRow(Table table, List<Object> values) {
    this(table, values, 0);
  }

  public String text(int column) {
    return (String) values.get(column);
  }

  public String text(String column) {
    int at = 0;
    while (!table.columns().get(at).name().equals(column)) {
      at++;
    }
    return text(at);
  }

  /**
   * Whether Cassandra would keep it in place of another copy: by stamp, and then by its last value.
   */
  public boolean supersedes(TableRow other) {
    int last = values.size() - 1;
    return stamp > other.stamp
        || (stamp == other.stamp
            && Filter.compare(values.get(last).toString(), other.values.get(last).toString()) > 0);
  }

  /** About how many bytes its values take. */
  public long size() {
    long size = 0;
    for (int i = 0; i < values.size(); i++) {
      size += values.get(i) instanceof String text ? text.length() : Long.BYTES;
    }
    return size;
  }

  public List<Object> valuesOf(List<Column> columns) {
    Object[] picked = new Object[columns.size()];
    Arrays.setAll(picked, i -> values.get(table.columns().indexOf(columns.get(i))));
    return List.of(picked);
  }

  public Partition partition() {
    return new Partition(table, valuesOf(table.key().partition()));
  }

  /** Whether Cassandra takes its key. */
  public boolean fits() {
    return 3 * (size() + values.size()) <= MAX_KEY_BYTES
        || (bytes(table.key().partition(), 3) <= MAX_KEY_BYTES
            && bytes(table.key().clustering(), 0) <= MAX_KEY_BYTES);
  }

  private long bytes(List<Column> columns, int overhead) {
    List<Object> key = valuesOf(columns);
    return key.stream()
        .mapToLong(
            value -> value.toString().getBytes(UTF_8).length + (key.size() > 1 ? overhead : 0))
        .sum();
  }
}
