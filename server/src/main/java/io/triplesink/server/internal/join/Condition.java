package io.triplesink.server.internal.join;

import io.triplesink.server.internal.plan.Mentions;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.jena.graph.Triple;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.engine.ExecutionContext;
import org.apache.jena.sparql.engine.binding.Binding;
import org.apache.jena.sparql.expr.Expr;
import org.apache.jena.sparql.expr.ExprException;
import org.apache.jena.sparql.expr.ExprList;
import org.apache.jena.sparql.util.VarUtils;

/**
 * A test of a filter on a join.
 *
 * @param needs the variables of the join that it mentions
 * @param last whether it waits for the whole join, since it reads the graph or is not repeatable
 */
record Condition(Expr test, Set<Var> needs, boolean last) {
  static List<Condition> of(ExprList tests, List<Triple> patterns) {
    Set<Var> joined = new HashSet<>();
    patterns.forEach(pattern -> VarUtils.addVarsFromTriple(joined, pattern));
    List<Condition> conditions = new ArrayList<>();
    for (Expr test : tests) {
      Mentions mentions = Mentions.of(List.of(test));
      Set<Var> needs = new HashSet<>(mentions.variables());
      needs.retainAll(joined);
      conditions.add(new Condition(test, needs, !mentions.isStable() || mentions.readsGraph()));
    }
    return conditions;
  }

  static boolean pass(List<Condition> all, Binding row, ExecutionContext context) {
    for (Condition each : all) {
      if (!holds(each.test, row, context)) {
        return false;
      }
    }
    return true;
  }

  /** Jena's own filter takes any exception for false, even a failed lookup inside EXISTS. */
  static boolean holds(Expr test, Binding row, ExecutionContext context) {
    try {
      return test.isSatisfied(row, context);
    } catch (ExprException e) {
      return false;
    }
  }

  /** Whether no further pattern can change its value for any of these rows. */
  boolean isDecided(List<Binding> rows) {
    return !last && rows.stream().allMatch(row -> needs.stream().allMatch(row::contains));
  }

  /** Whether it can be decided for a row once that has matched a pattern. */
  boolean follows(Triple pattern, Binding row) {
    Set<Var> added = VarUtils.getVars(pattern);
    return !last && needs.stream().allMatch(name -> added.contains(name) || row.contains(name));
  }
}
