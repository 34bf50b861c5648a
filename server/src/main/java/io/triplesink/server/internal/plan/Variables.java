package io.triplesink.server.internal.plan;

import io.triplesink.server.internal.limit.Budget;
import java.util.HashSet;
import java.util.Set;
import org.apache.jena.sparql.algebra.Op;
import org.apache.jena.sparql.algebra.OpVars;
import org.apache.jena.sparql.algebra.op.OpBGP;
import org.apache.jena.sparql.algebra.op.OpJoin;
import org.apache.jena.sparql.algebra.op.OpPath;
import org.apache.jena.sparql.algebra.op.OpProject;
import org.apache.jena.sparql.algebra.op.OpSequence;
import org.apache.jena.sparql.algebra.op.OpTable;
import org.apache.jena.sparql.algebra.op.OpUnion;
import org.apache.jena.sparql.core.Var;

/** The variables that the solutions of an operator bind. */
final class Variables {
  private Variables() {}

  /** No solution binds any other. */
  static Set<Var> possible(Op op) {
    return OpVars.visibleVars(Budget.check(op));
  }

  /**
   * Every solution binds these. Jena's {@code fixedVars} also has those that a subquery only
   * selects, that VALUES leaves UNDEF, and that a BIND may fail to bind.
   */
  static Set<Var> certain(Op op) {
    Budget.check();
    Set<Var> bound = new HashSet<>();
    if (op instanceof OpBGP || op instanceof OpPath) {
      bound.addAll(possible(op));
    } else if (op instanceof OpTable values) {
      bound.addAll(possible(op));
      values.getTable().rows().forEachRemaining(row -> bound.removeIf(v -> !row.contains(v)));
    } else if (op instanceof OpJoin || op instanceof OpSequence) {
      Parts.of(op).forEach(part -> bound.addAll(certain(part)));
    } else if (op instanceof OpUnion either) {
      bound.addAll(certain(either.getLeft()));
      bound.retainAll(certain(either.getRight()));
    } else if (op instanceof OpProject select) {
      bound.addAll(certain(select.getSubOp()));
      bound.retainAll(select.getVars());
    } else if (Parts.extendsFirst(op)) {
      bound.addAll(certain(Parts.of(op).get(0)));
    }
    return bound;
  }
}
