package io.triplesink.graph.internal.query;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.triplesink.graph.internal.toolkit.rows.Plan;
import io.triplesink.graph.internal.toolkit.rows.Position;
import io.triplesink.graph.internal.toolkit.rows.Select;
import java.util.Base64;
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
  static Cursor of(Reader reader, Plan plan, Position position) {
    Select select = plan.parts().get(0);
    String table = reader.keyspace().nameOf(select.table()) + reader.view().view().key();
    String signed =
        table + new TreeMap<>(select.fixed()) + new TreeMap<>(select.filters()) + text(position);
    UUID digest = UUID.nameUUIDFromBytes(signed.getBytes(UTF_8));
    return new Cursor(plan.name(), Long.toHexString(digest.getMostSignificantBits()), position);
  }

  static Cursor parse(String text) {
    try {
      String[] fields = text.split("\\.", 3);
      return new Cursor(
          fields[0], fields[1], Position.parse(fields[2], Base64.getUrlDecoder()::decode));
    } catch (RuntimeException e) {
      throw new IllegalArgumentException("the cursor is not one that a lookup returned", e);
    }
  }

  /** Where a plan's rows go on after a cursor, or with none their start. */
  static Position position(Reader reader, Plan plan, @Nullable String text) {
    Position from = text == null ? Position.START : parse(text).position();
    if (text != null && !parse(text).equals(of(reader, plan, from))) {
      throw foreign();
    }
    return from;
  }

  static IllegalArgumentException foreign() {
    return new IllegalArgumentException(
        "the cursor belongs to another collection, pattern or view");
  }

  String text() {
    return plan + "." + digest + "." + text(position);
  }

  private static String text(Position position) {
    return position.text(Base64.getUrlEncoder().withoutPadding()::encodeToString);
  }
}
