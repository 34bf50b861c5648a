package io.triplesink.graph.internal.toolkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.datastax.oss.driver.api.core.ProtocolVersion;
import com.datastax.oss.driver.api.core.data.ByteUtils;
import com.datastax.oss.driver.api.core.type.codec.registry.CodecRegistry;
import java.util.List;

/**
 * Turns one row after another into bytes, and shares those of the values that a row has in common
 * with the last. The driver's codecs would encode a cell again for each table, and more slowly.
 */
@SuppressWarnings("ReferenceEquality") // What is only equal is just encoded again.
final class Encoder {
  private List<Object> lastValues = List.of();
  private byte[][] lastCells = new byte[0][];

  /** The row must have passed {@code Keys}, since a lone surrogate would be stored as "?". */
  byte[][] encode(List<Object> values) {
    if (values != lastValues) {
      byte[][] cells = new byte[values.size()][];
      for (int i = 0; i < cells.length; i++) {
        cells[i] = encode(values.get(i));
      }
      lastValues = values;
      lastCells = cells;
    }
    return lastCells;
  }

  private byte[] encode(Object value) {
    for (int i = 0; i < lastCells.length; i++) {
      if (lastValues.get(i) == value) {
        return lastCells[i];
      }
    }
    return value instanceof String text
        ? text.getBytes(UTF_8)
        : ByteUtils.getArray(
            CodecRegistry.DEFAULT.codecFor(value).encode(value, ProtocolVersion.DEFAULT));
  }
}
