package io.triplesink.graph.internal.trustgraph;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.triplesink.graph.text.Term;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/**
 * A quoted triple as TrustGraph stores it, which is as Python's {@code json.dumps} writes it. The
 * text is a key, so every byte counts, and it is not left to a library.
 */
final class QuotedJson {
  /**
   * Each level of nesting doubles the backslashes, so a text too long for a key is left unended.
   */
  private static final int LONGEST = 65_535;

  static final String START = "{\"s\": ";
  private static final String ESCAPED = "\"\\\n\r\t\b\f";
  private static final String ESCAPES = "\"\\nrtbf";

  private final String text;
  private int position;

  private QuotedJson(String text) {
    this.text = text;
  }

  static String write(Term.Quoted triple) {
    return START
        + write(triple.s(), ", \"p\": ")
        + write(triple.p(), ", \"o\": ")
        + write(triple.o(), "}");
  }

  /** The normal triple that is written exactly so, if there is one and a cell can hold it. */
  static Term.@Nullable Quoted read(String text) {
    if (!text.startsWith(START)) {
      return null;
    }
    try {
      Term.Quoted triple = new QuotedJson(text).triple().normal();
      boolean storable = UTF_8.newEncoder().canEncode(triple.spelling());
      return storable && write(triple).equals(text) ? triple : null;
    } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
      return null;
    }
  }

  private static String write(Term term, String after) {
    String fields;
    if (term instanceof Term.Iri named) {
      fields = "\"i\"" + field("iri", named.iri());
    } else if (term instanceof Term.Blank blank) {
      fields = "\"b\"" + field("id", blank.label());
    } else if (term instanceof Term.Literal literal) {
      fields =
          "\"l\""
              + field("value", literal.text())
              + optional("datatype", literal.datatype())
              + optional("language", literal.language());
    } else {
      fields = "\"t\"" + field("triple", write((Term.Quoted) term));
    }
    return "{\"type\": " + fields + "}" + after;
  }

  private static String optional(String name, @Nullable String value) {
    return value == null || value.isEmpty() ? "" : field(name, value);
  }

  private static String field(String name, String value) {
    StringBuilder out = new StringBuilder(", \"").append(name).append("\": \"");
    for (int i = 0; i < value.length() && out.length() <= LONGEST; i++) {
      char c = value.charAt(i);
      if (ESCAPED.indexOf(c) >= 0) {
        out.append('\\').append(ESCAPES.charAt(ESCAPED.indexOf(c)));
      } else if (c < ' ' || c > '~') {
        out.append("\\u").append(HexFormat.of().toHexDigits(c));
      } else {
        out.append(c);
      }
    }
    return out.append('"').toString();
  }

  private Term.Quoted triple() {
    return new Term.Quoted(term(START), term(", \"p\": "), term(", \"o\": "));
  }

  private Term term(String before) {
    if (!skip(before + "{\"type\": \"")) {
      throw new IllegalArgumentException("no term");
    }
    Term term =
        switch (string()) {
          case "i" -> new Term.Iri(value("iri"));
          case "b" -> new Term.Blank(value("id"));
          case "l" -> Verbatim.literal(value("value"), value("datatype"), value("language"));
          default -> new QuotedJson(value("triple")).triple();
        };
    skip("}");
    return term;
  }

  private String value(String name) {
    return skip(", \"" + name + "\": \"") ? string() : "";
  }

  private boolean skip(String expected) {
    if (!text.startsWith(expected, position)) {
      return false;
    }
    position += expected.length();
    return true;
  }

  /** The rest of a string, and its closing quote. */
  private String string() {
    StringBuilder out = new StringBuilder();
    while (!skip("\"")) {
      if (skip("\\u")) {
        out.append((char) HexFormat.fromHexDigits(text, position, position + 4));
        position += 4;
      } else if (skip("\\")) {
        out.append(ESCAPED.charAt(ESCAPES.indexOf(text.charAt(position++))));
      } else {
        out.append(text.charAt(position++));
      }
    }
    return out.toString();
  }
}
