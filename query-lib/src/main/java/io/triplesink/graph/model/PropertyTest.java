package io.triplesink.graph.model;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A test of one property, such as {@code confidence>=0.5}.
 *
 * @param number the value as a number, if it is one and has no quotes
 */
record PropertyTest(String name, String operator, String value, Optional<BigDecimal> number) {
  private static final Pattern TEST =
      Pattern.compile("(?s)([^=!<>]++)(!=|<=|>=|=|<|>)(?![=<>])(.*)");

  static PropertyTest parse(String text) {
    Matcher parts = TEST.matcher(text);
    if (!parts.matches() || parts.group(1).isBlank() || parts.group(3).isBlank()) {
      throw new IllegalArgumentException(
          "a test is a property's name, one of = != < <= > >=, and a value, as in confidence>=0.5");
    }
    String value = parts.group(3).strip();
    boolean quoted = value.length() > 1 && value.startsWith("\"") && value.endsWith("\"");
    return new PropertyTest(
        parts.group(1).strip(),
        parts.group(2),
        quoted ? value.substring(1, value.length() - 1) : value,
        ClaimProperties.decimal(value));
  }

  boolean passes(ClaimProperties properties) {
    Object own = properties.asMap().get(name);
    if (own == null || own instanceof Map || own instanceof List) {
      return false;
    }
    int order;
    if (number.isPresent() && (own instanceof BigDecimal || !isEquality())) {
      Optional<BigDecimal> amount =
          own instanceof BigDecimal decimal
              ? Optional.of(decimal)
              : ClaimProperties.decimal(own.toString().strip());
      if (amount.isEmpty()) {
        return false;
      }
      order = amount.get().compareTo(number.get());
    } else {
      order = own.toString().compareTo(value);
    }
    return switch (operator) {
      case "=" -> order == 0;
      case "!=" -> order != 0;
      case "<" -> order < 0;
      case "<=" -> order <= 0;
      case ">" -> order > 0;
      default -> order >= 0;
    };
  }

  /** An id such as {@code 007} equals only its own text. */
  private boolean isEquality() {
    return operator.equals("=") || operator.equals("!=");
  }
}
