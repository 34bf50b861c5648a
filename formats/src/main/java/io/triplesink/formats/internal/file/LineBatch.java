package io.triplesink.formats.internal.file;

import io.triplesink.formats.record.Format;
import io.triplesink.formats.record.Piece;
import java.io.ByteArrayOutputStream;
import java.util.function.Consumer;

/** Gathers lines into pieces. */
final class LineBatch {
  private static final int PIECE_BYTES = 64 << 10;

  /** A line this long may be over the key limits, so it goes alone and is reported by itself. */
  private static final int LONG_LINE_BYTES = 16 << 10;

  private final Format format;
  private final Consumer<Piece> out;
  private final ByteArrayOutputStream lines = new ByteArrayOutputStream();
  private long firstLine;

  LineBatch(Format format, Consumer<Piece> out) {
    this.format = format;
    this.out = out;
  }

  /** Adds a line that has no line feed. */
  void add(byte[] text, long line) {
    if (text.length > LONG_LINE_BYTES) {
      addAlone(text, line);
      return;
    }
    if (lines.size() == 0) {
      firstLine = line;
    }
    lines.writeBytes(text);
    lines.write('\n');
    if (lines.size() >= PIECE_BYTES) {
      flush();
    }
  }

  void addAlone(byte[] text, long line) {
    flush();
    out.accept(new Piece(text, format.contentType(), line));
  }

  void flush() {
    if (lines.size() > 0) {
      byte[] value = lines.toByteArray();
      lines.reset();
      out.accept(new Piece(value, format.contentType(), firstLine));
    }
  }
}
