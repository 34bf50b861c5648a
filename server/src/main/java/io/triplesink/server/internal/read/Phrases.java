package io.triplesink.server.internal.read;

import io.triplesink.formats.Cells;
import io.triplesink.formats.codec.NQuads;
import java.util.Optional;
import org.apache.jena.graph.Node;
import org.jspecify.annotations.Nullable;

/** How a query sees cells as terms. Either way, each cell has one term. */
public enum Phrases {
  /** A phrase is a literal, in every position. */
  TEXT,
  /** A phrase is the IRI that stands in for it in an export, in every position. */
  IRI;

  public Node term(String cell) {
    return this == IRI || NQuads.cell(cell).isPresent()
        ? NQuads.withoutPhrase(cell)
        : Cells.decode(cell);
  }

  /** The cell of a term or of an export's IRI, or null if no cell can hold it. */
  public @Nullable String cell(Node term) {
    String cell = spelled(term);
    return cell == null || this == TEXT || !term.isLiteral() || term(cell).isLiteral()
        ? cell
        : null;
  }

  /** The term that a query means by either way of writing a phrase. */
  public Node meant(Node written) {
    String cell = written.isConcrete() ? spelled(written) : null;
    return cell == null ? written : term(cell);
  }

  public static boolean isStandIn(Node term) {
    return term.isURI() && NQuads.cell(term.getURI()).isPresent();
  }

  private static @Nullable String spelled(Node term) {
    try {
      Optional<String> stoodFor = term.isURI() ? NQuads.cell(term.getURI()) : Optional.empty();
      return stoodFor.orElseGet(() -> Cells.encode(term));
    } catch (IllegalArgumentException noCellHoldsSuchATerm) {
      return null;
    }
  }
}
