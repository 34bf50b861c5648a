package io.triplesink.server.internal.lookup;

import io.triplesink.graph.text.Printable;
import io.triplesink.server.internal.http.Refusal;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The checks that parameters and JSON fields share. Each refusal names the one at fault. */
final class Arguments {
  private Arguments() {}

  /** A misspelt name would otherwise widen a lookup without a word. */
  static void checkKnown(Iterable<String> names, List<String> known) {
    for (String name : names) {
      if (!known.contains(name)) {
        throw Refusal.badRequest(
            Printable.quoted(name)
                + " is unknown: expected "
                + (known.isEmpty() ? "no parameter" : "one of " + known));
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
