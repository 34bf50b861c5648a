package io.triplesink.formats.internal.csv;

import io.triplesink.formats.internal.csv.Rows.Row;
import io.triplesink.formats.internal.mapping.Mapping;
import io.triplesink.formats.record.BadRecordException;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;

/** What a table's first row may be, when it is no header that is known. */
final class FirstRow {
  private static final Pattern HEADING =
      Pattern.compile(
          "(?i)(subj(e[ck]t)?|pred(icate)?|obj(e[ck]t)?|head|tail|rel(ation(ship)?)?|source|target"
              + "|src|dst|from|to|entity|node|edge|property|attribute|value|col(umn)?"
              + "|:?(start|end)_id|[头尾]?实体|关系|[主谓宾]语)[ _]?(\\d+|id|name)?");

  /** An IRI, a blank node, a path, an id of Wikidata's, a number, or a tagged or typed literal. */
  private static final Pattern IDENTIFIER =
      Pattern.compile("(?s)(https?://|urn:|<\\w+:|_:|/\\w).*|[pq]?\\d+|.*\"(@|\\^\\^).+");

  /** What programs write for columns that have no names. */
  private static final List<List<String>> NUMBERED =
      List.of(List.of("0", "1", "2"), List.of("1", "2", "3"));

  private FirstRow() {}

  /** Whether its cells are words that headers use. A row with none below it must have three. */
  static boolean resemblesHeader(Row row, boolean alone) {
    return cells(row).stream().filter(cell -> HEADING.matcher(cell).matches()).count()
            >= (alone ? 3 : 2)
        || new Columns(row).fitting(Mapping.USUAL).isPresent();
  }

  /**
   * Whether three columns show that they start with a triple. A header can be any words, so it
   * takes a sign: an identifier, a subject or object that comes again as one, or a predicate that
   * does.
   */
  static boolean isTriple(Rows rows) throws IOException {
    Row row = rows.next();
    List<String> first = row == null ? List.of() : cells(row);
    if (first.size() < 3 || NUMBERED.contains(first.subList(0, 3))) {
      return false;
    }
    if (first.stream().anyMatch(cell -> IDENTIFIER.matcher(cell).matches())) {
      return true;
    }
    try {
      while ((row = rows.next()) != null) {
        if (recursIn(first, cells(row))) {
          return true;
        }
      }
    } catch (BadRecordException e) {
      // The start of a file may end within a cell. A real fault is met again when rows are read.
    }
    return false;
  }

  /** The same row again is no sign, since files that were joined repeat their header. */
  private static boolean recursIn(List<String> first, List<String> other) {
    if (other.size() < 3 || other.equals(first)) {
      return false;
    }
    List<String> ends = List.of(other.get(0), other.get(2));
    return other.get(1).equals(first.get(1))
        || ends.contains(first.get(0))
        || (!first.get(2).isEmpty() && ends.contains(first.get(2)));
  }

  private static List<String> cells(Row row) {
    return row.cells().stream().map(CsvTable::name).toList();
  }
}
