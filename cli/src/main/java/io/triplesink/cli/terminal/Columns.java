package io.triplesink.cli.terminal;

import io.triplesink.graph.text.Printable;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Lines up rows of text. */
public final class Columns {
  private static final int WIDEST = 60;

  private final int[] widths;

  /** Takes its widths from some rows. A longer cell is never cut: it pushes the next ones along. */
  public Columns(List<List<String>> rows) {
    widths =
        IntStream.range(0, rows.get(0).size())
            .map(column -> rows.stream().mapToInt(row -> width(row.get(column))).max().orElse(0))
            .map(width -> Math.min(width, WIDEST))
            .toArray();
  }

  /** All the rows, lined up and indented. */
  public static Stream<String> indented(List<List<String>> rows) {
    return rows.isEmpty()
        ? Stream.empty()
        : rows.stream().map(new Columns(rows)::line).map("  "::concat);
  }

  public String line(List<String> row) {
    StringBuilder line = new StringBuilder();
    for (int column = 0; column < row.size() - 1; column++) {
      String cell = row.get(column);
      line.append(cell).append(" ".repeat(2 + Math.max(0, widths[column] - width(cell))));
    }
    return line.append(row.get(row.size() - 1)).toString();
  }

  private static int width(String cell) {
    String shown = Printable.of(cell);
    return shown.codePointCount(0, shown.length());
  }
}
