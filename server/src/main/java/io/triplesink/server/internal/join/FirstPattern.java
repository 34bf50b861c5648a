package io.triplesink.server.internal.join;

import io.triplesink.server.internal.plan.Choices;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import org.apache.jena.graph.Triple;
import org.apache.jena.sparql.algebra.Op;
import org.apache.jena.sparql.algebra.op.Op1;
import org.apache.jena.sparql.algebra.op.Op2;
import org.apache.jena.sparql.algebra.op.OpBGP;
import org.apache.jena.sparql.algebra.op.OpConditional;
import org.apache.jena.sparql.algebra.op.OpExtend;
import org.apache.jena.sparql.algebra.op.OpFilter;
import org.apache.jena.sparql.algebra.op.OpJoin;
import org.apache.jena.sparql.algebra.op.OpLabel;
import org.apache.jena.sparql.algebra.op.OpLeftJoin;
import org.apache.jena.sparql.algebra.op.OpMinus;
import org.apache.jena.sparql.algebra.op.OpSequence;
import org.apache.jena.sparql.core.BasicPattern;
import org.apache.jena.sparql.engine.binding.Binding;

/**
 * A triple pattern that every solution of an operator matches.
 *
 * @param rest the operator that takes that pattern's matches as its input
 */
record FirstPattern(Triple pattern, Choices choices, Op rest) {
  /** Takes one from the join that an operator starts with, if it starts with one. */
  static Optional<FirstPattern> of(Op op, BiFunction<List<Triple>, Choices, Triple> choice) {
    Op unlabelled = op instanceof OpLabel label ? label.getSubOp() : op;
    if (unlabelled instanceof OpBGP join && !join.getPattern().isEmpty()) {
      Choices choices = Choices.on(op);
      List<Triple> patterns = new ArrayList<>(join.getPattern().getList());
      Triple first = choice.apply(patterns, choices);
      patterns.remove(first);
      Op rest = OpLabel.create(choices, new OpBGP(BasicPattern.wrap(patterns)));
      return Optional.of(new FirstPattern(first, choices, rest));
    }
    if (op instanceof OpFilter || op instanceof OpExtend) {
      Op1 outer = (Op1) op;
      return of(outer.getSubOp(), choice).map(first -> first.within(outer::copy));
    }
    if (op instanceof OpMinus minus) {
      // It compares the variables that its left side names, so that must keep the pattern.
      return of(minus.getLeft(), choice).map(first -> first.within(rest -> op));
    }
    if (op instanceof OpConditional || op instanceof OpLeftJoin || op instanceof OpJoin) {
      Op2 outer = (Op2) op;
      return of(outer.getLeft(), choice)
          .map(first -> first.within(left -> outer.copy(left, outer.getRight())));
    }
    if (op instanceof OpSequence steps && steps.size() > 0) {
      return of(steps.get(0), choice).map(first -> first.within(rest -> startingWith(rest, steps)));
    }
    return Optional.empty();
  }

  /** A row with each term that a filter allows the pattern. */
  Iterator<Binding> filled(Binding row) {
    return choices.fill(row, Choices.positions(pattern));
  }

  private FirstPattern within(UnaryOperator<Op> outer) {
    return new FirstPattern(pattern, choices, outer.apply(rest));
  }

  private static Op startingWith(Op first, OpSequence steps) {
    List<Op> all = new ArrayList<>(steps.getElements());
    all.set(0, first);
    return steps.copy(all);
  }
}
