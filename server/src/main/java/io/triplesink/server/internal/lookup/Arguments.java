package io.triplesink.server.internal.lookup;

import io.triplesink.graph.text.Printable;
import io.triplesink.server.internal.http.Refusal;
import io.triplesink.server.internal.keyspace.ViewParameters;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The checks that parameters and JSON fields share. Each refusal names the one at fault. */
final class Arguments {
  private Arguments() {}

  /**
   * Every read also takes those of a view. A misspelt name would otherwise widen a lookup without a
   * word.
   */
  static void checkKnown(Iterable<String> names, List<String> own) {
    List<String> known = Stream.concat(own.stream(), ViewParameters.NAMES.stream()).toList();
    for (String name : names) {
      if (!known.contains(name)) {
        throw Refusal.badRequest(Printable.quoted(name) + " is unknown: expected one of " + known);
      }
    }
  }

  /** A read whose arguments, such as a cursor, only the library can check. */
  static <T> T checkedBy(Supplier<T> read) {
    try {
      return read.get();
    } catch (IllegalArgumentException e) {
      throw Refusal.badRequest(String.valueOf(e.getMessage()));
    }
  }

  static int count(String name, @Nullable String text, int absent, int most) {
    if (text == null) {
      return absent;
    }
    int count = text.matches("[0-9]{1,9}") ? Integer.parseInt(text) : 0;
    if (count < 1 || count > most) {
      throw Refusal.badRequest(
          name + " is " + Printable.quoted(text) + ": expected a whole number from 1 to " + most);
    }
    return count;
  }
}
