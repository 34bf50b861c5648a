package io.triplesink.formats.internal.file;

import io.triplesink.formats.internal.rdf.RdfParser;
import io.triplesink.formats.internal.record.Utf8;
import io.triplesink.formats.record.BadRecordException;
import io.triplesink.formats.record.Format;
import io.triplesink.formats.record.Piece;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Cuts N-Triples or N-Quads into runs of lines that parse, and single lines that do not. */
public record LineCutter(Format format, Predicate<Piece> shortcut, Consumer<Piece> out) {
  public void cut(InputStream in) throws IOException {
    Lookahead input = new Lookahead(in);
    LineBatch unchecked = new LineBatch(format, this::check);
    while (input.peek(0) != Lookahead.END) {
      long line = input.line();
      unchecked.add(input.take(input.lineEnd(0)), line);
      input.skipLine();
    }
    unchecked.flush();
  }

  private void check(Piece piece) {
    if (shortcut.test(piece)) {
      return;
    }
    byte[] bytes = piece.value();
    if (parses(bytes)) {
      out.accept(piece);
      return;
    }
    LineBatch checked = new LineBatch(format, out);
    long line = piece.line();
    for (int start = 0; start < bytes.length; line++) {
      int end = start;
      while (end < bytes.length && bytes[end] != '\n') {
        end++;
      }
      byte[] text = Arrays.copyOfRange(bytes, start, end);
      if (parses(text)) {
        checked.add(text, line);
      } else {
        checked.addAlone(text, line);
      }
      start = end + 1;
    }
    checked.flush();
  }

  private boolean parses(byte[] lines) {
    RdfParser parser = new RdfParser(format, "", null);
    try {
      parser.parse(Utf8.text("the line", lines), (triple, graph, line) -> {});
      return true;
    } catch (BadRecordException e) {
      return false;
    }
  }
}
