package io.triplesink.graph.text;

import java.util.HexFormat;
import java.util.List;

/**
 * The one full spelling of each term. Stored cells depend on it, so it is not left to a library's
 * writer, which may change.
 */
final class TermWriter {
  private static final HexFormat HEX = HexFormat.of().withUpperCase();

  private TermWriter() {}

  static String write(Term term) {
    return term(new StringBuilder(), term).toString();
  }

  private static StringBuilder term(StringBuilder out, Term term) {
    if (term instanceof Term.Iri named) {
      return name(out.append('<'), named.iri()).append('>');
    }
    if (term instanceof Term.Blank blank) {
      return name(out.append("_:"), blank.label());
    }
    if (term instanceof Term.Quoted triple) {
      out.append(Term.Quoted.START);
      List.of(triple.s(), triple.p(), triple.o()).forEach(part -> term(out, part).append(' '));
      return out.append(")>>");
    }
    Term.Literal literal = (Term.Literal) term;
    String text = literal.text().replace("\\", "\\\\").replace("\"", "\\\"");
    out.append('"').append(text.replace("\n", "\\n").replace("\r", "\\r")).append('"');
    if (!literal.language().isEmpty()) {
      return out.append('@').append(literal.language());
    }
    String datatype = literal.datatype();
    return datatype == null ? out : name(out.append("^^<"), datatype).append('>');
  }

  private static StringBuilder name(StringBuilder out, String name) {
    for (int i = 0; i < name.length(); i++) {
      char c = name.charAt(i);
      if (Term.Iri.excludes(c)) {
        out.append("\\u").append(HEX.toHexDigits(c));
      } else {
        out.append(c);
      }
    }
    return out;
  }
}
