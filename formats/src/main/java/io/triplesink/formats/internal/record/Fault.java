package io.triplesink.formats.internal.record;

import io.triplesink.graph.text.Printable;
import java.util.Collection;
import java.util.Optional;
import java.util.StringJoiner;
import org.apache.commons.lang3.StringUtils;

/** What is wrong with a value, as the rest of a sentence that begins "triple 3" or "the key". */
public final class Fault extends RuntimeException {
  private static final int NAME_CHARS = 40;
  private static final int LIST_CHARS = 160;

  public Fault(String phrase) {
    super(phrase, null, false, false);
  }

  /** Runs an action. Returns the phrase of its fault, if it has one. */
  public static Optional<String> of(Runnable action) {
    try {
      action.run();
      return Optional.empty();
    } catch (Fault e) {
      return Optional.ofNullable(e.getMessage());
    } catch (IllegalArgumentException e) {
      return Optional.of("cannot be stored: " + e.getMessage());
    }
  }

  /** The first of a user's names, for a message. */
  public static String list(Collection<String> names) {
    StringJoiner list = new StringJoiner(", ");
    for (String name : names) {
      String quoted = StringUtils.abbreviate(Printable.quoted(name), "...\"", NAME_CHARS);
      if (list.length() + quoted.length() > LIST_CHARS) {
        return list + " and more";
      }
      list.add(quoted);
    }
    return list.toString();
  }
}
