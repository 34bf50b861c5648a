package io.triplesink.graph.settings;

import io.triplesink.graph.text.Printable;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One setting. The parser throws {@link IllegalArgumentException} with what it expected.
 *
 * @param fallback the default, or null if the setting is required
 */
public record Setting<T>(
    String name, @Nullable String fallback, Function<String, T> parser, String doc) {
  /** Whether the value must never be shown. */
  public boolean isSecret() {
    return name.endsWith("password");
  }

  /** Reads a value, and names this setting if the value is wrong. */
  public T parse(String value) {
    try {
      return parser.apply(isSecret() ? value : value.strip());
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          name + " is " + Printable.quoted(value) + ": " + e.getMessage(), e);
    }
  }
}
