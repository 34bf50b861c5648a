package io.triplesink.graph.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What a source says of its claim, such as its confidence or its evidence: the members of a JSON
 * object, of up to 64 KiB.
 */
public final class ClaimProperties {
  /** The most that they take as JSON, in UTF-8. */
  public static final int MOST_BYTES = 64 << 10;

  /** No property. */
  public static final ClaimProperties NONE = new ClaimProperties(Map.of(), "{}");

  private static final int MOST_DEPTH = 100;
  private static final int MOST_DIGITS = 900;

  private final Map<String, Object> values;
  private final String json;

  /** Jackson is slow to start, and most programs never need it. */
  private static final class Json {
    static final JsonMapper MAPPER =
        JsonMapper.builder()
            .enable(
                DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS,
                DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .build();
  }

  private ClaimProperties(Map<String, Object> values, String json) {
    this.values = values;
    this.json = json;
  }

  /**
   * Takes texts, numbers, booleans, and lists and maps of those. A null counts as absent.
   *
   * @throws IllegalArgumentException for any other value, or if they are too large
   */
  public static ClaimProperties of(Map<String, ?> properties) {
    Map<String, Object> values = members(properties, 0);
    if (values.isEmpty()) {
      return NONE;
    }
    long letters = 0;
    for (Object value : values.values()) {
      letters += value instanceof String text ? text.length() : 0;
    }
    if (letters > MOST_BYTES) {
      throw tooLarge();
    }
    try {
      // As bytes, Jackson escapes a lone surrogate, which UTF-8 could not store.
      byte[] json = Json.MAPPER.writeValueAsBytes(values);
      if (json.length > MOST_BYTES) {
        throw tooLarge();
      }
      return new ClaimProperties(values, new String(json, UTF_8));
    } catch (JsonProcessingException e) {
      throw new IllegalArgumentException(
          "the properties are not JSON: " + e.getOriginalMessage(), e);
    }
  }

  /** Reads a JSON object. Empty text stands for none. */
  public static ClaimProperties parse(String json) {
    try {
      if (json.isEmpty()) {
        return NONE;
      }
      if (Json.MAPPER.readValue(json, Object.class) instanceof Map<?, ?> object) {
        return of(members(object, 0));
      }
      throw new IllegalArgumentException("the properties are not a JSON object");
    } catch (JsonProcessingException e) {
      throw new IllegalArgumentException(
          "the properties are not JSON: " + e.getOriginalMessage(), e);
    }
  }

  /** In order of name. Each number is a {@link BigDecimal}. */
  public Map<String, Object> asMap() {
    return values;
  }

  /** Whether there is no property. */
  public boolean isEmpty() {
    return values.isEmpty();
  }

  /** The JSON object, with no spaces. Equal properties have the same text. */
  @Override
  public String toString() {
    return json;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ClaimProperties properties && json.equals(properties.json);
  }

  @Override
  public int hashCode() {
    return json.hashCode();
  }

  private static IllegalArgumentException tooLarge() {
    return new IllegalArgumentException(
        "the properties are over the limit of " + (MOST_BYTES >> 10) + " KiB");
  }

  private static Map<String, Object> members(Map<?, ?> object, int depth) {
    Map<String, Object> members = new TreeMap<>();
    object.forEach(
        (name, value) -> {
          if (value != null) {
            members.put(String.valueOf(name), value(value, depth + 1));
          }
        });
    return Collections.unmodifiableMap(members);
  }

  private static Object value(Object value, int depth) {
    if (depth > MOST_DEPTH) {
      throw new IllegalArgumentException("the properties nest over " + MOST_DEPTH + " levels");
    }
    if (value instanceof String || value instanceof Boolean) {
      return value;
    }
    if (value instanceof Map<?, ?> object) {
      return members(object, depth);
    }
    if (value instanceof List<?> list) {
      return list.stream().map(each -> each == null ? null : value(each, depth + 1)).toList();
    }
    if (value instanceof Number number) {
      return decimal(number.toString())
          .orElseThrow(
              () -> new IllegalArgumentException("a property is a number that JSON cannot hold"));
    }
    throw new IllegalArgumentException(
        "a property is a " + value.getClass().getSimpleName() + ", which JSON cannot hold");
  }

  /** The number that a text spells, unless it is too long to be read quickly. */
  public static Optional<BigDecimal> decimal(String text) {
    try {
      return text.length() > MOST_DIGITS ? Optional.empty() : Optional.of(new BigDecimal(text));
    } catch (NumberFormatException e) {
      return Optional.empty();
    }
  }
}
