package io.triplesink.formats.internal.csv;

import static java.util.Objects.requireNonNull;

import io.triplesink.formats.internal.record.BoundedReader;
import io.triplesink.formats.internal.term.Terms;
import io.triplesink.formats.record.BadRecordException;
import io.triplesink.formats.record.Limits;
import java.io.FilterReader;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVException;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;

/** The rows of a table that are not empty, each with its line. */
public final class Rows {
  /** A row, and the line where it starts. */
  public record Row(List<String> cells, long line) {
    /** How many cells it has, without the blank ones at its end. */
    int width() {
      int width = cells.size();
      while (width > 0 && Terms.trimmed(cells.get(width - 1)).isEmpty()) {
        width--;
      }
      return width;
    }
  }

  private static final Pattern ROW_IN_CELL = Pattern.compile("\n[^\t\n]++\t[^\t\n]++\t");

  private final boolean tabs;
  private final BoundedReader text;
  private final CSVParser parser;
  private final Iterator<CSVRecord> records;
  private long line;
  private int separators;

  Rows(Reader text, CSVFormat dialect) throws IOException {
    this.tabs = dialect.getDelimiterString().equals("\t");
    this.text = new BoundedReader(text);
    this.parser = dialect.parse(counted(this.text, dialect.getDelimiterString().charAt(0)));
    this.records = parser.iterator();
  }

  /** The next row, or null at the end. */
  public @Nullable Row next() throws IOException {
    while (true) {
      line = parser.getCurrentLineNumber() + 1;
      separators = 0;
      text.restart(line);
      try {
        if (!records.hasNext()) {
          return null;
        }
      } catch (UncheckedIOException e) {
        throw refusal(requireNonNull(e.getCause()), line);
      }
      Row row = new Row(List.of(records.next().values()), line);
      // TSV is often written with no quoting, so two stray quotes would swallow the rows between.
      if (tabs && row.cells().stream().anyMatch(cell -> ROW_IN_CELL.matcher(cell).find())) {
        throw BadRecordException.at(
            line, 0, "a quoted cell holds what may be rows: mend its quotes, or save it as CSV");
      }
      if (row.width() > 0) {
        return row;
      }
    }
  }

  /** The parser holds a whole row, and each cell takes far more memory than its separator. */
  private Reader counted(Reader text, char separator) {
    return new FilterReader(text) {
      @Override
      public int read(char[] buffer, int offset, int length) throws IOException {
        int count = super.read(buffer, offset, length);
        for (int i = offset; i < offset + count; i++) {
          if (buffer[i] == separator && ++separators > Limits.MAPPED_VALUES) {
            throw BadRecordException.at(
                line, 0, "the row is over the limit of " + Limits.MAPPED_VALUES + " separators");
          }
        }
        return count;
      }
    };
  }

  private static BadRecordException refusal(IOException cause, long line) throws IOException {
    if (cause instanceof CharacterCodingException) {
      return new BadRecordException("the file is not UTF-8, on or after line " + line);
    }
    if (cause instanceof CSVException) {
      return BadRecordException.at(
          line,
          0,
          "a cell that starts with a quote must end with one, and have those inside it doubled");
    }
    throw cause;
  }
}
