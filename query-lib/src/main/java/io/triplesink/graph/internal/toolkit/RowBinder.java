package io.triplesink.graph.internal.toolkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.datastax.oss.driver.api.core.ProtocolVersion;
import com.datastax.oss.driver.api.core.cql.BoundStatement;
import com.datastax.oss.driver.api.core.cql.ColumnDefinition;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.datastax.oss.driver.api.core.data.ByteUtils;
import com.datastax.oss.driver.api.core.type.codec.registry.CodecRegistry;
import com.datastax.oss.driver.internal.core.cql.DefaultBoundStatement;
import io.triplesink.graph.internal.claim.PackedTexts;
import io.triplesink.graph.internal.toolkit.rows.Column;
import java.nio.ByteBuffer;
import java.util.List;

/**
 * Binds a {@link RowStatement} to rows that are held as numbers: for each, its stamp, and then the
 * handles of its keys and of its plain cells.
 */
final class RowBinder {
  private static final ByteBuffer EMPTY = ByteBuffer.allocate(0);

  /** What a marker stands for. */
  private enum Kind {
    PARTITION,
    STAMP,
    CELL,
    KEYS
  }

  /** {@code at} is the place in the partition key, or in a row. */
  private record Marker(Kind kind, int at) {}

  private final BoundStatement template;
  private final PackedTexts values;
  private final Marker[] markers;
  private final int keys;
  private final int width;

  RowBinder(RowStatement statement, PreparedStatement prepared, PackedTexts values) {
    this.template = prepared.bind();
    this.values = values;
    this.keys = statement.keys().size();
    this.width = 1 + keys + statement.plain().size();
    this.markers = new Marker[prepared.getVariableDefinitions().size()];
    for (int i = 0; i < markers.length; i++) {
      markers[i] = marker(statement, prepared.getVariableDefinitions().get(i));
    }
  }

  static byte[] encode(Object value) {
    return value instanceof String text
        ? text.getBytes(UTF_8)
        : ByteUtils.getArray(
            CodecRegistry.DEFAULT.codecFor(value).encode(value, ProtocolVersion.DEFAULT));
  }

  /** The statement for the rows between two places of an array. */
  BoundStatement bind(ByteBuffer[] partition, long[] rows, int from, int to) {
    ByteBuffer[] bound = new ByteBuffer[markers.length];
    for (int i = 0; i < markers.length; i++) {
      int at = markers[i].at();
      bound[i] =
          switch (markers[i].kind()) {
            case PARTITION -> partition[at];
            case STAMP -> ByteBuffer.allocate(Long.BYTES).putLong(0, rows[from]);
            case CELL ->
                rows[from + at] == PackedTexts.EMPTY ? EMPTY : values.bytes(rows[from + at]);
            case KEYS -> listOfKeys(rows, from, to);
          };
    }
    return withValues(bound);
  }

  /**
   * The driver's public ways copy a statement's other parts, which took a twelfth of a worker's
   * CPU.
   */
  private BoundStatement withValues(ByteBuffer[] bound) {
    return new DefaultBoundStatement(
        template.getPreparedStatement(),
        template.getPreparedStatement().getVariableDefinitions(),
        bound,
        template.getExecutionProfileName(),
        template.getExecutionProfile(),
        null,
        null,
        null,
        template.getCustomPayload(),
        template.isIdempotent(),
        template.isTracing(),
        template.getQueryTimestamp(),
        null,
        template.getPageSize(),
        template.getConsistencyLevel(),
        template.getSerialConsistencyLevel(),
        template.getTimeout(),
        template.codecRegistry(),
        template.protocolVersion(),
        null,
        template.getNowInSeconds());
  }

  /** A list of tuples, as the protocol has it: a count, and each part after its length. */
  private ByteBuffer listOfKeys(long[] rows, int from, int to) {
    int size = Integer.BYTES;
    for (int row = from; row < to; row += width) {
      size += Integer.BYTES + tupleBytes(rows, row);
    }
    ByteBuffer list = ByteBuffer.allocate(size).putInt((to - from) / width);
    for (int row = from; row < to; row += width) {
      list.putInt(tupleBytes(rows, row));
      for (int key = 1; key <= keys; key++) {
        values.copy(rows[row + key], list.putInt(PackedTexts.length(rows[row + key])));
      }
    }
    return list.flip();
  }

  private int tupleBytes(long[] rows, int row) {
    int size = 0;
    for (int key = 1; key <= keys; key++) {
      size += Integer.BYTES + PackedTexts.length(rows[row + key]);
    }
    return size;
  }

  private static Marker marker(RowStatement statement, ColumnDefinition variable) {
    String name = variable.getName().asInternal();
    int inKey = names(statement.table().key().partition()).indexOf(name);
    int inRow = names(statement.cells()).indexOf(name);
    if (inKey >= 0 || inRow >= 0) {
      return inKey >= 0 ? new Marker(Kind.PARTITION, inKey) : new Marker(Kind.CELL, 1 + inRow);
    }
    return new Marker(name.equals("[timestamp]") ? Kind.STAMP : Kind.KEYS, 0);
  }

  private static List<String> names(List<Column> columns) {
    return columns.stream().map(Column::name).toList();
  }
}
