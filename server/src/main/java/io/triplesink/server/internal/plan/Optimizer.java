package io.triplesink.server.internal.plan;

import java.util.List;
import org.apache.jena.query.ARQ;
import org.apache.jena.sparql.algebra.Op;
import org.apache.jena.sparql.algebra.OpWalker;
import org.apache.jena.sparql.algebra.Transform;
import org.apache.jena.sparql.algebra.Transformer;
import org.apache.jena.sparql.algebra.op.OpDistinct;
import org.apache.jena.sparql.algebra.op.OpProject;
import org.apache.jena.sparql.algebra.op.OpSlice;
import org.apache.jena.sparql.algebra.optimize.OpVisitorExprPrepare;
import org.apache.jena.sparql.algebra.optimize.Rewrite;
import org.apache.jena.sparql.algebra.optimize.TransformMergeBGPs;
import org.apache.jena.sparql.algebra.optimize.TransformPathFlatten;
import org.apache.jena.sparql.algebra.optimize.TransformPropertyFunction;
import org.apache.jena.sparql.algebra.optimize.TransformScopeRename;
import org.apache.jena.sparql.algebra.optimize.TransformTopN;
import org.apache.jena.sparql.util.Context;

/**
 * All the rewrites that a query gets. Jena's own optimizer is not used, because its rewrites of
 * filters, joins and DISTINCT can repeat, invent and lose rows. The steps are listed here, and not
 * switched off there, so that a new release of Jena adds none.
 */
public record Optimizer(Context context) implements Rewrite {
  @Override
  public Op rewrite(Op query) {
    // The later steps rely on a subquery's hidden variables having names of their own.
    Op plan = TransformScopeRename.transform(query);
    OpWalker.walk(plan, new OpVisitorExprPrepare(context));
    plan = apply(plan, List.of(new TransformPathFlatten(), new TransformMergeBGPs()));
    if (context.isTrueOrUndef(ARQ.propertyFunctions)) {
      plan = apply(plan, List.of(new TransformPropertyFunction(context)));
    }
    return apply(
        plan,
        List.of(
            new EmptyConcat(),
            new FilterLookups(),
            new FilterPlacement(),
            new LookupJoins(),
            new DistinctFirst(),
            new FirstRows()));
  }

  private static Op apply(Op query, List<Transform> steps) {
    Op plan = query;
    for (Transform step : steps) {
      plan = Transformer.transformSkipService(step, plan);
    }
    return plan;
  }

  /** A sort that keeps only the few rows that LIMIT takes, where Jena's is right. */
  private static final class FirstRows extends TransformTopN {
    @Override
    public Op transform(OpSlice slice, Op rows) {
      boolean overflows = slice.getLength() > Long.MAX_VALUE - Math.max(0, slice.getStart());
      // With no projection, it would tell rows apart by what a blank node in a pattern matched.
      boolean seesHidden = rows instanceof OpDistinct all && !(all.getSubOp() instanceof OpProject);
      return overflows || seesHidden ? slice.copy(rows) : super.transform(slice, rows);
    }
  }
}
