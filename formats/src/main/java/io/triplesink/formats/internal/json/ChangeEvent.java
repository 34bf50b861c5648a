package io.triplesink.formats.internal.json;

import io.triplesink.formats.internal.mapping.Field;
import io.triplesink.formats.internal.record.Fault;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Debezium's envelope, which holds a table's row before and after a change.
 *
 * @param op c for a row that was created, r read by a snapshot, u updated, d deleted, and t for a
 *     table that was truncated
 */
record ChangeEvent(String op, @Nullable Value before, @Nullable Value after) {
  /** The fault of an event that does not say what it takes away. */
  static final String NO_OLD_ROW =
      "is a change with no row under before, so the old triple stays: have the database log whole"
          + " rows, as with REPLICA IDENTITY FULL";

  private static final Set<String> OPS = Set.of("c", "r", "u", "d", "t");

  /** The event that a value is, if it is one. */
  static @Nullable ChangeEvent of(Value value) {
    return value instanceof Fields fields
            && fields.find(Field.OP) instanceof Value.Scalar op
            && OPS.contains(op.text())
            && (fields.all().containsKey("before") || fields.all().containsKey("after"))
        ? new ChangeEvent(op.text(), row(fields, "before"), row(fields, "after"))
        : null;
  }

  /** Whether the triple of the row {@link #before} ends. */
  boolean removes() {
    if (op.equals("t")) {
      throw new Fault(
          "says that its table was truncated, and names no row: delete the collection yourself");
    }
    return op.equals("u") || op.equals("d");
  }

  /** Whether the triple of the row {@link #after} begins. */
  boolean inserts() {
    return !op.equals("d");
  }

  private static @Nullable Value row(Fields event, String name) {
    Value row = event.all().get(name);
    return Value.NULL.equals(row) ? null : row;
  }
}
