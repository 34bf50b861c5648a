package io.triplesink.server.internal.join;

import io.triplesink.server.internal.read.Match;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.Triple;
import org.apache.jena.sparql.core.Substitute;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.engine.binding.Binding;
import org.apache.jena.sparql.engine.binding.BindingFactory;
import org.apache.jena.sparql.engine.main.solver.SolverRX3;
import org.jspecify.annotations.Nullable;

/**
 * Adds a match to a row. The lookup has seen to the terms that were known, so this binds the rest.
 */
final class MatchedRows {
  private MatchedRows() {}

  /** The row with a match's terms, or null if a variable would need two. */
  static @Nullable Binding bound(Binding row, Triple open, Match match) {
    Binding bound = bound(row, open.getSubject(), match, 0);
    bound = bound == null ? null : bound(bound, open.getPredicate(), match, 1);
    return bound == null ? null : bound(bound, open.getObject(), match, 2);
  }

  private static @Nullable Binding bound(Binding row, Node asked, Match match, int position) {
    if (asked instanceof Var name) {
      Node earlier = row.get(name);
      if (earlier == null) {
        return BindingFactory.binding(row, name, match.term(position));
      }
      return earlier.equals(match.term(position)) ? row : null;
    }
    if (asked.isConcrete()) {
      return row;
    }
    Node term = match.term(position);
    return term.isTripleTerm()
        ? SolverRX3.matchTriple(
            row, term.getTriple(), Substitute.substitute(asked.getTriple(), row))
        : null;
  }
}
