package io.triplesink.graph.text;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An RDF term. Normal terms and cells map one to one: a term is bare where it can be, and else
 * spelled out.
 */
public sealed interface Term {
  /** How deep triple terms may nest. */
  int DEPTH = 100;

  /** Any text is some term's cell. */
  static Term ofCell(String cell) {
    if (Iri.isBare(cell)) {
      return new Iri(cell);
    }
    Term spelled = spelledIn(cell);
    return spelled != null ? spelled : new Literal(cell);
  }

  /** The cell of a normal term. */
  default String cell() {
    String bare = bare(this);
    return bare != null ? bare : spelling();
  }

  /** N-Triples with the fewest escapes, extended to every IRI and label. */
  default String spelling() {
    return TermWriter.write(this);
  }

  /** The one way to write this term that has a cell. */
  default Term normal() {
    return this;
  }

  /** Whether its literals are ones that RDF has. */
  default boolean isValid() {
    return true;
  }

  /** An IRI, which may be relative or malformed. */
  record Iri(String iri) implements Term {
    /** Whether no IRI may hold this character. */
    public static boolean excludes(int c) {
      return switch (c) {
        case '<', '>', '"', '{', '}', '|', '^', '`', '\\' -> true;
        default -> c <= ' ';
      };
    }

    /** Whether an IRI is absolute. */
    public static boolean hasScheme(String iri) {
      for (int i = 0; i < iri.length(); i++) {
        char c = iri.charAt(i);
        if ((c > 'z' || !Character.isLetter(c)) && (i == 0 || "0123456789+-.".indexOf(c) < 0)) {
          return i > 0 && c == ':';
        }
      }
      return false;
    }

    /** Whether an IRI is its own cell. */
    public static boolean isBare(String iri) {
      return iri.startsWith("http://") || iri.startsWith("https://") || iri.startsWith("urn:");
    }
  }

  /** A blank node. */
  record Blank(String label) implements Term {}

  /**
   * A literal.
   *
   * @param language empty, or a tag that may end in a direction, as {@code ar--rtl} does
   */
  record Literal(String text, @Nullable String datatype, String language) implements Term {
    /** The datatype of a literal that names none. */
    public static final String STRING = "http://www.w3.org/2001/XMLSchema#string";

    private static final String RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#";

    /** Later subtags may be longer than BCP 47 allows, as in Wikidata's {@code zh-classical}. */
    private static final Pattern TAG = Pattern.compile("[A-Za-z]{1,8}+(?:-[A-Za-z0-9]++)*+");

    public Literal(String text) {
      this(text, null, "");
    }

    /** Whether a datatype is that of the literals with a language. */
    public static boolean impliesLanguage(String datatype) {
      return datatype.equals(RDF + "langString") || datatype.equals(RDF + "dirLangString");
    }

    /** Whether a text is a language tag, with no direction. */
    public static boolean isTag(String language) {
      return TAG.matcher(language).matches();
    }

    public boolean isPlain() {
      return datatype == null && language.isEmpty();
    }

    @Override
    public boolean isValid() {
      if (language.isEmpty()) {
        return datatype == null || !impliesLanguage(datatype);
      }
      boolean directed = language.endsWith("--ltr") || language.endsWith("--rtl");
      return isTag(directed ? language.substring(0, language.lastIndexOf("--")) : language)
          && (datatype == null || impliesLanguage(datatype));
    }

    /** What is not valid keeps only its text. */
    @Override
    public Literal normal() {
      if (!isValid() || STRING.equals(datatype)) {
        return new Literal(text);
      }
      return language.isEmpty() ? this : new Literal(text, null, TagCase.usual(language));
    }
  }

  /** A triple as a term. */
  record Quoted(Term s, Term p, Term o) implements Term {
    /** How its cell starts. */
    public static final String START = "<<( ";

    @Override
    public Quoted normal() {
      return new Quoted(s.normal(), p.normal(), o.normal());
    }

    @Override
    public boolean isValid() {
      return s.isValid() && p.isValid() && o.isValid();
    }
  }

  private static @Nullable String bare(Term term) {
    if (term instanceof Iri named) {
      return Iri.isBare(named.iri()) ? named.iri() : null;
    }
    if (!(term instanceof Literal literal) || !literal.isPlain()) {
      return null;
    }
    String text = literal.text();
    return Iri.isBare(text) || spelledIn(text) != null ? null : text;
  }

  // Each round of quoting doubles the backslashes, so the recursion through bare is shallow.
  private static @Nullable Term spelledIn(String cell) {
    Term term = TermReader.read(cell);
    return term != null && bare(term) == null ? term : null;
  }
}
