package io.triplesink.formats.internal.file;

import io.triplesink.formats.record.Limits;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/** A stream's bytes, with line numbers and with lookahead of just over one record. */
final class Lookahead {
  static final int END = -1;

  /** Enough of a record for the decoder to see that it is too large. */
  static final int REACH = Limits.RECORD_BYTES + 1;

  private final InputStream in;
  private byte[] buffer = new byte[1 << 16];
  private int start;
  private int end;
  private long line = 1;

  Lookahead(InputStream in) {
    this.in = in;
  }

  /** The line that the next byte is on. */
  long line() {
    return line;
  }

  /** The byte so far ahead, or {@link #END} past the stream's end or the lookahead. */
  int peek(int offset) throws IOException {
    while (offset >= end - start) {
      if (offset >= REACH || !fill()) {
        return END;
      }
    }
    return buffer[start + offset] & 0xFF;
  }

  /** The offset of the first line feed from an offset on, or of the end. */
  int lineEnd(int from) throws IOException {
    int offset = from;
    for (int b = peek(offset); b != '\n' && b != END; b = peek(offset)) {
      offset++;
    }
    return offset;
  }

  /** The offset of the first byte from an offset on that is no space, tab or carriage return. */
  int afterSpaces(int from) throws IOException {
    int offset = from;
    for (int b = peek(offset); b == ' ' || b == '\t' || b == '\r'; b = peek(offset)) {
      offset++;
    }
    return offset;
  }

  /** Consumes and returns bytes that have been peeked at. */
  byte[] take(int length) {
    byte[] bytes = Arrays.copyOfRange(buffer, start, start + length);
    skip(length);
    return bytes;
  }

  /** Consumes bytes that have been peeked at. */
  void skip(int length) {
    for (int i = start; i < start + length; i++) {
      line += buffer[i] == '\n' ? 1 : 0;
    }
    start += length;
  }

  /** Consumes the rest of the line, however long, and its line feed. */
  void skipLine() throws IOException {
    for (long current = line; line == current && peek(0) != END; ) {
      int length = lineEnd(0);
      skip(peek(length) == END ? length : length + 1);
    }
  }

  private boolean fill() throws IOException {
    if (end == buffer.length) {
      int held = end - start;
      byte[] next = held > buffer.length / 2 ? new byte[Math.min(2 * held, REACH)] : buffer;
      System.arraycopy(buffer, start, next, 0, held);
      buffer = next;
      start = 0;
      end = held;
    }
    int count = in.read(buffer, end, buffer.length - end);
    end += Math.max(count, 0);
    return count >= 0;
  }
}
