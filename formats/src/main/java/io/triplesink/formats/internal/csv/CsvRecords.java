package io.triplesink.formats.internal.csv;

import io.triplesink.formats.internal.csv.Rows.Row;
import io.triplesink.formats.internal.mapping.Field;
import io.triplesink.formats.internal.mapping.Mapping;
import io.triplesink.formats.internal.mapping.Shape;
import io.triplesink.formats.internal.record.ChangeCollector;
import io.triplesink.formats.internal.record.Envelope;
import io.triplesink.formats.internal.record.Extras;
import io.triplesink.formats.internal.record.Fault;
import io.triplesink.formats.internal.term.Terms;
import io.triplesink.formats.record.BadRecordException;
import io.triplesink.formats.record.Format;
import io.triplesink.graph.model.Triple;
import java.io.IOException;
import java.io.StringReader;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the triples in a record of CSV or TSV. A column means what a JSON field of its name does.
 */
public record CsvRecords(Terms terms, boolean tenants, ChangeCollector changes) {
  private static final Pattern NEO4J_TYPE = Pattern.compile(":\\w+(\\[])?$");

  public void read(String text, Format format, Mapping mapping) throws IOException {
    CsvTable table =
        CsvTable.of(text, format, mapping)
            .orElseThrow(() -> new BadRecordException("the record is empty"));
    changes.mayBeCut();
    Rows rows = table.rows(new StringReader(text));
    Function<Row, Envelope> envelopes = envelopes(table, mapping);
    Function<Row, Extras> extras = extras(table, mapping);
    boolean mayLackPredicate =
        new Columns(table.header()).shape(mapping).filter(Shape::mayLackPredicate).isPresent();
    for (Row next = rows.next(); next != null; next = rows.next()) {
      Row row = next;
      if (!table.repeatsHeader(row)) {
        changes.moveTo(row.line(), "row");
        Fault.of(
                () ->
                    changes.add(
                        triple(table, row, mayLackPredicate),
                        extras.apply(row),
                        envelopes.apply(row)))
            .ifPresent(changes::reject);
      }
    }
  }

  private Triple triple(CsvTable table, Row row, boolean mayLackPredicate) {
    Row header = table.header();
    List<Integer> at = table.cells();
    // A blank cell too many may be the last column's, pushed out by a separator within a cell.
    boolean wide =
        row.width() > header.width()
            || (row.cells().size() > header.cells().size() && !at.contains(header.width() - 1));
    if (row.cells().size() < header.width() || wide) {
      throw new Fault(
          "has %d %s, expected %d%s"
              .formatted(
                  row.cells().size(),
                  row.cells().size() == 1 ? "cell" : "cells",
                  header.width(),
                  wide ? ": quote a cell that holds the separator" : ""));
    }
    if (row.cells().get(0).startsWith("\uFEFF")) {
      throw new Fault("starts with a byte-order mark, as where files were joined: remove it");
    }
    String predicate = cell(row, at.get(1));
    return new Triple(
        cell(row, at.get(0)),
        mayLackPredicate && predicate.isBlank() ? Shape.UNNAMED_PREDICATE : predicate,
        cell(row, at.get(2)));
  }

  private String cell(Row row, int column) {
    return terms.cell(column < row.cells().size() ? row.cells().get(column) : "");
  }

  private Function<Row, Envelope> envelopes(CsvTable table, Mapping mapping) {
    Columns columns = new Columns(table.header());
    columns.require(mapping.collection());
    columns.require(mapping.source());
    int collection = besideCells(table, columns.find(mapping.collection(), Field.COLLECTION));
    int user = tenants ? besideCells(table, columns.find(Field.USER)) : Columns.NONE;
    int op = besideCells(table, columns.find(Field.OP));
    int deleted = besideCells(table, columns.find(Field.DELETED));
    int graph = besideCells(table, columns.find(Field.GRAPH));
    int source = columns.find(mapping.source());
    return row ->
        new Envelope(
            text(row, collection),
            text(row, user),
            Envelope.op(text(row, op), text(row, deleted)),
            Stream.ofNullable(text(row, graph)).toList(),
            text(row, source),
            List.of());
  }

  /** The columns that have no other meaning. */
  private static Function<Row, Extras> extras(CsvTable table, Mapping mapping) {
    Columns columns = new Columns(table.header());
    Set<Integer> used = new HashSet<>(table.cells());
    Collections.addAll(used, columns.find(mapping.source()), columns.find(mapping.collection()));
    boolean typed = columns.shape(mapping).equals(Optional.of(Shape.NEO4J));
    List<String> names =
        table.header().cells().stream()
            .map(Terms::trimmed)
            .map(name -> typed ? NEO4J_TYPE.matcher(name).replaceFirst("") : name)
            .toList();
    int[] others =
        IntStream.range(0, names.size())
            .filter(at -> !used.contains(at) && !Field.isReserved(names.get(at)))
            .toArray();
    return row -> {
      Extras extras = others.length == 0 ? Extras.NONE : new Extras();
      for (int i = 0; i < others.length && others[i] < row.cells().size(); i++) {
        extras.addText(names.get(others[i]), row.cells().get(others[i]));
      }
      return extras;
    };
  }

  /** A column named "user" that holds the subject is not the tenant as well. */
  private static int besideCells(CsvTable table, int column) {
    return table.cells().contains(column) ? Columns.NONE : column;
  }

  private static @Nullable String text(Row row, int column) {
    boolean absent =
        column == Columns.NONE || column >= row.cells().size() || row.cells().get(column).isEmpty();
    return absent ? null : row.cells().get(column);
  }
}
