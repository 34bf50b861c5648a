package io.triplesink.graph.text;

import io.triplesink.graph.model.Triple;
import java.util.Locale;

/** Makes stored text safe to show: it cannot move a cursor, forge a log line or flip direction. */
public final class Printable {
  private static final int EXCERPT_CHARS = 120;

  private Printable() {}

  /** The text with its control characters written as escapes. */
  public static String of(String text) {
    StringBuilder out = new StringBuilder(text.length());
    text.codePoints().forEach(point -> append(out, point));
    return out.toString();
  }

  /** The start of the text, escaped and in quotes. */
  public static String quoted(String text) {
    boolean cut = text.length() > EXCERPT_CHARS;
    return '"' + of(cut ? text.substring(0, EXCERPT_CHARS) + "..." : text) + '"';
  }

  /** A number of things, such as "1,200 triples". */
  public static String count(long number, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
  }

  /** A triple's cells, each quoted. */
  public static String quoted(Triple triple) {
    return quoted(triple.s()) + " " + quoted(triple.p()) + " " + quoted(triple.o());
  }

  private static void append(StringBuilder out, int point) {
    switch (point) {
      case '\n' -> out.append("\\n");
      case '\r' -> out.append("\\r");
      case '\t' -> out.append("\\t");
      default -> {
        if (isUnsafe(point)) {
          out.append(String.format(Locale.ROOT, "\\u%04x", point));
        } else {
          out.appendCodePoint(point);
        }
      }
    }
  }

  private static boolean isUnsafe(int point) {
    boolean separatorOrDirection =
        (point >= 0x2028 && point <= 0x202e) || (point >= 0x2066 && point <= 0x2069);
    return Character.isISOControl(point)
        || separatorOrDirection
        || Character.getType(point) == Character.SURROGATE;
  }
}
