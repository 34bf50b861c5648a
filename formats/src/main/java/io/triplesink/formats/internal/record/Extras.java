package io.triplesink.formats.internal.record;

import io.triplesink.graph.model.ClaimProperties;
import io.triplesink.graph.text.Printable;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/**
 * A triple's other fields, which may become its claims' properties. A value is worked out only if
 * it is kept, and may then throw a {@link Fault}.
 */
public final class Extras {
  /** The field whose members are properties, whatever they hold. */
  public static final String PROPERTIES = "properties";

  /** It is never added to. */
  public static final Extras NONE = new Extras();

  /** As programs write numbers. An id such as {@code 007} or {@code 12e3} is none. */
  private static final Pattern NUMBER =
      Pattern.compile(
          "-?((0|[1-9]\\d*+)([eE][-+]\\d++)?|(0|[1-9]\\d*+)?\\.\\d++([eE][-+]?\\d++)?)");

  private final Map<String, Supplier<Object>> values = new LinkedHashMap<>();

  public void add(String name, Supplier<Object> value) {
    values.merge(
        name,
        value,
        (first, second) ->
            () -> {
              if (!first.get().equals(second.get())) {
                throw twice(name);
              }
              return first.get();
            });
  }

  /** Adds a value from a format that has only text. An empty one is absent. */
  public void addText(String name, String text) {
    if (name.equalsIgnoreCase(PROPERTIES) && text.startsWith("{")) {
      try {
        ClaimProperties.parse(text).asMap().forEach((member, value) -> add(member, () -> value));
        return;
      } catch (IllegalArgumentException notJson) {
        // Then it is a text like any other.
      }
    }
    if (!text.isEmpty() && !name.isBlank()) {
      add(name, () -> typed(text));
    }
  }

  public static Fault twice(String name) {
    return new Fault("gives its property " + Printable.quoted(name) + " twice");
  }

  Map<String, Supplier<Object>> values() {
    return values;
  }

  private static Object typed(String text) {
    String bare = text.strip();
    if (bare.equalsIgnoreCase("true") || bare.equalsIgnoreCase("false")) {
      return Boolean.valueOf(bare);
    }
    return NUMBER.matcher(bare).matches() ? number(bare) : text;
  }

  /** A number, or its text if it is one that JSON lacks, such as NaN. */
  public static Object number(String text) {
    return ClaimProperties.decimal(text).<Object>map(number -> number).orElse(text);
  }
}
