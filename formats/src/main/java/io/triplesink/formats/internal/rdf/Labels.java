package io.triplesink.formats.internal.rdf;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.triplesink.formats.internal.term.Legality;
import java.util.UUID;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.riot.system.FactoryRDFStd;

/** Labels blank nodes by their scope alone, so a second parse gives the same ones. */
public final class Labels extends FactoryRDFStd {
  private final String suffix;
  private long anonymous;

  /** Ends every label with a suffix. With the empty one, it keeps the labels that are written. */
  Labels(String suffix) {
    this.suffix = suffix;
  }

  /** The end of the labels in a scope. */
  public static String suffix(String scope) {
    return "_" + UUID.nameUUIDFromBytes(scope.getBytes(UTF_8)).toString().replace("-", "");
  }

  @Override
  public Node createBlankNode(String label) {
    Legality.checkLabel(label + suffix);
    return NodeFactory.createBlankNode(label + suffix);
  }

  // The last letter keeps these apart from every label that a document can write.
  @Override
  public Node createBlankNode() {
    return NodeFactory.createBlankNode(anonymous++ + suffix + "n");
  }
}
