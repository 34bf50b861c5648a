package io.triplesink.formats.internal.term;

import io.triplesink.graph.text.Printable;
import io.triplesink.graph.text.Term;
import org.apache.jena.datatypes.BaseDatatype;
import org.apache.jena.datatypes.RDFDatatype;
import org.apache.jena.datatypes.TypeMapper;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.graph.TextDirection;

/** Builds literals. One that RDF does not have is an {@link IllegalArgumentException}. */
public final class Literals {
  private Literals() {}

  /** Whether a term is a literal with neither a language nor a datatype of its own. */
  public static boolean isPlain(Node term) {
    return term.isLiteral() && term.getLiteralDatatypeURI().equals(Term.Literal.STRING);
  }

  /** A literal with a tag such as {@code fr}, {@code EN-gb} or {@code ar--rtl}. */
  public static Node tagged(String text, String tag) {
    int cut = tag.indexOf("--");
    String language = cut < 0 ? tag : tag.substring(0, cut);
    checkLanguage(language);
    if (cut < 0) {
      return NodeFactory.createLiteralLang(text, language);
    }
    String direction = tag.substring(cut + 2);
    if (!TextDirection.isValid(direction)) {
      throw new IllegalArgumentException(
          Printable.quoted(direction) + " is not a text direction, expected ltr or rtl");
    }
    return NodeFactory.createLiteralDirLang(text, language, direction);
  }

  /** A literal to be stored. Its value is not computed, which for some texts takes very long. */
  public static Node typed(String text, String datatype) {
    checkDatatype(datatype);
    return datatype.equals(Term.Literal.STRING)
        ? NodeFactory.createLiteralString(text)
        : NodeFactory.createLiteralDT(text, new BaseDatatype(datatype));
  }

  /** A literal equal to {@link #typed}, with its value where Jena can compute one. */
  static Node valued(String text, String datatype) {
    checkDatatype(datatype);
    RDFDatatype known = TypeMapper.getInstance().getTypeByName(datatype);
    try {
      return known == null ? typed(text, datatype) : NodeFactory.createLiteralDT(text, known);
    } catch (RuntimeException e) {
      // Jena overflows on some dates and durations, which are terms all the same.
      return typed(text, datatype);
    }
  }

  static void checkDatatype(String datatype) {
    if (Term.Literal.impliesLanguage(datatype)) {
      throw new IllegalArgumentException("a language-tagged string has no language");
    }
  }

  static void checkLanguage(String language) {
    if (!Term.Literal.isTag(language)) {
      throw new IllegalArgumentException(Printable.quoted(language) + " is not a language tag");
    }
  }
}
