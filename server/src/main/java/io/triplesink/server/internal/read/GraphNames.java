package io.triplesink.server.internal.read;

import io.triplesink.formats.Cells;
import io.triplesink.formats.codec.NQuads;
import java.util.Optional;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;

/** Sources as the names of graphs. A source is not a cell: an IRI of any scheme is kept bare. */
public final class GraphNames {
  private GraphNames() {}

  /** The name that an export gives a source, or as a phrase where that would be a stand-in. */
  public static Node of(String source, Phrases phrases) {
    Node exported = NQuads.graph(source);
    return phrases == Phrases.TEXT && exported.isURI() && !exported.hasURI(source)
        ? NodeFactory.createLiteralString(source)
        : exported;
  }

  /** The source that has this name, here or in an export. */
  public static Optional<String> source(Node name, Phrases phrases) {
    if (name.isURI()) {
      return Optional.of(NQuads.source(name.getURI()));
    }
    if (name.isBlank()) {
      return Optional.of(Cells.encode(name));
    }
    return Optional.of(name)
        .filter(Node::isLiteral)
        .map(Node::getLiteralLexicalForm)
        .filter(text -> name.equals(of(text, phrases)));
  }

  /** Whether a term is the IRI that an export gives a source which is no IRI. */
  public static boolean isStandIn(Node term) {
    return term.isURI() && !NQuads.source(term.getURI()).equals(term.getURI());
  }
}
