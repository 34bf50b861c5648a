package io.triplesink.graph.internal.lookup;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.datastax.oss.driver.api.core.data.ByteUtils;
import io.triplesink.graph.internal.keyspace.Keyspace;
import io.triplesink.graph.internal.read.Plan;
import io.triplesink.graph.internal.read.Position;
import io.triplesink.graph.internal.table.Select;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.List;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Where a paged lookup goes on. It names its plan, because the tables order triples differently, so
 * a lookup that began before a cutover must end on the table where it began.
 *
 * @param digest of the position and of what is looked up, so that no other lookup takes it
 */
record Cursor(String plan, String digest, Position position) {
  static Cursor of(Keyspace keyspace, Plan plan, Position position) {
    Select select = plan.parts().get(0);
    String signed =
        List.of(
                keyspace.names().of(select.table()),
                new TreeMap<>(select.fixed()),
                new TreeMap<>(select.filters()),
                position.text(Cursor::encode))
            .toString();
    UUID digest = UUID.nameUUIDFromBytes(signed.getBytes(UTF_8));
    return new Cursor(plan.name(), Long.toHexString(digest.getMostSignificantBits()), position);
  }

  static Cursor parse(String text) {
    try {
      String[] fields = text.split("\\.", 3);
      return new Cursor(
          fields[0],
          fields[1],
          Position.parse(
              fields[2], state -> ByteBuffer.wrap(Base64.getUrlDecoder().decode(state))));
    } catch (RuntimeException e) {
      throw new IllegalArgumentException("the cursor is not one that a lookup returned", e);
    }
  }

  /** Where a plan starts for a cursor, or for none. */
  static Position start(Keyspace keyspace, Plan plan, @Nullable Cursor cursor) {
    if (cursor != null && !cursor.equals(of(keyspace, plan, cursor.position()))) {
      throw foreign();
    }
    return cursor == null ? Position.START : cursor.position();
  }

  static IllegalArgumentException foreign() {
    return new IllegalArgumentException("the cursor belongs to another collection or pattern");
  }

  String text() {
    return plan + "." + digest + "." + position.text(Cursor::encode);
  }

  private static String encode(ByteBuffer state) {
    return Base64.getUrlEncoder().withoutPadding().encodeToString(ByteUtils.getArray(state));
  }
}
