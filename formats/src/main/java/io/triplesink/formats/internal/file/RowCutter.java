package io.triplesink.formats.internal.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.triplesink.formats.internal.csv.CsvTable;
import io.triplesink.formats.internal.csv.Rows;
import io.triplesink.formats.internal.csv.Rows.Row;
import io.triplesink.formats.internal.mapping.Mapping;
import io.triplesink.formats.internal.record.ContentType;
import io.triplesink.formats.record.BadRecordException;
import io.triplesink.formats.record.FileSettings;
import io.triplesink.formats.record.Format;
import io.triplesink.formats.record.FormatSettings;
import io.triplesink.formats.record.Piece;
import io.triplesink.graph.settings.Settings;
import java.io.IOException;
import java.io.PushbackReader;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.commons.io.IOUtils;

/**
 * Cuts a table into records that each have its header. Their cells are all quoted, so that no
 * record is open to another reading than the file was.
 */
public final class RowCutter {
  private static final int START_CHARS = 256 << 10;
  private static final int PIECE_CHARS = 64 << 10;
  private static final Map<String, String> BARE =
      Map.of(
          FormatSettings.SUBJECT.name(), "1",
          FormatSettings.PREDICATE.name(), "2",
          FormatSettings.OBJECT.name(), "3");

  private RowCutter() {}

  public static void cut(Reader in, FileSettings file, Consumer<Piece> out) throws IOException {
    PushbackReader text = new PushbackReader(in, START_CHARS);
    Mapping mapping = Mapping.of(new Settings(file.settings()));
    Optional<CsvTable> found = CsvTable.of(start(text), file.format(), mapping);
    if (found.isEmpty()) {
      if (IOUtils.skip(text, START_CHARS + 1) > START_CHARS) {
        throw new BadRecordException("the first " + START_CHARS + " characters hold no row");
      }
      return;
    }
    CsvTable table = found.get();
    boolean bare = !table.hasHeader() && !mapping.namesCells();
    if (!table.hasHeader()) {
      file.notes().accept("no header was recognised, so the first row is read as a triple");
    }
    String type = Format.CSV.contentType() + ContentType.suffix(bare ? BARE : Map.of());
    String header = CsvTable.QUOTED.format(table.header().cells().toArray());
    Rows rows = table.rows(text);
    for (Row row = rows.next(); row != null; ) {
      StringBuilder piece = new StringBuilder(header);
      long first = row.line() - 1;
      // Empty lines keep each row on its line of the file, counted from the header's.
      for (long line = first; row != null && piece.length() < header.length() + PIECE_CHARS; ) {
        // No later piece would know of a header in another order, so that must end the file here.
        table.repeatsHeader(row);
        String cells = CsvTable.QUOTED.format(row.cells().toArray());
        piece.append("\n".repeat((int) Math.min(row.line() - line, PIECE_CHARS))).append(cells);
        line = row.line() + cells.lines().count() - 1;
        row = rows.next();
      }
      out.accept(new Piece(piece.toString().getBytes(UTF_8), type, first));
    }
  }

  private static String start(PushbackReader text) throws IOException {
    char[] start = new char[START_CHARS];
    try {
      int length = IOUtils.read(text, start);
      text.unread(start, 0, length);
      return new String(start, 0, length);
    } catch (CharacterCodingException e) {
      throw new BadRecordException("the file is not UTF-8: save it as CSV UTF-8");
    }
  }
}
