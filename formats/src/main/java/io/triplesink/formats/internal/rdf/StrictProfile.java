package io.triplesink.formats.internal.rdf;

import io.triplesink.formats.internal.term.Legality;
import io.triplesink.formats.internal.term.Literals;
import io.triplesink.formats.record.Limits;
import io.triplesink.graph.text.Term;
import org.apache.commons.lang3.Strings;
import org.apache.jena.datatypes.RDFDatatype;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.graph.Triple;
import org.apache.jena.irix.IRIx;
import org.apache.jena.irix.IRIxResolver;
import org.apache.jena.riot.RIOT;
import org.apache.jena.riot.system.ParserProfileStd;
import org.apache.jena.riot.system.PrefixMapFactory;
import org.apache.jena.sparql.core.Quad;
import org.jspecify.annotations.Nullable;

/**
 * Builds the terms of one parse, as written and only if they are {@link Legality legal}. That takes
 * the place of Jena's own checks, which are slower and let illegal terms through with a warning.
 */
final class StrictProfile extends ParserProfileStd {
  private final boolean columns;
  private long line;
  private long column;

  StrictProfile(Labels labels, @Nullable String base, Refusals refusals) {
    super(
        labels,
        refusals,
        IRIxResolver.create().base(base).allowRelative(true).build(),
        PrefixMapFactory.create(),
        RIOT.getContext(),
        /* checking= */ false,
        /* strictMode= */ true);
    columns = refusals.columns();
  }

  /** The line of the latest term, or less than 1 where the syntax does not tell. */
  long line() {
    return line;
  }

  long column() {
    return columns ? column : 0;
  }

  @Override
  public String resolveIRI(String iri, long line, long column) {
    moveTo(line, column);
    String absolute =
        Term.Iri.hasScheme(iri) || getBaseURI() == null ? iri : resolved(iri, line, column);
    Legality.checkIri(absolute);
    return absolute;
  }

  @Override
  public Node createURI(String iri, long line, long column) {
    String written = Strings.CS.removeStart(iri, XmlCopy.AS_WRITTEN);
    return NodeFactory.createURI(resolveIRI(written, line, column));
  }

  @Override
  public Node createURI(IRIx iri, long line, long column) {
    return createURI(iri.str(), line, column);
  }

  @Override
  public Node createBlankNode(Node scope, String label, long line, long column) {
    moveTo(line, column);
    return super.createBlankNode(scope, label, line, column);
  }

  @Override
  public Node createTypedLiteral(String text, RDFDatatype datatype, long line, long column) {
    return Literals.typed(text, resolveIRI(datatype.getURI(), line, column));
  }

  @Override
  public Node createLangLiteral(String text, String tag, long line, long column) {
    moveTo(line, column);
    return Literals.tagged(text, tag);
  }

  @Override
  public Node createLangDirLiteral(
      String text, String language, String direction, long line, long column) {
    return createLangLiteral(text, language + "--" + direction, line, column);
  }

  @Override
  public Triple createTriple(Node s, Node p, Node o, long line, long column) {
    check(s, p, o, line, column);
    return Triple.create(s, p, o);
  }

  @Override
  public Quad createQuad(Node graph, Node s, Node p, Node o, long line, long column) {
    check(s, p, o, line, column);
    checkQuad(graph, s, p, o, line, column);
    return Quad.create(graph, s, p, o);
  }

  @Override
  public Node createTripleTerm(Node s, Node p, Node o, long line, long column) {
    return NodeFactory.createTripleTerm(createTriple(s, p, o, line, column));
  }

  /** Jena resolves no reference with a second '#', which is only more of its fragment. */
  private String resolved(String iri, long line, long column) {
    int second = iri.indexOf('#', iri.indexOf('#') + 1);
    int end = second < 0 ? iri.length() : second;
    return super.resolveIRI(iri.substring(0, end), line, column) + iri.substring(end);
  }

  private void check(Node s, Node p, Node o, long line, long column) {
    moveTo(line, column);
    Legality.checkPositions(s, p);
    int depth = 0;
    for (Node inner = o; inner.isTripleTerm(); inner = inner.getTriple().getObject()) {
      if (++depth > Limits.DEPTH) {
        throw new IllegalArgumentException(Limits.TOO_DEEP);
      }
    }
  }

  private void moveTo(long line, long column) {
    this.line = line;
    this.column = column;
  }
}
