package io.triplesink.server.internal.join;

import io.triplesink.server.internal.limit.Budget;
import java.util.List;
import org.apache.jena.graph.Triple;
import org.apache.jena.sparql.algebra.Op;
import org.apache.jena.sparql.algebra.op.OpBGP;
import org.apache.jena.sparql.algebra.op.OpConditional;
import org.apache.jena.sparql.algebra.op.OpFilter;
import org.apache.jena.sparql.algebra.op.OpGraph;
import org.apache.jena.sparql.algebra.op.OpPath;
import org.apache.jena.sparql.algebra.op.OpTable;
import org.apache.jena.sparql.core.BasicPattern;
import org.apache.jena.sparql.core.TriplePath;
import org.apache.jena.sparql.engine.ExecutionContext;
import org.apache.jena.sparql.engine.QueryIterator;
import org.apache.jena.sparql.engine.binding.Binding;
import org.apache.jena.sparql.engine.iterator.QueryIterConvert;
import org.apache.jena.sparql.engine.iterator.QueryIterPath;
import org.apache.jena.sparql.engine.iterator.QueryIterPeek;
import org.apache.jena.sparql.engine.iterator.QueryIterProcessBinding;
import org.apache.jena.sparql.engine.main.OpExecutor;
import org.apache.jena.sparql.engine.main.iterator.QueryIterOptionalIndex;
import org.apache.jena.sparql.engine.main.solver.PatternMatchData;
import org.apache.jena.sparql.expr.ExprException;
import org.apache.jena.sparql.path.Path;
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
    return GraphRows.of(named, input, graphs, execCxt);
  }

  @Override
  protected QueryIterator execute(OpBGP join, QueryIterator input) {
    if (!(execCxt.getActiveGraph() instanceof PagedGraph graph) || !input.hasNext()) {
      return super.execute(join, input);
    }
    QueryIterPeek first = QueryIterPeek.create(input, execCxt);
    QueryIterator rows = first;
    for (Triple pattern : JoinOrder.of(join.getPattern().getList(), first.peek(), graph)) {
      List<Triple> step = List.of(pattern);
      rows = new LookAhead(rows, step, graph, execCxt);
      rows = PatternMatchData.execute(graph, BasicPattern.wrap(step), rows, null, execCxt);
    }
    return rows;
  }

  @Override
  protected QueryIterator execute(OpConditional optional, QueryIterator input) {
    Op right = optional.getRight();
    Op unfiltered = right instanceof OpFilter filter ? filter.getSubOp() : right;
    QueryIterator rows = exec(optional.getLeft(), input);
    if (execCxt.getActiveGraph() instanceof PagedGraph graph && unfiltered instanceof OpBGP join) {
      rows = new LookAhead(rows, join.getPattern().getList(), graph, execCxt);
    }
    return new QueryIterOptionalIndex(rows, right, execCxt);
  }

  @Override
  protected QueryIterator execute(OpPath op, QueryIterator input) {
    TriplePath asked = op.getTriplePath();
    Path path = Paths.invertingOnlySteps(asked.getPath());
    ExecutionContext context = execCxt;
    if (execCxt.getActiveGraph() instanceof PagedGraph graph) {
      PathGraph ahead = new PathGraph(graph, execCxt.getContext());
      path = ahead.withNamedRepetitions(path);
      context = ExecutionContext.copyChangeActiveGraph(execCxt, ahead);
    }
    return new QueryIterPath(
        new TriplePath(asked.getSubject(), path, asked.getObject()), input, context);
  }

  /** Jena holds all the rows that come before VALUES in memory. */
  @Override
  protected QueryIterator execute(OpTable values, QueryIterator input) {
    boolean holds = !values.isJoinIdentity() && !input.isJoinIdentity();
    return super.execute(
        values, holds ? new QueryIterConvert(input, Budget::check, execCxt) : input);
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
