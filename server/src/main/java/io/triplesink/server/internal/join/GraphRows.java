package io.triplesink.server.internal.join;

import io.triplesink.server.internal.plan.Choices;
import io.triplesink.server.internal.read.GraphNames;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.jena.atlas.iterator.Iter;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.Triple;
import org.apache.jena.sparql.algebra.Op;
import org.apache.jena.sparql.algebra.op.OpGraph;
import org.apache.jena.sparql.algebra.op.OpUnion;
import org.apache.jena.sparql.core.Substitute;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.engine.ExecutionContext;
import org.apache.jena.sparql.engine.QueryIterator;
import org.apache.jena.sparql.engine.binding.Binding;
import org.apache.jena.sparql.engine.iterator.QueryIterAssignVarValue;
import org.apache.jena.sparql.engine.iterator.QueryIterNullIterator;
import org.apache.jena.sparql.engine.iterator.QueryIterSingleton;
import org.apache.jena.sparql.engine.main.QC;
import org.apache.jena.sparql.engine.main.solver.SolverRX3;

/**
 * The solutions of {@code GRAPH}. Jena's own would refuse a name that is a literal, and for a
 * variable would try every source in turn. This looks up one pattern, and goes on only in the
 * sources of its matches.
 */
final class GraphRows {
  private final QueryGraphs graphs;
  private final Node name;
  private final Choices choices;
  private final ExecutionContext context;

  private GraphRows(QueryGraphs graphs, Node name, Choices choices, ExecutionContext context) {
    this.graphs = graphs;
    this.name = name;
    this.choices = choices;
    this.context = context;
  }

  static QueryIterator of(
      OpGraph op,
      Choices choices,
      QueryIterator input,
      QueryGraphs graphs,
      ExecutionContext context) {
    if (!graphs.keepsSources()) {
      input.close();
      return QueryIterNullIterator.create(context);
    }
    GraphRows rows = new GraphRows(graphs, op.getNode(), choices, context);
    return new Stages<>(input, row -> rows.solve(op.getSubOp(), row), context);
  }

  private QueryIterator solve(Op op, Binding row) {
    Node known = Var.lookup(row, name);
    if (known.isConcrete()) {
      // A graph that is not there has no solutions, though some patterns match an empty one.
      boolean needsTriple = FirstPattern.of(op, (patterns, any) -> patterns.get(0)).isPresent();
      return graphs
          .source(known)
          .filter(source -> needsTriple || graphs.exists(source))
          .map(source -> in(source, op, row))
          .orElseGet(() -> QueryIterNullIterator.create(context));
    }
    Optional<List<Node>> allowed = choices.terms(name, row);
    if (allowed.isPresent()) {
      Stream<String> sources = allowed.get().stream().flatMap(term -> graphs.source(term).stream());
      return each(
          Iter.filter(sources.distinct().iterator(), graphs::exists),
          source -> naming(source, op, row));
    }
    if (op instanceof OpUnion either) {
      return each(List.of(either.getLeft(), either.getRight()).iterator(), one -> solve(one, row));
    }
    return FirstPattern.of(op, (patterns, inner) -> narrowest(patterns, inner, row))
        .filter(first -> !graphs.areListed())
        .map(first -> each(first.filled(row), filled -> fromMatches(first, filled)))
        .orElseGet(() -> each(graphs.names(), source -> naming(source, op, row)));
  }

  private Triple narrowest(List<Triple> patterns, Choices inner, Binding row) {
    return new JoinOrder(graphs.all(), inner, graphs, 1)
        .next(patterns, List.of(row), List.of())
        .step()
        .pattern();
  }

  private QueryIterator fromMatches(FirstPattern first, Binding row) {
    Triple pattern = Substitute.substitute(first.pattern(), row);
    return each(
        graphs.inEverySource(pattern),
        found -> {
          Binding matched = SolverRX3.matchTriple(row, found.triple(), pattern);
          return matched == null
              ? QueryIterNullIterator.create(context)
              : naming(found.source(), first.rest(), matched);
        });
  }

  /** The variable is bound afterwards, because the pattern inside does not see it. */
  private QueryIterator naming(String source, Op op, Binding row) {
    return new QueryIterAssignVarValue(
        in(source, op, row), Var.alloc(name), GraphNames.of(source, graphs.phrases()), context);
  }

  private QueryIterator in(String source, Op op, Binding row) {
    ExecutionContext inside = ExecutionContext.copyChangeActiveGraph(context, graphs.named(source));
    return QC.execute(op, QueryIterSingleton.create(row, inside), inside);
  }

  private <T> QueryIterator each(Iterator<T> items, Function<T, QueryIterator> stage) {
    return new Stages<>(items, stage, context);
  }
}
