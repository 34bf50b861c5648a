package io.triplesink.server.internal.plan;

import io.triplesink.server.internal.limit.Budget;
import java.util.List;
import org.apache.jena.sparql.algebra.Op;
import org.apache.jena.sparql.algebra.TransformCopy;
import org.apache.jena.sparql.algebra.op.OpBGP;
import org.apache.jena.sparql.algebra.op.OpDistinct;
import org.apache.jena.sparql.algebra.op.OpFilter;
import org.apache.jena.sparql.algebra.op.OpGraph;
import org.apache.jena.sparql.algebra.op.OpJoin;
import org.apache.jena.sparql.algebra.op.OpLabel;
import org.apache.jena.sparql.algebra.op.OpLeftJoin;
import org.apache.jena.sparql.algebra.op.OpOrder;
import org.apache.jena.sparql.algebra.op.OpPath;
import org.apache.jena.sparql.algebra.op.OpProject;
import org.apache.jena.sparql.algebra.op.OpSequence;
import org.apache.jena.sparql.algebra.op.OpUnion;
import org.apache.jena.sparql.expr.ExprList;

/**
 * Labels the patterns under a filter with its {@link Choices}. It goes down only where a pattern's
 * match with any other term can lead to nothing but rows that the filter drops. So it stays out of
 * the right side of OPTIONAL and MINUS, and out of what is counted or cut by a LIMIT.
 */
final class FilterLookups extends TransformCopy {
  @Override
  public Op transform(OpFilter filter, Op rows) {
    return filter.copy(labelled(rows, Choices.of(filter.getExprs().getList())));
  }

  @Override
  public Op transform(OpLeftJoin optional, Op left, Op right) {
    ExprList tests = optional.getExprs();
    return optional.copy(
        left, tests == null ? right : labelled(right, Choices.of(tests.getList())));
  }

  private static Op labelled(Op op, Choices choices) {
    Budget.check();
    if (op instanceof OpBGP || op instanceof OpPath) {
      return choices.limitAny(Variables.possible(op))
          ? EmptyPaths.checked(op, OpLabel.create(choices, op))
          : op;
    }
    if (op instanceof OpGraph graph) {
      Op inner = graph.copy(labelled(graph.getSubOp(), choices));
      return choices.limitAny(List.of(graph.getNode())) ? OpLabel.create(choices, inner) : inner;
    }
    if (op instanceof OpLabel label) {
      Op inner = label.getSubOp();
      return OpLabel.create(
          choices.and(Choices.on(label)), Parts.changed(inner, part -> labelled(part, choices)));
    }
    if (Parts.extendsFirst(op)) {
      return Parts.firstChanged(op, part -> labelled(part, choices));
    }
    boolean passesRowsOn =
        op instanceof OpJoin
            || op instanceof OpSequence
            || op instanceof OpUnion
            || op instanceof OpProject
            || op instanceof OpDistinct
            || op instanceof OpOrder;
    return passesRowsOn ? Parts.changed(op, part -> labelled(part, choices)) : op;
  }
}
