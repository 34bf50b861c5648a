package io.triplesink.server.internal.plan;

import io.triplesink.server.internal.limit.Budget;
import java.util.HashSet;
import java.util.Set;
import org.apache.jena.sparql.algebra.Op;
import org.apache.jena.sparql.algebra.OpVisitorBase;
import org.apache.jena.sparql.algebra.op.OpBGP;
import org.apache.jena.sparql.algebra.op.OpExtend;
import org.apache.jena.sparql.algebra.op.OpGraph;
import org.apache.jena.sparql.algebra.op.OpGroup;
import org.apache.jena.sparql.algebra.op.OpOrder;
import org.apache.jena.sparql.algebra.op.OpPath;
import org.apache.jena.sparql.algebra.op.OpPropFunc;
import org.apache.jena.sparql.algebra.op.OpTable;
import org.apache.jena.sparql.algebra.walker.Walker;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.expr.Expr;
import org.apache.jena.sparql.expr.ExprAggregator;
import org.apache.jena.sparql.expr.ExprFunction0;
import org.apache.jena.sparql.expr.ExprFunction1;
import org.apache.jena.sparql.expr.ExprFunctionOp;
import org.apache.jena.sparql.expr.ExprList;
import org.apache.jena.sparql.expr.ExprTripleTerm;
import org.apache.jena.sparql.expr.ExprVar;
import org.apache.jena.sparql.expr.ExprVisitorBase;
import org.apache.jena.sparql.expr.Unstable;
import org.apache.jena.sparql.util.VarUtils;

/** What the value of an expression can depend on, in every part of each EXISTS too. */
public final class Mentions {
  private final Set<Var> variables = new HashSet<>();
  private boolean stable = true;
  private boolean readsGraph;

  private Mentions() {}

  public static Mentions of(Iterable<Expr> expressions) {
    Mentions found = new Mentions();
    expressions.forEach(found::add);
    return found;
  }

  static Mentions of(Op op) {
    Mentions found = new Mentions();
    Walker.walk(op, found.new InOperators(), found.new InExpressions());
    return found;
  }

  public Set<Var> variables() {
    return variables;
  }

  /** False with a function such as RAND, where it matters how often it is called. */
  public boolean isStable() {
    return stable;
  }

  /** True with an EXISTS. */
  public boolean readsGraph() {
    return readsGraph;
  }

  private void add(Expr expression) {
    Walker.walk(Budget.check(expression), new InOperators(), new InExpressions());
  }

  private final class InExpressions extends ExprVisitorBase {
    @Override
    public void visit(ExprVar variable) {
      variables.add(variable.asVar());
    }

    @Override
    public void visit(ExprTripleTerm term) {
      VarUtils.addVarsFromTriple(variables, term.getTriple());
    }

    @Override
    public void visit(ExprFunctionOp exists) {
      readsGraph = true;
    }

    @Override
    public void visit(ExprFunction0 function) {
      stable &= !(function instanceof Unstable);
    }

    @Override
    public void visit(ExprFunction1 function) {
      stable &= !(function instanceof Unstable);
    }
  }

  /** Jena's walk enters neither the conditions of a sort nor the arguments of an aggregate. */
  private final class InOperators extends OpVisitorBase {
    @Override
    public void visit(OpBGP patterns) {
      variables.addAll(Variables.possible(patterns));
    }

    @Override
    public void visit(OpPath path) {
      variables.addAll(Variables.possible(path));
    }

    @Override
    public void visit(OpPropFunc function) {
      variables.addAll(Variables.possible(function));
    }

    @Override
    public void visit(OpTable values) {
      variables.addAll(values.getTable().getVars());
    }

    @Override
    public void visit(OpGraph graph) {
      VarUtils.addVar(variables, graph.getNode());
    }

    @Override
    public void visit(OpExtend bind) {
      variables.addAll(bind.getVarExprList().getVars());
    }

    @Override
    public void visit(OpOrder order) {
      order.getConditions().forEach(key -> add(key.getExpression()));
    }

    @Override
    public void visit(OpGroup group) {
      variables.addAll(group.getGroupVars().getVars());
      for (ExprAggregator aggregate : group.getAggregators()) {
        ExprList arguments = aggregate.getAggregator().getExprList();
        if (arguments != null) {
          arguments.forEach(Mentions.this::add);
        }
      }
    }
  }
}
