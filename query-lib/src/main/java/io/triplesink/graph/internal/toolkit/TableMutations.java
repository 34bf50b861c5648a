package io.triplesink.graph.internal.toolkit;

import static java.util.Objects.requireNonNull;

import com.datastax.oss.driver.api.core.cql.BoundStatement;
import io.triplesink.graph.internal.claim.PackedTexts;
import io.triplesink.graph.internal.toolkit.cql.Cql;
import io.triplesink.graph.internal.toolkit.rows.Column;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Gathers the rows for one statement on one table, each in the buffer of its partition. It gives
 * them in clustering order: Cassandra then has nothing to sort, and merges them into less of the
 * partition.
 */
final class TableMutations {
  /** Where a server limits the keys that a statement may list, it mostly allows 25. */
  private static final int MOST_KEYS = 20;

  private final Cql cql;
  private final RowStatement statement;
  private final PackedTexts values;
  private final int[] partitionKey;
  private final int[] cells;
  private final int keys;
  private final int width;
  private final Function<PartitionKey, Buffer> newBuffer;

  /** For each of those cells, whether any row has something in it. */
  private final boolean[] filled;

  private @Nullable RowBinder one;
  private @Nullable RowBinder several;
  private final Map<PartitionKey, Buffer> partitions = new LinkedHashMap<>();

  /** A partition's rows, one after another, as {@link RowBinder} takes them. */
  private static final class Buffer {
    long[] rows;
    int end;
    int stamps;

    Buffer(int width) {
      rows = new long[width];
    }
  }

  TableMutations(Cql cql, RowStatement statement, PackedTexts values) {
    List<Column> columns = statement.table().columns();
    this.cql = cql;
    this.statement = statement;
    this.values = values;
    this.partitionKey =
        statement.table().key().partition().stream().mapToInt(columns::indexOf).toArray();
    this.cells = statement.cells().stream().mapToInt(columns::indexOf).toArray();
    this.keys = statement.keys().size();
    this.width = 1 + cells.length;
    this.newBuffer = key -> new Buffer(width);
    this.filled = new boolean[cells.length];
  }

  /** Takes a value for each of the table's columns. */
  void add(List<Object> row, long stamp) {
    Buffer buffer = partitions.computeIfAbsent(PartitionKey.of(row, partitionKey), newBuffer);
    int at = buffer.end;
    if (at == buffer.rows.length) {
      buffer.rows = Arrays.copyOf(buffer.rows, 2 * at);
    }
    buffer.stamps += at == 0 || buffer.rows[at - width] != stamp ? 1 : 0;
    buffer.rows[at] = stamp;
    for (int i = 0; i < cells.length; i++) {
      Object value = row.get(cells[i]);
      buffer.rows[at + 1 + i] =
          value instanceof String text ? values.add(text) : values.add(RowBinder.encode(value));
      filled[i] |= buffer.rows[at + 1 + i] != PackedTexts.EMPTY;
    }
    buffer.end += width;
  }

  /**
   * Ends the gathering, and empties the buffers into mutations, none of which is larger than a
   * request, but for one row.
   */
  void moveTo(List<Mutation> mutations) {
    Set<Column> empty = new HashSet<>();
    IntStream.range(0, cells.length)
        .filter(i -> !filled[i])
        .mapToObj(statement.cells()::get)
        .filter(Column::isText)
        .forEach(empty::add);
    one = new RowBinder(statement, cql.prepare(statement.one().apply(empty)), values);
    partitions.forEach((key, buffer) -> cut(key, buffer, mutations));
    partitions.clear();
  }

  private void cut(PartitionKey key, Buffer buffer, List<Mutation> mutations) {
    boolean shares = statement.several() != null && 2 * buffer.stamps * width <= buffer.end;
    if (shares && several == null) {
      several = new RowBinder(statement, cql.prepare(requireNonNull(statement.several())), values);
    }
    long[] rows = sorted(buffer, shares);
    for (int from = 0, to = 0; from < rows.length; from = to) {
      int bytes = 0;
      do {
        bytes += cellBytes(rows, to);
        to += width;
      } while (to < rows.length
          && bytes + cellBytes(rows, to) + (to - from) / width * Mutation.ROW_OVERHEAD
              < Planner.PARTITION_BYTES);
      mutations.add(mutation(key, rows, from, to, bytes));
    }
  }

  private Mutation mutation(PartitionKey key, long[] rows, int from, int to, int bytes) {
    String table = statement.table().name();
    return new Mutation(table, key, (to - from) / width, bytes, () -> bind(key, rows, from, to));
  }

  /** Where rows can share statements, those of one stamp come together. */
  private long[] sorted(Buffer buffer, boolean byStamp) {
    long[] rows = buffer.rows;
    if (buffer.end == width) {
      return rows;
    }
    Integer[] order = new Integer[buffer.end / width];
    Arrays.setAll(order, i -> i * width);
    Comparator<Integer> comparator =
        (a, b) -> {
          int sign = byStamp ? Long.compare(rows[a], rows[b]) : 0;
          for (int key = 1; sign == 0 && key <= keys; key++) {
            sign = values.compare(rows[a + key], rows[b + key]);
          }
          return sign;
        };
    Arrays.sort(order, comparator);
    long[] sorted = new long[buffer.end];
    for (int i = 0; i < order.length; i++) {
      System.arraycopy(rows, order[i], sorted, i * width, width);
    }
    return sorted;
  }

  private int cellBytes(long[] rows, int row) {
    return statement.cellBytes(
        length(rows, row + 1, row + 1 + keys), length(rows, row + 1 + keys, row + width));
  }

  private static int length(long[] handles, int from, int to) {
    int length = 0;
    for (int i = from; i < to; i++) {
      length += PackedTexts.length(handles[i]);
    }
    return length;
  }

  private List<BoundStatement> bind(PartitionKey key, long[] rows, int first, int end) {
    ByteBuffer[] partition = key.encoded();
    List<BoundStatement> statements = new ArrayList<>((end - first) / width);
    int most = width * (several == null ? 1 : MOST_KEYS);
    for (int from = first, to = first; from < end; from = to) {
      do {
        to += width;
      } while (to < end && to - from < most && differOnlyInKeys(rows, from, to));
      RowBinder binder = requireNonNull(to - from == width ? one : several);
      statements.add(binder.bind(partition, rows, from, to));
    }
    return statements;
  }

  private boolean differOnlyInKeys(long[] rows, int a, int b) {
    return rows[a] == rows[b]
        && Arrays.equals(rows, a + 1 + keys, a + width, rows, b + 1 + keys, b + width);
  }
}
