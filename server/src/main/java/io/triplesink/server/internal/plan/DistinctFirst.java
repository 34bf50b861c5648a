package io.triplesink.server.internal.plan;

import org.apache.jena.query.SortCondition;
import org.apache.jena.sparql.algebra.Op;
import org.apache.jena.sparql.algebra.TransformCopy;
import org.apache.jena.sparql.algebra.op.OpDistinct;
import org.apache.jena.sparql.algebra.op.OpOrder;
import org.apache.jena.sparql.algebra.op.OpProject;

/** Sorts the distinct rows and not all of them, where the sort needs only what is selected. */
final class DistinctFirst extends TransformCopy {
  @Override
  public Op transform(OpDistinct distinct, Op rows) {
    if (rows instanceof OpProject select && select.getSubOp() instanceof OpOrder order) {
      Mentions keys =
          Mentions.of(order.getConditions().stream().map(SortCondition::getExpression).toList());
      if (keys.isStable() && select.getVars().containsAll(keys.variables())) {
        return order.copy(distinct.copy(select.copy(order.getSubOp())));
      }
    }
    return distinct.copy(rows);
  }
}
