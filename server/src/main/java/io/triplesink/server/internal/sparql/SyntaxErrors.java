package io.triplesink.server.internal.sparql;

import io.triplesink.graph.text.Printable;
import io.triplesink.server.internal.http.Refusal;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.jena.sparql.lang.sparql_12.javacc.ParseException;
import org.apache.jena.sparql.lang.sparql_12.javacc.SPARQLParser12Constants;
import org.apache.jena.sparql.lang.sparql_12.javacc.Token;

/** Says what is wrong with a query in its writer's words, and not in the grammar's. */
final class SyntaxErrors {
  private static final int MOST_EXPECTED = 10;

  private SyntaxErrors() {}

  static Refusal of(Throwable cause) {
    if (cause instanceof ParseException parse && parse.currentToken != null) {
      Token found = parse.currentToken.next;
      return invalid(
          found.kind == SPARQLParser12Constants.EOF
              ? "it ends too soon" + expected(parse)
              : unexpected(found.image, found.beginLine, found.beginColumn) + expected(parse));
    }
    return invalid(Printable.of(String.valueOf(cause.getMessage()).lines().findFirst().orElse("")));
  }

  /** Text that is no token at all. */
  static Refusal unreadable(String text, int line, int column) {
    boolean quoted = text.startsWith("'") || text.startsWith("\"");
    return invalid(
        unexpected(text.strip(), line, column)
            + (quoted
                ? ": the text is not closed on its line, or has a bad escape"
                : ": it is not a keyword, ?variable, <IRI>, prefix:name or quoted text"));
  }

  private static String unexpected(String text, int line, int column) {
    return "unexpected %s at line %d, column %d".formatted(Printable.quoted(text), line, column);
  }

  private static String expected(ParseException parse) {
    List<String> names =
        Stream.of(parse.expectedTokenSequences)
            .map(tokens -> name(parse.tokenImage[tokens[0]]))
            .distinct()
            .toList();
    return ": expected "
        + String.join(", ", names.subList(0, Math.min(names.size(), MOST_EXPECTED)))
        + (names.size() > MOST_EXPECTED ? ", among others" : "");
  }

  /** The grammar quotes keywords and signs, and names the other tokens. */
  private static String name(String image) {
    return switch (image.replaceAll("[_\\d].*|>$", "")) {
      case "<EOF" -> "the end";
      case "<IRIref" -> "an <IRI>";
      case "<PNAME" -> "a prefix:name";
      case "<BLANK", "<ANON" -> "a blank node";
      case "<VAR" -> "a ?variable";
      case "<LANG" -> "a @language";
      case "<INTEGER", "<DECIMAL", "<DOUBLE" -> "a number";
      case "<STRING" -> "a quoted text";
      case "<NIL" -> "\"(\"";
      case "\"a\"" -> image;
      default -> image.toUpperCase(Locale.ROOT);
    };
  }

  private static Refusal invalid(String reason) {
    return Refusal.badRequest("query is not valid: " + reason);
  }
}
