package io.triplesink.formats.internal.record;

import io.triplesink.formats.record.Destination;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.text.Term;
import org.jspecify.annotations.Nullable;

/**
 * A triple as a record wrote it.
 *
 * @param terms its terms as they were written, if its cells do not say
 * @param malformed what is wrong with a literal in it that RDF does not have, if it has one
 */
public record Written(
    Triple triple, Term.@Nullable Quoted terms, @Nullable String malformed, Extras extras) {
  public Written(Triple triple, Term.@Nullable Quoted terms, @Nullable String malformed) {
    this(triple, terms, malformed, Extras.NONE);
  }

  public Written with(Extras others) {
    return new Written(triple, terms, malformed, others);
  }

  /** Throws a {@link Fault} if a tenant's keyspace would lose a part of one of its literals. */
  public void checkLiterals(Destination destination, @Nullable String tenant) {
    if (malformed != null && !destination.keepsAnyLiteral(tenant)) {
      throw new Fault(malformed);
    }
  }
}
