package io.triplesink.server.internal.sparql;

import io.triplesink.formats.codec.NQuads;
import io.triplesink.graph.model.Triple;
import io.triplesink.server.internal.http.Reply;
import io.triplesink.server.internal.limit.Budget;
import io.triplesink.server.internal.limit.Limits;
import java.util.stream.Stream;

/**
 * Stored triples as RDF, within the limits of a query's result. As in an export, a phrase is a
 * literal where RDF allows one, and else an IRI.
 */
public final class GraphReply {
  private GraphReply() {}

  public static Reply of(Stream<Triple> stored, String accept, Limits limits) {
    return Budget.within(
        limits.heapBytes(), () -> Results.of(ResultGraph.of(stored.map(NQuads::asRdf)), accept));
  }
}
