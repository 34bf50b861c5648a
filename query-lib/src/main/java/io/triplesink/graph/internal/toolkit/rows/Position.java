package io.triplesink.graph.internal.toolkit.rows;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.datastax.oss.driver.api.core.data.ByteUtils;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Where a reading of {@link Rows} goes on.
 *
 * @param part which of its selects
 * @param state Cassandra's paging state there or a merge's last row, and empty at the start
 * @param token that of the last row read, in a select that spans the ring. Without one, such a
 *     select starts again.
 */
public record Position(int part, ByteBuffer state, @Nullable Long token) {
  public static final Position START = startOf(0);

  static Position startOf(int part) {
    return new Position(part, ByteBuffer.allocate(0), null);
  }

  boolean isStart() {
    return !state.hasRemaining();
  }

  /** The position after a place in a merge's order. No UTF-8 holds the byte that ends each text. */
  public static Position at(List<String> order) {
    ByteArrayOutputStream state = new ByteArrayOutputStream();
    for (String text : order) {
      state.writeBytes(text.getBytes(UTF_8));
      state.write(0xFF);
    }
    return new Position(0, ByteBuffer.wrap(state.toByteArray()), null);
  }

  public List<String> order() {
    byte[] bytes = ByteUtils.getArray(state);
    List<String> order = new ArrayList<>();
    for (int start = 0, end = 0; end < bytes.length; end++) {
      if (bytes[end] == (byte) 0xFF) {
        order.add(new String(bytes, start, end - start, UTF_8));
        start = end + 1;
      }
    }
    return order;
  }

  /** Reads {@link #text}, with the function that undoes the one given there. */
  public static Position parse(String text, Function<String, byte[]> state) {
    String[] fields = text.split("\\.", -1);
    return new Position(
        fields.length > 1 ? Integer.parseUnsignedInt(fields[1]) : 0,
        ByteBuffer.wrap(state.apply(fields[0])),
        fields.length > 2 ? Long.valueOf(fields[2]) : null);
  }

  public String text(Function<byte[], String> state) {
    String place = token != null ? "." + part + "." + token : part > 0 ? "." + part : "";
    return state.apply(ByteUtils.getArray(this.state)) + place;
  }
}
