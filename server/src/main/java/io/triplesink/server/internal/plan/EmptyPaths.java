package io.triplesink.server.internal.plan;

import java.util.Collections;
import java.util.Set;
import org.apache.jena.graph.Graph;
import org.apache.jena.graph.Node;
import org.apache.jena.sparql.algebra.Op;
import org.apache.jena.sparql.algebra.op.OpFilter;
import org.apache.jena.sparql.algebra.op.OpLabel;
import org.apache.jena.sparql.algebra.op.OpPath;
import org.apache.jena.sparql.algebra.op.OpService;
import org.apache.jena.sparql.core.TriplePath;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.expr.Expr;
import org.apache.jena.sparql.expr.ExprFunction2;
import org.apache.jena.sparql.expr.ExprVar;
import org.apache.jena.sparql.expr.NodeValue;
import org.apache.jena.sparql.function.FunctionEnv;

/**
 * A path of no steps between two variables matches only the graph's subjects and objects. Once a
 * row has bound one end, Jena takes it for a constant, which such a path matches in any graph.
 */
final class EmptyPaths {
  private EmptyPaths() {}

  /** An operator that can be run on rows with these variables. */
  static Op checked(Op op, Set<Var> given) {
    if (op instanceof OpPath) {
      return Collections.disjoint(Variables.possible(op), given) ? op : checked(op, op);
    }
    // A labelled path has its check already, and a service is sent its pattern as it was written.
    boolean done =
        op instanceof OpService
            || (op instanceof OpLabel label && label.getSubOp() instanceof OpPath)
            || (op instanceof OpFilter filter && filter.getExprs().get(0) instanceof InGraph);
    return done ? op : Parts.changed(op, part -> checked(part, given));
  }

  /** The solutions of a pattern, with the check if it is a path that needs it. */
  static Op checked(Op pattern, Op solutions) {
    if (pattern instanceof OpPath op) {
      TriplePath path = op.getTriplePath();
      if (Var.isVar(path.getSubject())
          && Var.isVar(path.getObject())
          && Paths.canBeEmpty(path.getPath())) {
        Expr check = new InGraph(new ExprVar(path.getSubject()), new ExprVar(path.getObject()));
        return OpFilter.filterDirect(check, solutions);
      }
    }
    return solutions;
  }

  /** Ends that differ have a step between them, so they need no lookup. */
  private static final class InGraph extends ExprFunction2 {
    InGraph(Expr start, Expr end) {
      super(start, end, "in-graph");
    }

    @Override
    public NodeValue eval(NodeValue start, NodeValue end, FunctionEnv environment) {
      Graph graph = environment.getActiveGraph();
      Node node = start.asNode();
      return NodeValue.booleanReturn(
          !node.equals(end.asNode())
              || graph.contains(node, Node.ANY, Node.ANY)
              || graph.contains(Node.ANY, Node.ANY, node));
    }

    @Override
    public NodeValue eval(NodeValue start, NodeValue end) {
      throw new UnsupportedOperationException("it needs the graph");
    }

    @Override
    public Expr copy(Expr start, Expr end) {
      return new InGraph(start, end);
    }
  }
}
