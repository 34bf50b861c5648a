package io.triplesink.formats.internal.term;

import io.triplesink.formats.record.Limits;
import io.triplesink.graph.text.Term;
import java.util.function.BiFunction;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.graph.Triple;

/** The one-to-one mapping of Jena's nodes and cells, by way of {@link Term}. */
public final class Lossless {
  static {
    Jena.start();
  }

  private Lossless() {}

  public static String encode(Node term) {
    return term(term).cell();
  }

  public static Node decode(String cell) {
    return node(Term.ofCell(cell), Literals::valued);
  }

  /** Spells terms as one statement of N-Triples or N-Quads, without a line end. */
  public static String statement(Node... terms) {
    StringBuilder out = new StringBuilder();
    for (Node node : terms) {
      out.append(term(node).spelling()).append(' ');
    }
    return out.append('.').toString();
  }

  /** The node of a normal term, with no literal's value computed. */
  public static Node toStore(Term term) {
    return node(term, Literals::typed);
  }

  /** Throws {@link IllegalArgumentException} if the node is no term. */
  public static Term term(Node node) {
    return term(node, 0);
  }

  private static Term term(Node node, int depth) {
    if (node.isURI()) {
      return new Term.Iri(node.getURI());
    }
    if (node.isBlank()) {
      return new Term.Blank(node.getBlankNodeLabel());
    }
    if (node.isLiteral()) {
      return literal(node);
    }
    if (!node.isTripleTerm()) {
      throw new IllegalArgumentException(node + " is not an RDF term");
    }
    if (depth == Term.DEPTH) {
      throw new IllegalArgumentException(Limits.TOO_DEEP);
    }
    Triple triple = node.getTriple();
    return new Term.Quoted(
        term(triple.getSubject(), depth + 1),
        term(triple.getPredicate(), depth + 1),
        term(triple.getObject(), depth + 1));
  }

  private static Term literal(Node node) {
    String text = node.getLiteralLexicalForm();
    String language = node.getLiteralLanguage();
    if (language.isEmpty()) {
      Literals.checkDatatype(node.getLiteralDatatypeURI());
      return new Term.Literal(text, node.getLiteralDatatypeURI(), "").normal();
    }
    Literals.checkLanguage(language);
    if (node.getLiteralBaseDirection() != null) {
      language += "--" + node.getLiteralBaseDirection().direction();
    }
    return new Term.Literal(text, null, language);
  }

  private static Node node(Term term, BiFunction<String, String, Node> typed) {
    if (term instanceof Term.Iri named) {
      return NodeFactory.createURI(named.iri());
    }
    if (term instanceof Term.Blank blank) {
      return NodeFactory.createBlankNode(blank.label());
    }
    if (term instanceof Term.Quoted triple) {
      return NodeFactory.createTripleTerm(
          node(triple.s(), typed), node(triple.p(), typed), node(triple.o(), typed));
    }
    Term.Literal literal = (Term.Literal) term;
    String datatype = literal.datatype();
    if (datatype != null) {
      return typed.apply(literal.text(), datatype);
    }
    return literal.isPlain()
        ? NodeFactory.createLiteralString(literal.text())
        : Literals.tagged(literal.text(), literal.language());
  }
}
