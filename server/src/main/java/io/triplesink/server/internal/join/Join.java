package io.triplesink.server.internal.join;

import io.triplesink.server.internal.limit.Budget;
import io.triplesink.server.internal.plan.Choices;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.apache.jena.atlas.iterator.Iter;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.Triple;
import org.apache.jena.sparql.engine.ExecutionContext;
import org.apache.jena.sparql.engine.binding.Binding;
import org.apache.jena.sparql.expr.ExprList;

/**
 * Joins triple patterns under a filter. It takes a batch of rows, chooses the next pattern for
 * those rows, and does the same with what that gives. Each test runs as soon as it can be decided.
 */
final class Join {
  private static final int SMALLEST_BATCH = 32;

  /** The subjects that a batch has read are to be still in memory for its next patterns. */
  private static final int LARGEST_AFTER_SUBJECTS = 1024;

  private final List<Triple> patterns;
  private final JoinOrder order;
  private final Choices choices;
  private final List<Condition> conditions;
  private final ExecutionContext context;

  Join(
      List<Triple> patterns,
      Choices choices,
      ExprList tests,
      JoinOrder order,
      ExecutionContext context) {
    this.patterns = patterns;
    this.order = order;
    this.choices = choices;
    this.conditions = Condition.of(tests, patterns);
    this.context = context;
  }

  /** The solutions for some rows, in the order of those rows. */
  Iterator<Binding> solve(List<Binding> rows) {
    return solve(rows, patterns, conditions);
  }

  private Iterator<Binding> solve(List<Binding> batch, List<Triple> open, List<Condition> waiting) {
    List<Condition> later = new ArrayList<>();
    List<Condition> now = new ArrayList<>();
    waiting.forEach(test -> (open.isEmpty() || test.isDecided(batch) ? now : later).add(test));
    Iterator<Binding> passing =
        Iter.filter(batch.iterator(), row -> Condition.pass(now, row, context));
    if (open.isEmpty()) {
      return passing;
    }
    List<Binding> rows = Iter.toList(passing);
    if (rows.isEmpty()) {
      return Collections.emptyIterator();
    }
    JoinOrder.Next next = order.next(open, rows, later);
    Step step = next.step();
    List<Triple> rest = new ArrayList<>(open);
    rest.remove(step.pattern());
    Iterator<Binding> extended =
        next.started() == null ? extend(rows, step) : next.started().extended();
    if (rest.isEmpty()) {
      return Iter.filter(extended, row -> Condition.pass(later, Budget.check(row), context));
    }
    int largest = step.readsSubjects() ? LARGEST_AFTER_SUBJECTS : Batches.LARGEST;
    int first = Math.max(SMALLEST_BATCH, Math.max(batch.size(), order.wanted()));
    return Iter.flatMap(
        new Batches(extended, first, largest, context), more -> solve(more, rest, later));
  }

  private Iterator<Binding> extend(List<Binding> rows, Step step) {
    List<Node> positions = Choices.positions(step.pattern());
    if (!choices.limitAny(positions)) {
      return step.start(rows).extended();
    }
    Iterator<Binding> filled = Iter.flatMap(rows.iterator(), row -> choices.fill(row, positions));
    int first = Math.max(SMALLEST_BATCH, order.wanted());
    return Iter.flatMap(
        new Batches(filled, first, Batches.LARGEST, context), some -> step.start(some).extended());
  }
}
