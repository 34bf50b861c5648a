package io.triplesink.server.internal.plan;

import org.apache.jena.graph.Node;
import org.apache.jena.sparql.algebra.Op;
import org.apache.jena.sparql.algebra.TransformCopy;
import org.apache.jena.sparql.algebra.op.OpGroup;
import org.apache.jena.sparql.expr.Expr;
import org.apache.jena.sparql.expr.ExprAggregator;
import org.apache.jena.sparql.expr.ExprList;
import org.apache.jena.sparql.expr.aggregate.AggGroupConcatDistinct;
import org.apache.jena.sparql.expr.aggregate.Aggregator;
import org.apache.jena.sparql.graph.NodeConst;
import org.jspecify.annotations.Nullable;

/** GROUP_CONCAT of no rows is the empty text. With DISTINCT, Jena would leave it unbound. */
final class EmptyConcat extends TransformCopy {
  @Override
  public Op transform(OpGroup group, Op rows) {
    return OpGroup.create(
        rows,
        group.getGroupVars(),
        group.getAggregators().stream().map(EmptyConcat::mended).toList());
  }

  private static ExprAggregator mended(ExprAggregator aggregate) {
    return aggregate.getAggregator() instanceof AggGroupConcatDistinct concat
        ? new ExprAggregator(
            aggregate.getVar(), new Concat(concat.getExprList().get(0), concat.getSeparator()))
        : aggregate;
  }

  private static final class Concat extends AggGroupConcatDistinct {
    Concat(Expr value, @Nullable String separator) {
      super(value, separator);
    }

    @Override
    public Node getValueEmpty() {
      return NodeConst.emptyString;
    }

    @Override
    public Aggregator copy(ExprList arguments) {
      return new Concat(arguments.get(0), getSeparator());
    }
  }
}
