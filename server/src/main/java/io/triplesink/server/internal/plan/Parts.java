package io.triplesink.server.internal.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.jena.sparql.algebra.Op;
import org.apache.jena.sparql.algebra.op.Op1;
import org.apache.jena.sparql.algebra.op.Op2;
import org.apache.jena.sparql.algebra.op.OpConditional;
import org.apache.jena.sparql.algebra.op.OpExtend;
import org.apache.jena.sparql.algebra.op.OpFilter;
import org.apache.jena.sparql.algebra.op.OpGraph;
import org.apache.jena.sparql.algebra.op.OpLabel;
import org.apache.jena.sparql.algebra.op.OpLeftJoin;
import org.apache.jena.sparql.algebra.op.OpMinus;
import org.apache.jena.sparql.algebra.op.OpN;

/** The operators directly under another, for rewrites that go from the top down. */
public final class Parts {
  private Parts() {}

  public static List<Op> of(Op op) {
    if (op instanceof Op1 one) {
      return List.of(one.getSubOp());
    }
    if (op instanceof Op2 two) {
      return List.of(two.getLeft(), two.getRight());
    }
    return op instanceof OpN many ? many.getElements() : List.of();
  }

  /**
   * Whether each solution of an operator is one of its first part, perhaps with more variables, and
   * does not depend on that part's other solutions.
   */
  static boolean extendsFirst(Op op) {
    return op instanceof OpFilter
        || op instanceof OpExtend
        || op instanceof OpLabel
        || op instanceof OpGraph
        || op instanceof OpLeftJoin
        || op instanceof OpConditional
        || op instanceof OpMinus;
  }

  /** The operator with each of its parts changed, from left to right. */
  static Op changed(Op op, UnaryOperator<Op> change) {
    List<Op> parts = new ArrayList<>(of(op));
    parts.replaceAll(change);
    return with(op, parts);
  }

  static Op firstChanged(Op op, UnaryOperator<Op> change) {
    List<Op> parts = new ArrayList<>(of(op));
    parts.set(0, change.apply(parts.get(0)));
    return with(op, parts);
  }

  private static Op with(Op op, List<Op> parts) {
    if (op instanceof Op1 one) {
      return one.copy(parts.get(0));
    }
    if (op instanceof Op2 two) {
      return two.copy(parts.get(0), parts.get(1));
    }
    return op instanceof OpN many ? many.copy(parts) : op;
  }
}
