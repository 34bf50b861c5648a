package io.triplesink.formats.internal.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.triplesink.formats.internal.mapping.Field;
import io.triplesink.formats.internal.record.ChangeCollector;
import io.triplesink.formats.internal.record.Fault;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** A JSON value: all of it, from {@link Tree}, or as much as a triple can need. */
sealed interface Value permits Value.Scalar, Value.Tuple, Value.Other, Fields {
  Value NULL = new Other("null");

  /** What to call this value in a message. */
  String kind();

  static Fault unexpected(Value found, Field field, String expected) {
    return new Fault("has " + found.kind() + " as its " + field + ", expected " + expected);
  }

  /** A string, or a number or boolean as written. */
  record Scalar(String text, JsonToken token) implements Value {
    boolean isString() {
      return token == JsonToken.VALUE_STRING;
    }

    @Override
    public String kind() {
      return isString() ? "text" : token.isNumeric() ? "a number" : "a boolean";
    }
  }

  /** An array: its size and at least its first three elements. */
  record Tuple(List<Value> first, int size) implements Value {
    @Override
    public String kind() {
      return "an array";
    }
  }

  /** A value that has no use. */
  record Other(String kind) implements Value {}

  /** Reads the value at the current token. What no triple needs is skipped, and takes no memory. */
  static Value read(JsonParser parser) throws IOException {
    JsonToken token = parser.currentToken();
    return switch (token) {
      case START_OBJECT -> Fields.read(parser, Value::read);
      case START_ARRAY -> tuple(parser);
      case VALUE_NULL -> NULL;
      case VALUE_EMBEDDED_OBJECT ->
          new Other("a Java " + parser.getEmbeddedObject().getClass().getSimpleName());
      default -> new Scalar(parser.getText(), token);
    };
  }

  /** The same, but an array keeps all of its elements, as far as they are scalars. */
  static Value readList(JsonParser parser) throws IOException {
    if (!parser.isExpectedStartArrayToken()) {
      return read(parser);
    }
    List<Value> elements = new ArrayList<>();
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      Value element = read(parser);
      elements.add(element instanceof Scalar ? element : new Other(element.kind()));
      ChangeCollector.checkCount(elements.size());
    }
    return new Tuple(elements, elements.size());
  }

  private static Tuple tuple(JsonParser parser) throws IOException {
    List<Value> first = new ArrayList<>(3);
    int size = 0;
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      if (size++ >= 3) {
        parser.skipChildren();
      } else if (parser.isExpectedStartArrayToken()) {
        parser.skipChildren();
        first.add(new Other("an array"));
      } else {
        first.add(read(parser));
      }
    }
    return new Tuple(first, size);
  }
}
