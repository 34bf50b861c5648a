package io.triplesink.server.internal.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.jena.sparql.algebra.Op;
import org.apache.jena.sparql.algebra.TransformCopy;
import org.apache.jena.sparql.algebra.op.OpExtend;
import org.apache.jena.sparql.algebra.op.OpFilter;
import org.apache.jena.sparql.algebra.op.OpJoin;
import org.apache.jena.sparql.algebra.op.OpLeftJoin;
import org.apache.jena.sparql.algebra.op.OpMinus;
import org.apache.jena.sparql.algebra.op.OpSequence;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.expr.E_LogicalAnd;
import org.apache.jena.sparql.expr.Expr;
import org.apache.jena.sparql.expr.ExprList;

/**
 * Moves each test of a filter to the first part under it that always binds all the test's
 * variables. The test has the same value there, and a row that fails it costs no more lookups.
 */
final class FilterPlacement extends TransformCopy {
  private record Test(Expr expression, Mentions mentions) {
    boolean isDecidedBy(Set<Var> bound) {
      return mentions.isStable() && bound.containsAll(mentions.variables());
    }
  }

  @Override
  public Op transform(OpFilter filter, Op rows) {
    List<Test> tests = new ArrayList<>();
    filter.getExprs().forEach(test -> split(test, tests));
    return placed(tests, rows);
  }

  private static void split(Expr test, List<Test> tests) {
    if (test instanceof E_LogicalAnd both) {
      both.getArgs().forEach(part -> split(part, tests));
    } else {
      tests.add(new Test(test, Mentions.of(List.of(test))));
    }
  }

  private static Op placed(List<Test> tests, Op op) {
    if (tests.isEmpty()) {
      return op;
    }
    List<Test> rest = new ArrayList<>(tests);
    UnaryOperator<Op> takingItsOwn =
        part -> {
          Set<Var> bound = Variables.certain(part);
          List<Test> own = rest.stream().filter(test -> test.isDecidedBy(bound)).toList();
          rest.removeIf(test -> test.isDecidedBy(bound));
          return placed(own, part);
        };
    Op inner = op;
    if (op instanceof OpJoin || op instanceof OpSequence) {
      inner = Parts.changed(op, takingItsOwn);
    } else if (op instanceof OpLeftJoin || op instanceof OpMinus || op instanceof OpExtend) {
      inner = Parts.firstChanged(op, takingItsOwn);
    }
    ExprList here = new ExprList();
    rest.forEach(test -> here.add(test.expression()));
    return here.isEmpty() ? inner : OpFilter.filterDirect(here, inner);
  }
}
