package io.triplesink.connector.internal.record;

import static java.util.Objects.requireNonNull;

import io.triplesink.formats.record.BadRecordException;
import io.triplesink.formats.record.Limits;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.kafka.connect.data.Date;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.data.Time;
import org.jspecify.annotations.Nullable;

/** Turns what a converter hands over into plain text, bytes, maps and lists. */
final class Structs {
  /** Protobuf 3 hands over a string that was never set as an empty one. */
  private static final Pattern UNSET_IF_EMPTY = Pattern.compile("(?i)op|collection|user|__deleted");

  private Structs() {}

  static Object plain(Object value, @Nullable Schema schema) {
    return plain(value, schema, 0);
  }

  private static Object plain(Object value, @Nullable Schema schema, int depth) {
    if (depth > Limits.DEPTH) {
      throw new BadRecordException(Limits.TOO_DEEP);
    }
    if (value instanceof Struct struct) {
      Map<Object, @Nullable Object> fields = new LinkedHashMap<>();
      for (Field field : struct.schema().fields()) {
        Object part = struct.get(field);
        if (!"".equals(part) || !UNSET_IF_EMPTY.matcher(field.name()).matches()) {
          fields.put(field.name(), inner(part, field.schema(), depth));
        }
      }
      return fields;
    }
    if (value instanceof Map<?, ?> map) {
      Map<Object, @Nullable Object> fields = new LinkedHashMap<>();
      map.forEach((name, part) -> fields.put(name, inner(part, elements(schema), depth)));
      return fields;
    }
    if (value instanceof List<?> list) {
      return list.stream().map(part -> inner(part, elements(schema), depth)).toList();
    }
    if (value instanceof ByteBuffer buffer) {
      byte[] bytes = new byte[buffer.remaining()];
      buffer.duplicate().get(bytes);
      return bytes;
    }
    return value instanceof java.util.Date date ? iso(date, schema) : value;
  }

  private static @Nullable Object inner(@Nullable Object part, @Nullable Schema schema, int depth) {
    return part == null ? null : plain(part, schema, depth + 1);
  }

  private static @Nullable Schema elements(@Nullable Schema schema) {
    boolean hasElements =
        schema != null && (schema.type() == Schema.Type.ARRAY || schema.type() == Schema.Type.MAP);
    return hasElements ? requireNonNull(schema).valueSchema() : null;
  }

  /** Connect has one class for all three, and tells them apart by the schema's name. */
  @SuppressWarnings("JavaUtilDate")
  private static String iso(java.util.Date date, @Nullable Schema schema) {
    DateTimeFormatter format =
        switch (schema == null ? "" : String.valueOf(schema.name())) {
          case Date.LOGICAL_NAME -> DateTimeFormatter.ISO_LOCAL_DATE;
          case Time.LOGICAL_NAME -> DateTimeFormatter.ISO_LOCAL_TIME;
          default -> DateTimeFormatter.ISO_OFFSET_DATE_TIME;
        };
    return format.format(Instant.ofEpochMilli(date.getTime()).atOffset(ZoneOffset.UTC));
  }
}
