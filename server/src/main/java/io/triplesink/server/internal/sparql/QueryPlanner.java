package io.triplesink.server.internal.sparql;

import io.triplesink.server.internal.plan.Optimizer;
import io.triplesink.server.internal.plan.StandIns;
import java.util.function.Consumer;
import org.apache.jena.sparql.algebra.Op;
import org.apache.jena.sparql.algebra.TransformCopy;
import org.apache.jena.sparql.algebra.Transformer;
import org.apache.jena.sparql.engine.binding.BindingFactory;
import org.apache.jena.sparql.expr.E_IRI;
import org.apache.jena.sparql.expr.E_StrConcat;
import org.apache.jena.sparql.expr.Expr;
import org.apache.jena.sparql.expr.ExprEvalException;
import org.apache.jena.sparql.expr.ExprFunction1;
import org.apache.jena.sparql.expr.ExprFunction2;
import org.apache.jena.sparql.expr.ExprFunctionN;
import org.apache.jena.sparql.expr.ExprList;
import org.apache.jena.sparql.expr.ExprTransformCopy;
import org.apache.jena.sparql.function.FunctionEnvBase;
import org.apache.jena.sparql.util.Context;

/** The plan that a query would get from Java, with the server's limits. */
final class QueryPlanner {
  private QueryPlanner() {}

  /** Shows a listener the plan as it is before the limits are added. */
  static Op plan(Op query, Context context, Consumer<Op> listener) {
    Op prepared = Transformer.transform(new TransformCopy(), new Functions(context), query);
    Op optimized = new Optimizer(context).rewrite(prepared);
    listener.accept(optimized);
    return Transformer.transform(new HeldRows(), CheckedValues.in(optimized));
  }

  /** Prechecks functions, and works out a constant IRI, so that a filter on it is a lookup. */
  private static final class Functions extends ExprTransformCopy {
    private final Context context;

    Functions(Context context) {
      this.context = context;
    }

    @Override
    public Expr transform(ExprFunction1 function, Expr only) {
      Expr call = super.transform(function, only);
      return (function instanceof E_IRI || function instanceof StandIns.Made) && only.isConstant()
          ? evaluated(call)
          : call;
    }

    @Override
    public Expr transform(ExprFunction2 function, Expr first, Expr second) {
      return Prechecked.of(function, ExprList.create(first, second))
          .orElseGet(() -> super.transform(function, first, second));
    }

    @Override
    public Expr transform(ExprFunctionN function, ExprList arguments) {
      Expr call =
          Prechecked.of(function, arguments).orElseGet(() -> super.transform(function, arguments));
      return function instanceof E_StrConcat
              && arguments.getList().stream().allMatch(Expr::isConstant)
          ? evaluated(call)
          : call;
    }

    private Expr evaluated(Expr call) {
      try {
        return CheckedValues.in(call).eval(BindingFactory.empty(), new FunctionEnvBase(context));
      } catch (ExprEvalException failsForEachRow) {
        return call;
      }
    }
  }
}
