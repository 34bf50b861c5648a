package io.triplesink.graph.internal.toolkit.rows;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Some values of a text column. */
public sealed interface Filter {
  boolean has(String text);

  /** These values, which are in order. */
  record OneOf(List<String> values) implements Filter {
    @Override
    public boolean has(String text) {
      return values.contains(text);
    }
  }

  /** From one text, and before another unless that is null. */
  record Between(String from, @Nullable String to) implements Filter {
    @Override
    public boolean has(String text) {
      return compare(text, from) >= 0 && (to == null || compare(text, to) < 0);
    }
  }

  static Filter is(String text) {
    return new OneOf(List.of(text));
  }

  static Filter after(String text) {
    return new Between(text + '\0', null);
  }

  static Filter startingWith(String prefix) {
    for (int end = prefix.length(); end > 0; end = prefix.offsetByCodePoints(end, -1)) {
      int last = prefix.codePointBefore(end);
      if (last < Character.MAX_CODE_POINT) {
        int next = last == Character.MIN_SURROGATE - 1 ? Character.MAX_SURROGATE + 1 : last + 1;
        return new Between(
            prefix,
            prefix.substring(0, end - Character.charCount(last)) + Character.toString(next));
      }
    }
    return new Between(prefix, null);
  }

  /** The values in both, if there are any. */
  default Optional<Filter> and(Filter other) {
    if (this instanceof Between a && other instanceof Between b) {
      String from = compare(a.from, b.from) > 0 ? a.from : b.from;
      String to = a.to == null || (b.to != null && compare(b.to, a.to) < 0) ? b.to : a.to;
      return Optional.<Filter>of(new Between(from, to)).filter(both -> both.has(from));
    }
    if (this instanceof OneOf listed) {
      List<String> left = listed.values.stream().filter(other::has).toList();
      return left.isEmpty() ? Optional.empty() : Optional.of(new OneOf(left));
    }
    return other.and(this);
  }

  /** Cassandra's order of text, which is by code point, where Java's is by UTF-16 unit. */
  static int compare(String a, String b) {
    if (a.equals(b)) {
      return 0;
    }
    for (int i = 0; i < a.length() && i < b.length(); i++) {
      if (a.charAt(i) != b.charAt(i)) {
        return Integer.compare(a.codePointAt(i), b.codePointAt(i));
      }
    }
    return Integer.compare(a.length(), b.length());
  }

  /** The same for keys of several texts. */
  static int compareAll(List<?> a, List<?> b) {
    for (int i = 0; i < a.size() && i < b.size(); i++) {
      int order = compare((String) a.get(i), (String) b.get(i));
      if (order != 0) {
        return order;
      }
    }
    return Integer.compare(a.size(), b.size());
  }
}
