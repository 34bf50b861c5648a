package io.triplesink.server.internal.join;

import io.triplesink.formats.Cells;
import io.triplesink.formats.codec.NQuads;
import io.triplesink.server.internal.read.Phrases;
import java.util.Optional;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;

/** Sources as the names of graphs. A source is not a cell: an IRI of any scheme is kept bare. */
final class GraphNames {
  private GraphNames() {}

  /** The name that an export gives a source, or as a phrase where that would be a stand-in. */
  static Node of(String source, Phrases phrases) {
    Node exported = NQuads.graph(source);
    return phrases == Phrases.TEXT && exported.isURI() && !exported.hasURI(source)
        ? NodeFactory.createLiteralString(source)
        : exported;
  }

  /** The source that has this name, here or in an export. */
  static Optional<String> source(Node name) {
    if (name.isURI()) {
      return Optional.of(NQuads.source(name.getURI()));
    }
    if (name.isBlank()) {
      return Optional.of(Cells.encode(name));
    }
    return Optional.of(name)
        .filter(Node::isLiteral)
        .map(Node::getLiteralLexicalForm)
        .filter(text -> name.equals(NodeFactory.createLiteralString(text)));
  }
}
