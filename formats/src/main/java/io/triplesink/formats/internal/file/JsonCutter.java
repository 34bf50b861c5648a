package io.triplesink.formats.internal.file;

import io.triplesink.formats.record.BadRecordException;
import io.triplesink.formats.record.Format;
import io.triplesink.formats.record.Limits;
import io.triplesink.formats.record.Piece;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.function.Consumer;

/** Cuts JSON into lines, documents of several lines, and the elements of large arrays. */
public final class JsonCutter {
  private static final int LARGE_ARRAY_BYTES = 256 << 10;

  private final Lookahead input;
  private final Consumer<Piece> out;

  private JsonCutter(InputStream in, Consumer<Piece> out) {
    this.input = new Lookahead(in);
    this.out = out;
  }

  public static void cut(InputStream in, Consumer<Piece> out) throws IOException {
    ChunkJoiner joiner = new ChunkJoiner(out);
    new JsonCutter(in, joiner).documents();
    joiner.flush();
  }

  private void documents() throws IOException {
    while (input.peek(0) != Lookahead.END) {
      int first = input.peek(input.afterSpaces(0));
      if (first == '\n' || first == Lookahead.END) {
        input.skipLine();
      } else {
        document(first == '[');
      }
    }
  }

  private void document(boolean array) throws IOException {
    JsonExtent extent = JsonExtent.measure(input, array ? LARGE_ARRAY_BYTES : Lookahead.REACH);
    if (array && !extent.closed() && extent.length() >= LARGE_ARRAY_BYTES) {
      elements();
    } else if (extent.lines() && extent.length() > Limits.RECORD_BYTES) {
      throw stop(Limits.TOO_LARGE);
    } else if (extent.lines() && extent.closed()) {
      emit(extent.length());
    } else {
      emit(extent.lines() ? brokenDocumentEnd() : input.lineEnd(0));
      input.skipLine();
    }
  }

  /** Keeps a broken document's indented lines with it, lest one of them pass for a record. */
  private int brokenDocumentEnd() throws IOException {
    int end = input.lineEnd(0);
    for (int at = end; input.peek(at) == '\n'; at = input.lineEnd(at + 1)) {
      int text = input.afterSpaces(at + 1);
      int first = input.peek(text);
      if (first == '\n' || first == Lookahead.END) {
        continue;
      }
      if (text == at + 1 && first != '}' && first != ']') {
        break;
      }
      end = input.lineEnd(text);
    }
    return end;
  }

  private void elements() throws IOException {
    int separator = takeSymbol();
    while (separator != ']') {
      skipWhitespace();
      JsonExtent extent = JsonExtent.measure(input, Lookahead.REACH);
      if (extent.length() > Limits.RECORD_BYTES) {
        throw stop(Limits.TOO_LARGE);
      }
      if (!extent.closed() || extent.length() == 0) {
        throw stop("malformed JSON: expected a whole element of the array");
      }
      long line = input.line();
      ByteBuffer array = ByteBuffer.allocate(extent.length() + 2);
      array.put((byte) '[').put(input.take(extent.length())).put((byte) ']');
      out.accept(new Piece(array.array(), Format.JSON.contentType(), line));
      separator = takeSymbol();
      if (separator != ',' && separator != ']') {
        throw stop("malformed JSON: expected ',' or ']' after an element of the array");
      }
    }
  }

  private int takeSymbol() throws IOException {
    skipWhitespace();
    int symbol = input.peek(0);
    input.skip(symbol == Lookahead.END ? 0 : 1);
    return symbol;
  }

  private void skipWhitespace() throws IOException {
    while (input.peek(0) == '\n' || input.afterSpaces(0) > 0) {
      input.skip(Math.max(1, input.afterSpaces(0)));
    }
  }

  private void emit(int length) {
    long line = input.line();
    out.accept(new Piece(input.take(length), Format.JSON.contentType(), line));
  }

  private BadRecordException stop(String cause) {
    return BadRecordException.at(input.line(), 0, cause);
  }
}
