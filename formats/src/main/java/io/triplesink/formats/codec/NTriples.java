package io.triplesink.formats.codec;

import io.triplesink.formats.internal.term.Legality;
import io.triplesink.formats.internal.term.Lossless;
import io.triplesink.graph.model.Triple;
import org.apache.jena.graph.Node;

/** Exports cells as N-Triples. */
public final class NTriples {
  private NTriples() {}

  /**
   * The line, without its line end, that parses back to these cells.
   *
   * @throws IllegalArgumentException with the cause, if the triple is not legal RDF
   */
  public static String line(Triple triple) {
    Node s = Lossless.decode(triple.s());
    Node p = Lossless.decode(triple.p());
    Node o = Lossless.decode(triple.o());
    Legality.check(org.apache.jena.graph.Triple.create(s, p, o));
    return Lossless.statement(s, p, o);
  }
}
