package io.triplesink.graph.internal.toolkit;

import com.datastax.oss.driver.api.core.cql.BoundStatement;
import com.datastax.oss.driver.api.core.cql.BoundStatementBuilder;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import io.triplesink.graph.internal.toolkit.rows.Column;
import io.triplesink.graph.internal.toolkit.rows.Table;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.StreamSupport;

/**
 * Gathers the rows for one statement on one table. It gives them partition by partition, and in
 * clustering order: Cassandra then has nothing to sort, and merges them into less of the partition.
 */
final class TableMutations {
  private final String table;
  private final PreparedStatement prepared;

  /** The column behind each of the statement's markers, and -1 for the stamp. */
  private final int[] markers;

  private final int[] partitionKey;
  private final int[] clusteringKey;
  private final int[] plainColumns;
  private final Map<List<Object>, List<Row>> partitions = new LinkedHashMap<>();

  TableMutations(Table table, PreparedStatement prepared) {
    List<Column> columns = table.columns();
    List<String> names = columns.stream().map(Column::name).toList();
    this.table = table.name();
    this.prepared = prepared;
    this.markers =
        StreamSupport.stream(prepared.getVariableDefinitions().spliterator(), false)
            .mapToInt(marker -> names.indexOf(marker.getName().asInternal()))
            .toArray();
    this.partitionKey = table.key().partition().stream().mapToInt(columns::indexOf).toArray();
    this.clusteringKey = table.key().clustering().stream().mapToInt(columns::indexOf).toArray();
    this.plainColumns =
        IntStream.range(0, columns.size())
            .filter(i -> !table.key().columns().contains(columns.get(i)))
            .toArray();
  }

  /** Takes a row's values, and the same as bytes. */
  void add(List<Object> values, byte[][] cells, long stamp) {
    Object[] key = new Object[partitionKey.length];
    for (int i = 0; i < key.length; i++) {
      key[i] = values.get(partitionKey[i]);
    }
    partitions
        .computeIfAbsent(List.of(key), first -> new ArrayList<>(2))
        .add(new Row(cells, stamp));
  }

  void addTo(List<Mutation> mutations) {
    for (Map.Entry<List<Object>, List<Row>> partition : partitions.entrySet()) {
      partition.getValue().sort(null);
      for (Row row : partition.getValue()) {
        mutations.add(new Mutation(table, partition.getKey(), row.bytes, row));
      }
    }
  }

  private final class Row implements Supplier<BoundStatement>, Comparable<Row> {
    private final byte[][] cells;
    private final long stamp;
    private final int bytes;

    Row(byte[][] cells, long stamp) {
      this.cells = cells;
      this.stamp = stamp;
      this.bytes =
          length(clusteringKey) + length(plainColumns) + Mutation.CELL_BYTES * plainColumns.length;
    }

    @Override
    public int compareTo(Row other) {
      int order = 0;
      for (int i = 0; order == 0 && i < clusteringKey.length; i++) {
        order = Arrays.compareUnsigned(cells[clusteringKey[i]], other.cells[clusteringKey[i]]);
      }
      return order;
    }

    @Override
    public BoundStatement get() {
      BoundStatementBuilder statement = prepared.boundStatementBuilder();
      for (int i = 0; i < markers.length; i++) {
        ByteBuffer value =
            markers[i] < 0
                ? ByteBuffer.allocate(Long.BYTES).putLong(0, stamp)
                : ByteBuffer.wrap(cells[markers[i]]);
        statement = statement.setBytesUnsafe(i, value);
      }
      return statement.build();
    }

    private int length(int[] columns) {
      int length = 0;
      for (int column : columns) {
        length += cells[column].length;
      }
      return length;
    }
  }
}
