package io.triplesink.graph.text;

import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/**
 * The inverse of {@link TermWriter}. It reads loosely, and then compares with the true spelling.
 */
final class TermReader {
  private final String text;
  private int position;

  private TermReader(String text) {
    this.text = text;
  }

  /** The normal term that is spelled exactly so, if there is one. */
  static @Nullable Term read(String text) {
    if (!text.startsWith("<") && !text.startsWith("\"") && !text.startsWith("_:")) {
      return null;
    }
    try {
      Term term = new TermReader(text).term(0).normal();
      return term.spelling().equals(text) ? term : null;
    } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
      return null;
    }
  }

  private Term term(int depth) {
    if (depth < Term.DEPTH && skip(Term.Quoted.START)) {
      Term term = new Term.Quoted(part(depth), part(depth), part(depth));
      skip(")>>");
      return term;
    }
    if (skip("<")) {
      return new Term.Iri(through('>'));
    }
    if (skip("_:")) {
      return new Term.Blank(before(' '));
    }
    skip("\"");
    String lexical = through('"');
    if (skip("@")) {
      return new Term.Literal(lexical, null, before(' '));
    }
    return new Term.Literal(lexical, skip("^^<") ? through('>') : null, "");
  }

  private Term part(int depth) {
    Term term = term(depth + 1);
    skip(" ");
    return term;
  }

  private boolean skip(String expected) {
    boolean found = text.startsWith(expected, position);
    position += found ? expected.length() : 0;
    return found;
  }

  private String through(char end) {
    String content = before(end);
    position++;
    return content;
  }

  private String before(char end) {
    StringBuilder out = new StringBuilder();
    while (position < text.length() && text.charAt(position) != end) {
      char c = text.charAt(position++);
      out.append(c == '\\' ? escaped() : c);
    }
    return out.toString();
  }

  private char escaped() {
    char c = text.charAt(position++);
    return switch (c) {
      case 'n' -> '\n';
      case 'r' -> '\r';
      case 'u' -> {
        position += 4;
        yield (char) HexFormat.fromHexDigits(text, position - 4, position);
      }
      default -> c;
    };
  }
}
