package io.triplesink.formats.internal.term;

import io.triplesink.formats.record.FormatSettings.TermEncoding;
import org.apache.commons.lang3.Strings;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.graph.Triple;

/**
 * What is stored for a term.
 *
 * @param trim whether plain text loses its outer white space
 * @param labelSuffix ends the label of every blank node
 */
public record Terms(TermEncoding encoding, boolean trim, String labelSuffix) {
  /** The same, with labels that end in a suffix, unless they already get one. */
  public Terms labelled(String suffix) {
    return labelSuffix.isEmpty() ? new Terms(encoding, trim, suffix) : this;
  }

  /** The cell of a text that is given as one. */
  public String cell(String text) {
    String cell = trim ? trimmed(text) : text;
    boolean mayHoldLabel =
        !labelSuffix.isEmpty() && (cell.startsWith("_:") || cell.startsWith("<<( "));
    return mayHoldLabel ? Lossless.encode(relabelled(Lossless.decode(cell))) : cell;
  }

  /** A term's cell. A triple term has no bare value, so it is spelled out in either encoding. */
  public String cell(Node written) {
    Node term =
        trim && Literals.isPlain(written)
            ? NodeFactory.createLiteralString(trimmed(written.getLiteralLexicalForm()))
            : relabelled(written);
    if (encoding == TermEncoding.LOSSLESS || term.isTripleTerm()) {
      return Lossless.encode(term);
    }
    if (term.isLiteral()) {
      return term.getLiteralLexicalForm();
    }
    return term.isURI() ? term.getURI() : term.getBlankNodeLabel();
  }

  /** The source or collection that a graph's name stands for. */
  public String graphName(Node graph) {
    return graph.isURI()
        ? StandIns.SOURCE.text(graph.getURI()).orElse(graph.getURI())
        : Lossless.encode(relabelled(graph));
  }

  /** The text without outer white space, of which a no-break space is one kind. */
  public static String trimmed(String text) {
    int start = 0;
    int end = text.length();
    while (start < end && isSpace(text.charAt(start))) {
      start++;
    }
    while (start < end && isSpace(text.charAt(end - 1))) {
      end--;
    }
    return text.substring(start, end);
  }

  private static boolean isSpace(char c) {
    return Character.isWhitespace(c) || Character.isSpaceChar(c);
  }

  private Node relabelled(Node term) {
    if (labelSuffix.isEmpty()) {
      return term;
    }
    if (term.isTripleTerm()) {
      Triple inner = term.getTriple();
      return NodeFactory.createTripleTerm(
          relabelled(inner.getSubject()), inner.getPredicate(), relabelled(inner.getObject()));
    }
    // A node that was exported and is sent again stays the same node.
    return term.isBlank()
        ? NodeFactory.createBlankNode(
            Strings.CS.appendIfMissing(term.getBlankNodeLabel(), labelSuffix))
        : term;
  }
}
