package io.triplesink.formats.internal.record;

import io.triplesink.formats.internal.api.record.Destination;
import io.triplesink.graph.internal.api.change.Verbatim;
import io.triplesink.graph.model.Triple;
import org.jspecify.annotations.Nullable;

/**
 * A triple as a record wrote it.
 *
 * @param verbatim how TrustGraph 2.x stores its terms, if its cells do not say
 * @param malformed what is wrong with a literal in it that RDF does not have, if it has one
 */
public record Written(Triple triple, @Nullable Verbatim verbatim, @Nullable String malformed) {
  /** Throws a {@link Fault} if a tenant's keyspace would lose a part of one of its literals. */
  public void checkLiterals(Destination destination, @Nullable String tenant) {
    if (malformed != null && !destination.keepsAnyLiteral(tenant)) {
      throw new Fault(malformed);
    }
  }
}
