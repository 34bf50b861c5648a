package io.triplesink.server.internal.join;

import io.triplesink.server.internal.limit.Budget;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import org.apache.jena.atlas.iterator.Iter;
import org.apache.jena.graph.Graph;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.Triple;
import org.apache.jena.sparql.algebra.Op;
import org.apache.jena.sparql.algebra.op.OpBGP;
import org.apache.jena.sparql.algebra.op.OpConditional;
import org.apache.jena.sparql.algebra.op.OpFilter;
import org.apache.jena.sparql.algebra.op.OpGraph;
import org.apache.jena.sparql.algebra.op.OpJoin;
import org.apache.jena.sparql.algebra.op.OpLabel;
import org.apache.jena.sparql.algebra.op.OpLeftJoin;
import org.apache.jena.sparql.algebra.op.OpPath;
import org.apache.jena.sparql.algebra.op.OpTable;
import org.apache.jena.sparql.core.BasicPattern;
import org.apache.jena.sparql.core.TriplePath;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.engine.ExecutionContext;
import org.apache.jena.sparql.engine.QueryIterator;
import org.apache.jena.sparql.engine.binding.Binding;
import org.apache.jena.sparql.engine.iterator.QueryIterConvert;
import org.apache.jena.sparql.engine.iterator.QueryIterDefaulting;
import org.apache.jena.sparql.engine.iterator.QueryIterPeek;
import org.apache.jena.sparql.engine.iterator.QueryIterPlainWrapper;
import org.apache.jena.sparql.engine.iterator.QueryIterProcessBinding;
import org.apache.jena.sparql.engine.main.OpExecutor;
import org.apache.jena.sparql.engine.main.QC;
import org.apache.jena.sparql.engine.main.solver.PatternMatchData;
import org.apache.jena.sparql.expr.ExprException;
import org.apache.jena.sparql.path.Path;
import org.apache.jena.sparql.path.PathLib;
import org.apache.jena.sparql.path.eval.PathEval;
import org.jspecify.annotations.Nullable;

/** The operators that must work differently when each lookup is a round trip, and can fail. */
final class JoinExecutor extends OpExecutor {
  private final QueryGraphs graphs;

  JoinExecutor(ExecutionContext context, QueryGraphs graphs) {
    super(context);
    this.graphs = graphs;
  }

  @Override
  protected QueryIterator execute(OpGraph named, QueryIterator input) {
    return GraphRows.of(named, Choices.NONE, input, graphs, execCxt);
  }

  @Override
  protected QueryIterator execute(OpBGP join, QueryIterator input) {
    return match(join, Choices.NONE, input);
  }

  @Override
  protected QueryIterator execute(OpLabel label, QueryIterator input) {
    Choices choices = Choices.on(label);
    if (label.getSubOp() instanceof OpBGP join) {
      return match(join, choices, input);
    }
    if (label.getSubOp() instanceof OpGraph named) {
      return GraphRows.of(named, choices, input, graphs, execCxt);
    }
    if (label.getSubOp() instanceof OpPath op) {
      TriplePath path = op.getTriplePath();
      return execute(op, filled(input, choices, List.of(path.getSubject(), path.getObject())));
    }
    return super.execute(label, input);
  }

  private QueryIterator match(OpBGP join, Choices choices, QueryIterator input) {
    List<Triple> patterns = join.getPattern().getList();
    Graph graph = execCxt.getActiveGraph();
    QueryIterPeek first = QueryIterPeek.create(input, execCxt);
    if (first.hasNext()) {
      PagedGraph sample = graph instanceof PagedGraph paged ? paged : graphs.all();
      patterns = JoinOrder.of(patterns, choices, first.peek(), sample);
    }
    QueryIterator rows = first;
    for (Triple pattern : patterns) {
      List<Triple> step = List.of(pattern);
      rows = lookingAhead(filled(rows, choices, Choices.positions(pattern)), step);
      rows = PatternMatchData.execute(graph, BasicPattern.wrap(step), rows, null, execCxt);
    }
    return rows;
  }

  private QueryIterator filled(QueryIterator rows, Choices choices, List<Node> positions) {
    return choices.limitAny(positions)
        ? each(rows, row -> QueryIterPlainWrapper.create(choices.fill(row, positions), execCxt))
        : rows;
  }

  private QueryIterator lookingAhead(QueryIterator rows, List<Triple> patterns) {
    return execCxt.getActiveGraph() instanceof PagedGraph graph
        ? new LookAhead(rows, patterns, graph, execCxt)
        : rows;
  }

  private QueryIterator each(QueryIterator rows, Function<Binding, QueryIterator> stage) {
    return new Stages<>(rows, stage, execCxt);
  }

  /** Jena writes each row's terms into the right side, where a MINUS then shares no variable. */
  @Override
  protected QueryIterator execute(OpConditional optional, QueryIterator input) {
    Op right = optional.getRight();
    Op unfiltered = right instanceof OpFilter filter ? filter.getSubOp() : right;
    QueryIterator rows = exec(optional.getLeft(), input);
    if (unfiltered instanceof OpBGP join) {
      rows = lookingAhead(rows, join.getPattern().getList());
    }
    return each(
        rows, row -> new QueryIterDefaulting(QC.execute(right, row, execCxt), row, execCxt));
  }

  @Override
  protected QueryIterator execute(OpPath op, QueryIterator input) {
    TriplePath asked = op.getTriplePath();
    Path path = Paths.invertingOnlySteps(asked.getPath());
    if (execCxt.getActiveGraph() instanceof PagedGraph graph) {
      PathGraph ahead = new PathGraph(graph, execCxt.getContext());
      ExecutionContext context = ExecutionContext.copyChangeActiveGraph(execCxt, ahead);
      Path named = ahead.withNamedRepetitions(path);
      return each(input, row -> follow(asked, named, row, context));
    }
    return each(input, row -> follow(asked, path, row, execCxt));
  }

  /** With both ends known, Jena would compare the last by value, and take 01 for 1. */
  private static QueryIterator follow(
      TriplePath ends, Path path, Binding row, ExecutionContext context) {
    Node start = Var.lookup(row::get, ends.getSubject());
    Node end = Var.lookup(row::get, ends.getObject());
    if (Var.isVar(start) || Var.isVar(end)) {
      return PathLib.execTriplePath(row, start, path, end, context);
    }
    Iterator<Node> reached =
        PathEval.eval(context.getActiveGraph(), start, path, context.getContext());
    return QueryIterPlainWrapper.create(
        Iter.iter(reached).filter(end::equals).map(same -> row), context);
  }

  /** Jena holds all the rows that come before VALUES in memory. */
  @Override
  protected QueryIterator execute(OpTable values, QueryIterator input) {
    boolean holds = !values.isJoinIdentity() && !input.isJoinIdentity();
    return started(
        super.execute(values, holds ? new QueryIterConvert(input, Budget::check, execCxt) : input));
  }

  @Override
  protected QueryIterator execute(OpJoin join, QueryIterator input) {
    return started(super.execute(join, input));
  }

  @Override
  protected QueryIterator execute(OpLeftJoin optional, QueryIterator input) {
    return started(super.execute(optional, input));
  }

  /** Jena's hash join throws if it is closed before it has been asked for a row. */
  private static QueryIterator started(QueryIterator join) {
    boolean unused = join.hasNext();
    return join;
  }

  /** Jena's own filter takes any exception for false, even a failed lookup inside EXISTS. */
  @Override
  protected QueryIterator execute(OpFilter filter, QueryIterator input) {
    return new QueryIterProcessBinding(exec(filter.getSubOp(), input), execCxt) {
      @Override
      public @Nullable Binding accept(Binding row) {
        try {
          return filter.getExprs().isSatisfied(row, getExecContext()) ? row : null;
        } catch (ExprException e) {
          return null;
        }
      }
    };
  }
}
