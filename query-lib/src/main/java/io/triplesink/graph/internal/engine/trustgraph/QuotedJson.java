package io.triplesink.graph.internal.engine.trustgraph;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.triplesink.graph.text.Term;
import java.util.HexFormat;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A quoted triple as TrustGraph stores it, which is as Python's {@code json.dumps} writes it. The
 * text is a key, so every byte counts, and writing it is not left to a library.
 */
final class QuotedJson {
  /**
   * Each level of nesting doubles the backslashes, so a text too long for a key is left unended.
   */
  private static final int LONGEST = 65_535;

  static final String START = "{\"s\": ";
  private static final String ESCAPED = "\"\\\n\r\t\b\f";
  private static final String ESCAPES = "\"\\nrtbf";
  private static final ObjectMapper JSON = new ObjectMapper();

  private QuotedJson() {}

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
      Term.Quoted triple = triple(text).normal();
      boolean storable = UTF_8.newEncoder().canEncode(triple.spelling());
      return storable && write(triple).equals(text) ? triple : null;
    } catch (IllegalArgumentException | JsonProcessingException e) {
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

  private static Term.Quoted triple(String json) throws JsonProcessingException {
    JsonNode triple = JSON.readTree(json);
    return new Term.Quoted(term(triple.path("s")), term(triple.path("p")), term(triple.path("o")));
  }

  private static Term term(JsonNode term) throws JsonProcessingException {
    UnaryOperator<String> field = name -> term.path(name).asText();
    return switch (field.apply("type")) {
      case "i" -> new Term.Iri(field.apply("iri"));
      case "b" -> new Term.Blank(field.apply("id"));
      case "l" ->
          Verbatim.literal(field.apply("value"), field.apply("datatype"), field.apply("language"));
      case "t" -> triple(field.apply("triple"));
      default -> throw new IllegalArgumentException("no term");
    };
  }
}
