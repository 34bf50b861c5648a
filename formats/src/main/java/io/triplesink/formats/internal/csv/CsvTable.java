package io.triplesink.formats.internal.csv;

import io.triplesink.formats.internal.csv.Rows.Row;
import io.triplesink.formats.internal.mapping.Mapping;
import io.triplesink.formats.internal.mapping.Pointer;
import io.triplesink.formats.internal.record.Fault;
import io.triplesink.formats.internal.term.Terms;
import io.triplesink.formats.record.BadRecordException;
import io.triplesink.formats.record.Format;
import io.triplesink.formats.record.Limits;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.QuoteMode;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * How a table is written, as its start shows. What the start leaves open is refused, not guessed.
 *
 * @param header the names of the columns. A table without a header gets one, on line 0.
 * @param cells the columns of the subject, predicate and object
 */
public record CsvTable(CSVFormat dialect, Row header, List<Integer> cells) {
  /** The dialect in which tables are written. */
  public static final CSVFormat QUOTED =
      CSVFormat.RFC4180.builder().setQuoteMode(QuoteMode.ALL).get();

  private static final int SAMPLE_ROWS = 100;
  private static final CSVFormat TABS = separatedBy('\t');
  private static final List<CSVFormat> DIALECTS = List.of(TABS, separatedBy(','), separatedBy(';'));
  private static final String NAME_COLUMNS =
      "name the columns, with --field subject=NAME or fields.subject, and so on";
  private static final Pattern TEXT_AFTER_QUOTE =
      Pattern.compile("(?m)(^|\t)\"[^\"\t\r\n]*\"[^\"\t\r\n]");

  /** The first rows, as one dialect reads them. */
  private record Sample(CSVFormat dialect, List<Row> rows, @Nullable BadRecordException fault) {
    static Sample of(String start, CSVFormat dialect) throws IOException {
      List<Row> rows = new ArrayList<>();
      Rows all = new Rows(new StringReader(start), dialect);
      try {
        int cells = 0;
        for (Row row;
            rows.size() < SAMPLE_ROWS
                && cells < Limits.MAPPED_VALUES
                && (row = all.next()) != null; ) {
          rows.add(row);
          cells += row.cells().size();
        }
        return new Sample(dialect, rows, null);
      } catch (BadRecordException e) {
        return new Sample(dialect, rows, e);
      }
    }

    Optional<Row> header(Mapping mapping) {
      return rows.stream().filter(row -> new Columns(row).fitting(mapping).isPresent()).findFirst();
    }

    /** If the first row has a space after every separator, such spaces were typed for looks. */
    CSVFormat dialectFor(Row first) {
      boolean spaced = first.cells().stream().skip(1).allMatch(cell -> cell.startsWith(" "));
      return dialect.builder().setIgnoreSurroundingSpaces(spaced).get();
    }

    int width() {
      return rows.stream().mapToInt(Row::width).max().orElse(0);
    }

    long rowsAsWideAsFirst() {
      return rows.stream().filter(row -> row.cells().size() == rows.get(0).cells().size()).count();
    }
  }

  /** The table that starts with this text, unless it has no rows. */
  public static Optional<CsvTable> of(String start, Format format, Mapping mapping)
      throws IOException {
    List<Sample> samples = new ArrayList<>();
    for (CSVFormat dialect : DIALECTS) {
      Sample sample = Sample.of(start, dialect);
      if (sample.rows().isEmpty() && sample.fault() == null) {
        return Optional.empty();
      }
      // Spreadsheets quote the cells of TSV. Most programs do not, so theirs may start with a
      // quote.
      if (dialect.equals(TABS)
          && sample.fault() != null
          && TEXT_AFTER_QUOTE.matcher(start).find()) {
        sample = Sample.of(start, TABS.builder().setQuote(null).get());
      }
      samples.add(sample);
    }
    Optional<CsvTable> headed =
        samples.stream()
            .filter(sample -> !isNumbered(mapping) && sample.header(mapping).isPresent())
            .min(Comparator.comparingLong(sample -> sample.header(mapping).orElseThrow().line()))
            .map(sample -> byNames(sample, mapping));
    return headed.isPresent() ? headed : Optional.of(byPositions(start, samples, format, mapping));
  }

  /** The rows below the header. */
  public Rows rows(Reader text) throws IOException {
    Rows rows = new Rows(text, dialect);
    Row row = hasHeader() ? rows.next() : null;
    while (row != null && row.line() < header.line()) {
      row = rows.next();
    }
    return rows;
  }

  public boolean hasHeader() {
    return header.line() > 0;
  }

  /**
   * Whether a row is the header again, as in files that were joined.
   *
   * @throws BadRecordException if its order is another, by which the rows below would be misread
   */
  public boolean repeatsHeader(Row row) {
    String first = name(row.cells().get(0));
    if (!hasHeader() || header.cells().stream().noneMatch(cell -> name(cell).equals(first))) {
      return false;
    }
    List<String> names = names(header);
    List<String> found = names(row);
    if (!found.equals(names) && found.containsAll(names) && names.containsAll(found)) {
      throw BadRecordException.at(
          row.line(), 0, "the header is repeated in another order: cut the file there");
    }
    return found.equals(names);
  }

  private static List<String> names(Row row) {
    return row.cells().stream().limit(row.width()).map(CsvTable::name).toList();
  }

  /** Quotes that follow a byte-order mark are still in the cell. */
  static String name(String cell) {
    return StringUtils.strip(Terms.trimmed(cell), "\uFEFF\"").toLowerCase(Locale.ROOT);
  }

  private static CSVFormat separatedBy(char delimiter) {
    return CSVFormat.RFC4180.builder().setDelimiter(delimiter).get();
  }

  private static CsvTable byNames(Sample sample, Mapping mapping) {
    Row header = sample.header(mapping).orElseThrow();
    for (Row row : sample.rows().subList(0, sample.rows().indexOf(header))) {
      if (row.cells().stream().filter(cell -> !cell.isBlank()).count() >= 3) {
        throw BadRecordException.at(
            row.line(),
            0,
            "this may be a triple, or a title above the header on line %d: remove it, or move it below"
                .formatted(header.line()));
      }
    }
    CSVFormat dialect = sample.dialectFor(header);
    List<String> names = header.cells().stream().map(Terms::trimmed).toList();
    return new CsvTable(dialect, new Row(names, header.line()), new Columns(header).cells(mapping));
  }

  private static CsvTable byPositions(
      String start, List<Sample> samples, Format format, Mapping mapping) throws IOException {
    boolean numbered = isNumbered(mapping);
    List<Sample> fitting =
        samples.stream()
            .filter(sample -> !sample.rows().isEmpty() && fits(sample.rows().get(0), mapping))
            .sorted(Comparator.comparingLong(Sample::rowsAsWideAsFirst).reversed())
            .toList();
    if (fitting.isEmpty()) {
      throw unmatched(samples, mapping);
    }
    Sample best = fitting.get(0);
    Row first = best.rows().get(0);
    boolean tabs = format == Format.TSV && best.equals(samples.get(0));
    if (!tabs
        && fitting.size() > 1
        && fitting.get(1).rowsAsWideAsFirst() == best.rowsAsWideAsFirst()) {
      throw new BadRecordException(
          "line %d: the cells may be separated by either of %s: add a header, or quote them"
              .formatted(
                  first.line(),
                  Fault.list(
                      fitting.stream().map(it -> it.dialect().getDelimiterString()).toList())));
    }
    boolean alone = best.rows().size() == 1;
    boolean headed = FirstRow.resemblesHeader(first, alone);
    if (!numbered
        && (headed
            || !(alone
                || FirstRow.isTriple(new Rows(new StringReader(start), best.dialectFor(first)))))) {
      throw new BadRecordException(
          "line %d: %s may be a header or a triple. If a header, %s. If subject, predicate and object, add the header s,p,o%s"
              .formatted(
                  first.line(),
                  Fault.list(first.cells()),
                  NAME_COLUMNS,
                  headed ? "" : " or use the numbers 1, 2 and 3 as names"));
    }
    int width = numbered ? first.cells().size() : 3;
    Row names = new Row(IntStream.rangeClosed(1, width).mapToObj(i -> "column " + i).toList(), 0);
    return new CsvTable(
        best.dialectFor(first),
        headed ? first : names,
        numbered ? new Columns(names).cells(mapping) : List.of(0, 1, 2));
  }

  private static boolean fits(Row first, Mapping mapping) {
    return isNumbered(mapping)
        ? new Columns(first).fitting(mapping).isPresent()
        : !mapping.namesCells() && first.cells().size() >= 3 && first.width() <= 3;
  }

  private static BadRecordException unmatched(List<Sample> samples, Mapping mapping) {
    Sample widest = samples.stream().max(Comparator.comparingInt(Sample::width)).orElseThrow();
    Optional<BadRecordException> fault =
        samples.stream()
            .flatMap(sample -> Optional.ofNullable(sample.fault()).stream())
            .findFirst();
    if (widest.width() < 3 && fault.isPresent()) {
      return fault.get();
    }
    Row row = widest.rows().stream().filter(it -> it.width() == widest.width()).findFirst().get();
    mapping.cells().forEach(new Columns(row)::require);
    if (row.width() == 3) {
      // Then it is a title that does not fit.
      row = widest.rows().get(0);
    }
    return new BadRecordException(
        "line %d: %s is no known header, nor three cells. Remove a title, or %s"
            .formatted(row.line(), Fault.list(row.cells()), NAME_COLUMNS));
  }

  private static boolean isNumbered(Mapping mapping) {
    return mapping.cells().stream()
        .allMatch(cell -> cell.steps().size() == 1 && Pointer.position(cell.steps().get(0)) >= 0);
  }
}
