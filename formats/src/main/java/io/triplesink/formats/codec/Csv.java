package io.triplesink.formats.codec;

import io.triplesink.formats.internal.csv.CsvTable;
import io.triplesink.formats.internal.record.Extras;
import io.triplesink.graph.model.Claim;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.text.Printable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Exports cells as CSV that a spreadsheet, or a terminal, takes for text. For one thread. */
public final class Csv {
  public static final String HEADER = "subject,predicate,object";
  public static final String HEADER_WITH_SOURCE = HEADER + ",g";
  public static final String HEADER_WITH_PROPERTIES = HEADER_WITH_SOURCE + "," + Extras.PROPERTIES;

  private static final Pattern FORMULA = Pattern.compile("[\t\r\n]|[\\s\\p{Z}]*+[-=+@－＝＋＠]");
  private static final Pattern NUMBER = Pattern.compile("[-+]\\d+(\\.\\d+)?([eE][-+]?\\d+)?");
  private static final Pattern BETWEEN_BREAKS = Pattern.compile("[^\t\r\n]+|\r(?!\n)");

  private long altered;

  /** The row, without its line end. */
  public String row(Triple triple) {
    // Every cell is quoted, or a spreadsheet that cuts at semicolons could find a formula inside.
    return CsvTable.QUOTED.format(safe(triple.s()), safe(triple.p()), safe(triple.o()));
  }

  /** The same, with a source in a fourth column. */
  public String row(Triple triple, String source) {
    return CsvTable.QUOTED.format(
        safe(triple.s()), safe(triple.p()), safe(triple.o()), safe(source));
  }

  /** The same, with the properties as JSON in a fifth. */
  public String row(Claim claim) {
    return row(claim.triple(), claim.source())
        + ","
        + CsvTable.QUOTED.format(safe(claim.properties().toString()));
  }

  /** How many cells so far were not written exactly. */
  public long altered() {
    return altered;
  }

  private String safe(String cell) {
    String text =
        BETWEEN_BREAKS
            .matcher(cell)
            .replaceAll(part -> Matcher.quoteReplacement(Printable.of(part.group())));
    boolean formula = FORMULA.matcher(text).lookingAt() && !NUMBER.matcher(text).matches();
    altered += formula || !text.equals(cell) ? 1 : 0;
    return formula ? "'" + text : text;
  }
}
