package io.triplesink.server.internal.plan;

import static java.util.Collections.disjoint;

import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import org.apache.jena.sparql.algebra.Op;
import org.apache.jena.sparql.algebra.TransformCopy;
import org.apache.jena.sparql.algebra.op.Op2;
import org.apache.jena.sparql.algebra.op.OpBGP;
import org.apache.jena.sparql.algebra.op.OpConditional;
import org.apache.jena.sparql.algebra.op.OpExtend;
import org.apache.jena.sparql.algebra.op.OpFilter;
import org.apache.jena.sparql.algebra.op.OpJoin;
import org.apache.jena.sparql.algebra.op.OpLeftJoin;
import org.apache.jena.sparql.algebra.op.OpMinus;
import org.apache.jena.sparql.algebra.op.OpPath;
import org.apache.jena.sparql.algebra.op.OpProject;
import org.apache.jena.sparql.algebra.op.OpPropFunc;
import org.apache.jena.sparql.algebra.op.OpSequence;
import org.apache.jena.sparql.algebra.op.OpService;
import org.apache.jena.sparql.algebra.op.OpTable;
import org.apache.jena.sparql.algebra.op.OpUnion;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.core.VarExprList;
import org.apache.jena.sparql.expr.Expr;
import org.apache.jena.sparql.expr.ExprList;

/**
 * Runs one side of a join for each row of the other, so that its patterns become lookups. That is
 * right only if a row narrows what that side gives, and changes nothing else in it. Other joins
 * read both sides whole.
 */
final class LookupJoins extends TransformCopy {
  @Override
  public Op transform(OpJoin join, Op left, Op right) {
    Optional<Op> valuesFirst =
        right instanceof OpTable
            ? after(right, left).map(second -> OpSequence.create(right, second))
            : Optional.empty();
    return valuesFirst
        .or(() -> after(left, right).map(second -> OpSequence.create(left, second)))
        .orElseGet(() -> join.copy(left, right));
  }

  /** The tests of an OPTIONAL see the variables of both sides. */
  @Override
  public Op transform(OpLeftJoin optional, Op left, Op right) {
    ExprList tests = optional.getExprs();
    return after(left, right)
        .map(second -> tests == null ? second : OpFilter.filterDirect(tests, second))
        .<Op>map(second -> new OpConditional(left, second))
        .orElseGet(() -> optional.copy(left, right));
  }

  /** The second side as it can run for each row of the first, if it can. */
  private static Optional<Op> after(Op first, Op second) {
    Set<Var> given = Variables.possible(first);
    return takes(second, given) && Mentions.of(second).isStable()
        ? Optional.of(EmptyPaths.checked(second, given))
        : Optional.empty();
  }

  /** Whether an operator, run on a row with any of these variables, gives its join with the row. */
  private static boolean takes(Op op, Set<Var> given) {
    if (op instanceof OpBGP || op instanceof OpPath || op instanceof OpTable) {
      return true;
    }
    if (op instanceof OpUnion || op instanceof OpSequence) {
      return Parts.of(op).stream().allMatch(part -> takes(part, given));
    }
    boolean passesTheRowDown =
        Parts.extendsFirst(op)
            || op instanceof OpJoin
            || op instanceof OpProject
            || op instanceof OpPropFunc
            || op instanceof OpService;
    if (!passesTheRowDown) {
      return false;
    }
    Op first = Parts.of(op).get(0);
    Set<Var> foreign = new HashSet<>(given);
    foreign.removeAll(Variables.certain(first));
    return ignores(op, foreign) && takes(first, given);
  }

  /**
   * Whether what an operator does with the solutions of its first part is the same, if they have
   * variables that the part itself may not have bound.
   */
  private static boolean ignores(Op op, Set<Var> foreign) {
    if (op instanceof OpFilter filter) {
      return ignores(filter.getExprs(), foreign);
    }
    if (op instanceof OpExtend bind) {
      VarExprList values = bind.getVarExprList();
      return disjoint(values.getVars(), foreign) && ignores(values.getExprs().values(), foreign);
    }
    if (op instanceof OpLeftJoin || op instanceof OpConditional || op instanceof OpMinus) {
      ExprList tests = op instanceof OpLeftJoin optional ? optional.getExprs() : null;
      return disjoint(Mentions.of(((Op2) op).getRight()).variables(), foreign)
          && (tests == null || ignores(tests, foreign));
    }
    return true;
  }

  private static boolean ignores(Iterable<Expr> expressions, Set<Var> foreign) {
    return disjoint(Mentions.of(expressions).variables(), foreign);
  }
}
