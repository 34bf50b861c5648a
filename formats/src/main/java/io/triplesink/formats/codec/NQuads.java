package io.triplesink.formats.codec;

import io.triplesink.formats.internal.term.Legality;
import io.triplesink.formats.internal.term.Literals;
import io.triplesink.formats.internal.term.Lossless;
import io.triplesink.formats.internal.term.StandIns;
import io.triplesink.graph.model.Triple;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;

/** Exports any triple and its source as legal N-Quads, with stand-ins where RDF has no term. */
public final class NQuads {
  /** Jena takes some of these for the default graph, or for the union of all. */
  private static final String JENAS_OWN = "urn:x-arq:";

  private NQuads() {}

  /** The line, without its line end, that decodes to this triple and source. */
  public static String line(Triple triple, String source) {
    org.apache.jena.graph.Triple legal = asRdf(triple);
    Node s = legal.getSubject();
    Node p = legal.getPredicate();
    Node o = legal.getObject();
    return source.isEmpty()
        ? Lossless.statement(s, p, o)
        : Lossless.statement(s, p, o, graph(source));
  }

  /** The legal triple that decodes to this one. */
  public static org.apache.jena.graph.Triple asRdf(Triple triple) {
    return org.apache.jena.graph.Triple.create(
        term(triple.s(), node -> node.isURI() || node.isBlank()),
        term(triple.p(), Node::isURI),
        term(triple.o(), node -> true));
  }

  /** The source that a graph's IRI stands for. */
  public static String source(String iri) {
    return StandIns.SOURCE.text(iri).orElse(iri);
  }

  /** The IRI that stands in for a cell. */
  public static Node standIn(String cell) {
    return StandIns.CELL.of(cell);
  }

  /** The cell that an IRI stands in for, if it is such an IRI. */
  public static Optional<String> cell(String iri) {
    return StandIns.CELL.text(iri);
  }

  /** A cell's term, but its stand-in if it is a phrase or if RDF has no such term. */
  public static Node withoutPhrase(String cell) {
    return term(cell, node -> cell.isEmpty() || !Literals.isPlain(node));
  }

  /** The name of a source's graph. */
  public static Node graph(String source) {
    Node name =
        source.startsWith("_:")
            ? NodeFactory.createBlankNode(source.substring(2))
            : NodeFactory.createURI(source);
    return isLegal(name) && StandIns.SOURCE.text(source).isEmpty() && !source.startsWith(JENAS_OWN)
        ? name
        : StandIns.SOURCE.of(source);
  }

  private static Node term(String cell, Predicate<Node> fitsPosition) {
    Node term = Lossless.decode(cell);
    return fitsPosition.test(term) && isLegal(term) && StandIns.CELL.text(cell).isEmpty()
        ? term
        : StandIns.CELL.of(cell);
  }

  private static boolean isLegal(Node term) {
    try {
      Legality.check(term);
      return true;
    } catch (IllegalArgumentException e) {
      return false;
    }
  }
}
