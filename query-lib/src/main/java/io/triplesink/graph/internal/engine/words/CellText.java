package io.triplesink.graph.internal.engine.words;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.triplesink.graph.text.Term;
import java.net.URLDecoder;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a person reads in a cell. */
final class CellText {
  private static final Pattern BRACKETED = Pattern.compile("<[A-Za-z][A-Za-z0-9+.-]*:[^ <>]*>");
  private static final Pattern LITERAL =
      Pattern.compile("\"(.*)\"(@[A-Za-z0-9-]+|\\^\\^<[^ <>]*>)?", Pattern.DOTALL);
  private static final Pattern ESCAPE = Pattern.compile("\\\\(u[0-9A-Fa-f]{4}|[tbnrf\"\\\\])");

  private CellText() {}

  /**
   * An IRI's local name, or a literal's text. It is empty for a blank node, a triple term and a
   * literal with a datatype, which name nothing.
   */
  static String of(String cell) {
    if (isIri(cell)) {
      return unescaped(localName(cell));
    }
    if ((cell.startsWith("_:") && !cell.contains(" ")) || cell.startsWith("<<( ")) {
      return "";
    }
    Matcher literal = cell.startsWith("\"") ? LITERAL.matcher(cell) : null;
    if (literal == null || !literal.matches()) {
      return cell;
    }
    return cell.endsWith(">")
        ? ""
        : ESCAPE.matcher(literal.group(1)).replaceAll(found -> escaped(found.group(1)));
  }

  static boolean isIri(String cell) {
    return cell.startsWith("<")
        ? BRACKETED.matcher(cell).matches()
        : Term.Iri.isBare(cell) && !cell.contains(" ");
  }

  /** What follows the last {@code #} or {@code /}, or else the last colon. */
  static String localName(String iri) {
    int end = iri.length();
    while (end > 0 && "#/>".indexOf(iri.charAt(end - 1)) >= 0) {
      end--;
    }
    int cut = Math.max(iri.lastIndexOf('#', end - 1), iri.lastIndexOf('/', end - 1));
    return iri.substring((cut < 0 ? iri.lastIndexOf(':', end - 1) : cut) + 1, end);
  }

  private static String unescaped(String localName) {
    try {
      return localName.contains("%")
          ? URLDecoder.decode(localName.replace("+", "%2B"), UTF_8)
          : localName;
    } catch (IllegalArgumentException strayPercentSign) {
      return localName;
    }
  }

  private static String escaped(String code) {
    char meant =
        code.length() > 1
            ? (char) Integer.parseInt(code.substring(1), 16)
            : "\t\b\n\r\f\"\\".charAt("tbnrf\"\\".indexOf(code));
    // Half of a pair could not be stored.
    return Matcher.quoteReplacement(Character.isSurrogate(meant) ? " " : String.valueOf(meant));
  }
}
