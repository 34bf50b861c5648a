package io.triplesink.graph.text;

import java.util.Locale;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The letter case of a language tag in a cell: a region in capitals, and a script with one. Stored
 * cells depend on it, for malformed tags too.
 */
final class TagCase {
  private static final String PRIVATE_USE = "x(?:-\\w{1,8}\\b)++";

  /** RFC 5646, but for a variant of four letters. Only the first group can have capitals. */
  private static final Pattern WELL_FORMED =
      Pattern.compile(
          "((?:[a-z]{2,3}\\b(?:-[a-z]{3}\\b){0,3}+|[a-z]{4,8}\\b)"
              + "(?>-[a-z]{4}\\b|(?!-[a-z]\\w{3}\\b))(?:-[a-z]{2}\\b|-\\d{3}\\b)?+)"
              + "(?:-\\w{4,8}\\b)*+(?:-[^x-](?:-\\w{2,8}\\b)++)*+(?:-%1$s)?+|%1$s"
                  .formatted(PRIVATE_USE));

  private TagCase() {}

  /** A tag, which may end in a direction. */
  static String usual(String language) {
    String lower = language.toLowerCase(Locale.ROOT);
    String tag = lower.split("--", 2)[0];
    Matcher parts = WELL_FORMED.matcher(tag);
    int end = parts.matches() ? Math.max(0, parts.end(1)) : tag.length();
    return byLength(lower.substring(0, end)) + lower.substring(end);
  }

  /** Takes each later subtag for what its length suggests, up to any extension. */
  private static String byLength(String subtags) {
    StringJoiner tag = new StringJoiner("-");
    boolean extension = false;
    for (String subtag : subtags.split("-", -1)) {
      int length = tag.length() == 0 || extension ? 0 : subtag.length();
      int capitals = length == 2 ? 2 : length == 4 ? 1 : 0;
      tag.add(subtag.substring(0, capitals).toUpperCase(Locale.ROOT) + subtag.substring(capitals));
      extension |= length == 1;
    }
    return tag.toString();
  }
}
