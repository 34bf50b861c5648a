package io.triplesink.formats.internal.file;

import io.triplesink.formats.record.Limits;
import java.io.IOException;

/**
 * How far a JSON value reaches, going by its brackets and quotes. Whether it is well formed is for
 * the decoder to say, so that a bad value can be passed on untouched.
 *
 * @param length the bytes looked at
 * @param closed whether the value ends there
 * @param lines whether it takes more than one line
 */
record JsonExtent(int length, boolean closed, boolean lines) {
  /** Measures the value at the input's start, giving up after {@code limit} bytes. */
  static JsonExtent measure(Lookahead input, int limit) throws IOException {
    int depth = 0;
    int previous = ',';
    boolean lines = false;
    int i = 0;
    for (; i < limit; i++) {
      int b = input.peek(i);
      boolean opens = b == '{' || b == '[';
      boolean closes = b == '}' || b == ']';
      if (depth == 0 && (closes || b == ',' || b == '\n' || b == Lookahead.END)) {
        return new JsonExtent(i, true, false);
      }
      // A bracket where no value can start is the next record, after one that was cut short.
      if (b == Lookahead.END || (opens && previous != ',' && previous != ':' && previous != '[')) {
        break;
      }
      if (b == '"') {
        i = stringEnd(input, i);
        if (input.peek(i) != '"') {
          break;
        }
      }
      depth += opens ? 1 : closes ? -1 : 0;
      if (closes && depth == 0) {
        return new JsonExtent(i + 1, true, lines);
      }
      lines |= b == '\n';
      // Lines that were all cut short nest ever deeper, and each would be measured to the end.
      if (lines && depth > Limits.DEPTH) {
        break;
      }
      previous = b > ' ' ? b : previous;
    }
    return new JsonExtent(i, false, lines);
  }

  private static int stringEnd(Lookahead input, int quote) throws IOException {
    boolean escaped = false;
    for (int i = quote + 1; ; i++) {
      int b = input.peek(i);
      if (b == Lookahead.END || b == '\n' || (b == '"' && !escaped)) {
        return i;
      }
      escaped = b == '\\' && !escaped;
    }
  }
}
