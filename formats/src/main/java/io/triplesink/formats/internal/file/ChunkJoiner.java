package io.triplesink.formats.internal.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.triplesink.formats.internal.json.ChunkedFile;
import io.triplesink.formats.internal.record.Fault;
import io.triplesink.formats.record.BadRecordException;
import io.triplesink.formats.record.Format;
import io.triplesink.formats.record.Limits;
import io.triplesink.formats.record.Piece;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Joins the pieces of JSON that are chunks of one file, and replace it, into one record. As records
 * of their own, each would undo the one before.
 */
final class ChunkJoiner implements Consumer<Piece> {
  private static final String WAY_ON = ", or leave out the op and use --source and --replace";

  private final Consumer<Piece> out;
  private final Set<ChunkedFile> replaced = new HashSet<>();
  private final List<Piece> held = new ArrayList<>();
  private Optional<ChunkedFile> file = Optional.empty();
  private long heldBytes;
  private long pieces;

  ChunkJoiner(Consumer<Piece> out) {
    this.out = out;
  }

  @Override
  public void accept(Piece piece) {
    pieces++;
    Optional<ChunkedFile> next = fileOf(piece);
    if (!next.equals(file)) {
      flush();
      file = next;
      if (next.isPresent() && !replaced.add(next.get())) {
        throw refusal(piece, "lie apart, and these would undo the earlier ones: put them together");
      }
    }
    if (file.isEmpty()) {
      out.accept(piece);
      return;
    }
    held.add(piece);
    heldBytes += piece.value().length;
    if (heldBytes > Limits.RECORD_BYTES) {
      throw refusal(
          piece, "are over the limit of " + (Limits.RECORD_BYTES >> 20) + " MiB: drop their text");
    }
  }

  /**
   * Hands over what is held. An input that is one chunk does not show that its file has no more.
   */
  void flush() {
    if (!held.isEmpty()) {
      out.accept(pieces == 1 ? held.get(0) : joined());
      held.clear();
      heldBytes = 0;
    }
  }

  private Optional<ChunkedFile> fileOf(Piece piece) {
    if (file.isEmpty() && !text(piece).contains("\"relationships\"")) {
      return Optional.empty();
    }
    try {
      return ChunkedFile.of(piece.value());
    } catch (BadRecordException e) {
      // It may be one of the chunks, and with it they are a bad record, which replaces nothing.
      return file;
    }
  }

  /** Each chunk is in an array, and on the line that it had. */
  private Piece joined() {
    StringBuilder record = new StringBuilder();
    long line = held.get(0).line();
    for (Piece piece : held) {
      String chunk = text(piece);
      record.append("\n".repeat((int) Math.min(piece.line() - line, Short.MAX_VALUE)));
      record.append(chunk.stripLeading().startsWith("[") ? chunk : "[" + chunk + "]");
      line = piece.line() + chunk.chars().filter(c -> c == '\n').count();
    }
    return new Piece(
        record.toString().getBytes(ISO_8859_1), Format.JSON.contentType(), held.get(0).line());
  }

  /** A character for each byte, so that what is not UTF-8 is passed on as it is. */
  private static String text(Piece piece) {
    return new String(piece.value(), ISO_8859_1);
  }

  private BadRecordException refusal(Piece piece, String fault) {
    String name = Fault.list(List.of(file.orElseThrow().name()));
    return BadRecordException.at(
        piece.line(), 0, "the chunks that replace " + name + " " + fault + WAY_ON);
  }
}
