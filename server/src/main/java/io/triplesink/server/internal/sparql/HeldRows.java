package io.triplesink.server.internal.sparql;

import io.triplesink.server.internal.http.Refusal;
import io.triplesink.server.internal.limit.Budget;
import org.apache.jena.sparql.algebra.Op;
import org.apache.jena.sparql.algebra.TransformCopy;
import org.apache.jena.sparql.algebra.op.OpDistinct;
import org.apache.jena.sparql.algebra.op.OpFilter;
import org.apache.jena.sparql.algebra.op.OpGroup;
import org.apache.jena.sparql.algebra.op.OpJoin;
import org.apache.jena.sparql.algebra.op.OpLeftJoin;
import org.apache.jena.sparql.algebra.op.OpMinus;
import org.apache.jena.sparql.algebra.op.OpOrder;
import org.apache.jena.sparql.expr.Expr;
import org.apache.jena.sparql.expr.ExprFunction0;
import org.apache.jena.sparql.expr.ExprList;
import org.apache.jena.sparql.expr.NodeValue;
import org.apache.jena.sparql.expr.Unstable;
import org.apache.jena.sparql.function.FunctionEnv;

/**
 * Checks the memory in use as rows go into an operator that keeps some. One that keeps them all
 * also has a limit on their number, which stops a runaway query before it has filled the heap.
 */
final class HeldRows extends TransformCopy {
  private static final int MOST = 1_000_000;

  @Override
  public Op transform(OpOrder order, Op rows) {
    return order.copy(counted(rows));
  }

  @Override
  public Op transform(OpDistinct distinct, Op rows) {
    return distinct.copy(watched(rows));
  }

  @Override
  public Op transform(OpGroup group, Op rows) {
    return group.copy(watched(rows));
  }

  @Override
  public Op transform(OpJoin join, Op left, Op right) {
    return join.copy(counted(left), counted(right));
  }

  @Override
  public Op transform(OpLeftJoin join, Op left, Op right) {
    return join.copy(counted(left), counted(right));
  }

  @Override
  public Op transform(OpMinus minus, Op left, Op right) {
    return minus.copy(left, counted(right));
  }

  private static Op counted(Op rows) {
    return OpFilter.filterDirect(new ExprList(new Count(MOST)), rows);
  }

  private static Op watched(Op rows) {
    return OpFilter.filterDirect(new ExprList(new Count(Long.MAX_VALUE)), rows);
  }

  /** A filter that lets every row through, up to the limit. */
  private static final class Count extends ExprFunction0 implements Unstable {
    private final long most;
    private long rows;

    Count(long most) {
      super("count-held-rows");
      this.most = most;
    }

    @Override
    public NodeValue eval(FunctionEnv environment) {
      Budget.check();
      if (++rows > most) {
        throw Refusal.overLimit(
            "query sorts or compares over " + most + " rows: narrow its patterns");
      }
      return NodeValue.TRUE;
    }

    @Override
    public Expr copy() {
      return new Count(most);
    }
  }
}
