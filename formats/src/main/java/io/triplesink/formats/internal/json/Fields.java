package io.triplesink.formats.internal.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.triplesink.formats.internal.mapping.Field;
import io.triplesink.formats.internal.record.Envelope;
import io.triplesink.formats.internal.record.Fault;
import java.io.IOException;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The known fields of a JSON object. One given twice is a fault only if it is asked for. */
final class Fields implements Value {
  /** An object with no field. */
  static final Fields NONE = new Fields(Map.of());

  static final Value CONFLICT = new Other("two values");

  /** A larger object is a map, whose keys are data and too many to search for each triple. */
  private static final int ANY_CASE_FIELDS = 64;

  private final Map<Field, Value> values = new EnumMap<>(Field.class);
  private Map<String, Value> all;
  private @Nullable String unknown;

  private Fields(Map<String, Value> all) {
    this.all = all;
  }

  /** Reads the object that starts at the current token, leaving {@code triples} to the caller. */
  static Fields read(JsonParser parser, Json.Reading<Value> triples) throws IOException {
    return read(parser, triples, false);
  }

  /** The same for what may be a triple. It also keeps the fields that may be properties. */
  static Fields readTriple(JsonParser parser, Json.Reading<Value> triples) throws IOException {
    return read(parser, triples, true);
  }

  private static Fields read(JsonParser parser, Json.Reading<Value> triples, boolean others)
      throws IOException {
    Fields fields = new Fields(Map.of());
    while (parser.nextToken() != JsonToken.END_OBJECT) {
      String name = parser.currentName();
      Field field = Field.named(name);
      parser.nextToken();
      if (field == null) {
        fields.unknown = name;
        if (others) {
          fields.keep(name, OtherFields.read(name, parser));
        } else {
          parser.skipChildren();
        }
      } else {
        Value value =
            switch (field) {
              case TRIPLES -> triples.from(parser);
              case SOURCES -> Value.readList(parser);
              default -> Value.read(parser);
            };
        fields.values.merge(field, value, Fields::reconcile);
        if (others && !field.isReserved()) {
          fields.keep(name, value);
        }
      }
    }
    return fields;
  }

  /** Reads the object that starts at the current token, and keeps its unknown fields too. */
  static Fields readAll(JsonParser parser, Json.Reading<Value> each) throws IOException {
    Fields fields = new Fields(new LinkedHashMap<>(4));
    while (parser.nextToken() != JsonToken.END_OBJECT) {
      String name = parser.currentName();
      Field field = Field.named(name);
      parser.nextToken();
      Value value = each.from(parser);
      fields.all.merge(name, value, Fields::reconcile);
      if (field == null) {
        fields.unknown = name;
      } else {
        fields.values.merge(field, value, Fields::reconcile);
      }
    }
    return fields;
  }

  private void keep(String name, Value value) {
    all = all.isEmpty() ? new LinkedHashMap<>(4) : all;
    all.merge(name, value, Fields::reconcile);
  }

  private static Value reconcile(Value first, Value second) {
    if (first.equals(NULL) || second.equals(NULL)) {
      return first.equals(NULL) ? second : first;
    }
    return first instanceof Scalar && first.equals(second) ? first : CONFLICT;
  }

  @Override
  public String kind() {
    return "a JSON object";
  }

  /**
   * Every field by its name, if it was read by {@link #readAll}, or those that {@link #readTriple}
   * keeps.
   */
  Map<String, Value> all() {
    return all;
  }

  /** The one of those that has this name, or else has it in another letter case. */
  @Nullable Value named(String name) {
    Value exact = all.get(name);
    if (exact != null || all.size() > ANY_CASE_FIELDS) {
      return exact;
    }
    return all.entrySet().stream()
        .filter(field -> field.getKey().equalsIgnoreCase(name))
        .map(Map.Entry::getValue)
        .reduce(Fields::reconcile)
        .orElse(null);
  }

  /** Whether it has a subject, a predicate and an object by their usual names. */
  boolean isTriple() {
    return find(Field.SUBJECT) != null
        && (find(Field.PREDICATE) != null || isMerge())
        && find(Field.OBJECT) != null;
  }

  /** Whether its op is one that needs no predicate. */
  boolean isMerge() {
    return values.get(Field.OP) instanceof Scalar op && Envelope.Op.isOfNames(op.text());
  }

  /** Whether it has a list of triples by the usual name. */
  boolean isBatch() {
    Value triples = find(Field.TRIPLES);
    if (triples == null) {
      // TrustGraph before v1.8 writes a list that was never set as null.
      return mentions(Field.TRIPLES)
          && find(Field.METADATA) instanceof Fields
          && Field.CELLS.stream().allMatch(cell -> find(cell) == null);
    }
    if (!(triples instanceof Tuple)) {
      throw Value.unexpected(triples, Field.TRIPLES, "an array");
    }
    if (isTriple()) {
      throw new Fault("has both a subject, predicate and object and a list of triples");
    }
    return true;
  }

  /** Whether the field is there, even as null. */
  boolean mentions(Field field) {
    return values.containsKey(field);
  }

  /** The name of some field that is not one of these. */
  @Nullable String other(Set<Field> allowed) {
    return values.keySet().stream()
        .filter(field -> !allowed.contains(field))
        .map(Field::toString)
        .findFirst()
        .orElse(unknown);
  }

  /** The field's value, unless it is missing or null. */
  @Nullable Value find(Field field) {
    Value value = values.get(field);
    if (CONFLICT.equals(value)) {
      throw new Fault("gives its " + field + " twice");
    }
    return NULL.equals(value) ? null : value;
  }

  Value get(Field field) {
    Value value = find(field);
    if (value == null) {
      throw new Fault("has no " + field);
    }
    return value;
  }

  /** The field's string, unless it is missing or null. */
  @Nullable String text(Field field) {
    Value value = find(field);
    if (value == null) {
      return null;
    }
    if (value instanceof Scalar scalar && scalar.isString()) {
      return scalar.text();
    }
    throw Value.unexpected(value, field, "text");
  }
}
