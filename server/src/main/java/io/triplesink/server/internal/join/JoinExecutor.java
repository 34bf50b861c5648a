package io.triplesink.server.internal.join;

import io.triplesink.server.internal.limit.Budget;
import io.triplesink.server.internal.plan.Choices;
import io.triplesink.server.internal.plan.Paths;
import io.triplesink.server.internal.read.PagedGraph;
import java.util.Iterator;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.apache.jena.atlas.iterator.Iter;
import org.apache.jena.graph.Node;
import org.apache.jena.sparql.algebra.Op;
import org.apache.jena.sparql.algebra.op.OpBGP;
import org.apache.jena.sparql.algebra.op.OpConditional;
import org.apache.jena.sparql.algebra.op.OpFilter;
import org.apache.jena.sparql.algebra.op.OpGraph;
import org.apache.jena.sparql.algebra.op.OpGroup;
import org.apache.jena.sparql.algebra.op.OpJoin;
import org.apache.jena.sparql.algebra.op.OpLabel;
import org.apache.jena.sparql.algebra.op.OpLeftJoin;
import org.apache.jena.sparql.algebra.op.OpOrder;
import org.apache.jena.sparql.algebra.op.OpPath;
import org.apache.jena.sparql.algebra.op.OpSlice;
import org.apache.jena.sparql.algebra.op.OpTable;
import org.apache.jena.sparql.algebra.op.OpTopN;
import org.apache.jena.sparql.algebra.op.OpUnion;
import org.apache.jena.sparql.core.TriplePath;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.engine.ExecutionContext;
import org.apache.jena.sparql.engine.QueryIterator;
import org.apache.jena.sparql.engine.binding.Binding;
import org.apache.jena.sparql.engine.iterator.QueryIterConvert;
import org.apache.jena.sparql.engine.iterator.QueryIterPlainWrapper;
import org.apache.jena.sparql.engine.iterator.QueryIterProcessBinding;
import org.apache.jena.sparql.engine.main.OpExecutor;
import org.apache.jena.sparql.expr.Expr;
import org.apache.jena.sparql.expr.ExprList;
import org.apache.jena.sparql.path.Path;
import org.apache.jena.sparql.path.PathLib;
import org.apache.jena.sparql.path.eval.PathEval;
import org.jspecify.annotations.Nullable;

/** The operators that must work differently when each lookup is a round trip, and can fail. */
final class JoinExecutor extends OpExecutor {
  private final QueryGraphs graphs;

  /** How many rows the operator that is being set up is likely to be asked for. */
  private int wanted;

  JoinExecutor(ExecutionContext context, QueryGraphs graphs, int wanted) {
    super(context);
    this.graphs = graphs;
    this.wanted = wanted;
  }

  @Override
  protected QueryIterator exec(Op op, QueryIterator input) {
    int outer = wanted;
    if (op instanceof OpOrder || op instanceof OpTopN || op instanceof OpGroup) {
      wanted = Batches.LARGEST;
    } else if (op instanceof OpSlice slice && slice.getLength() >= 0) {
      long skipped = Math.min(Batches.LARGEST, Math.max(0, slice.getStart()));
      wanted = (int) Math.max(1, Math.min(Batches.LARGEST, slice.getLength()) + skipped);
    }
    QueryIterator rows = super.exec(op, input);
    wanted = outer;
    return rows;
  }

  @Override
  protected QueryIterator execute(OpGraph named, QueryIterator input) {
    return GraphRows.of(named, Choices.NONE, input, graphs, execCxt);
  }

  @Override
  protected QueryIterator execute(OpBGP join, QueryIterator input) {
    return match(join, Choices.NONE, new ExprList(), input);
  }

  @Override
  protected QueryIterator execute(OpLabel label, QueryIterator input) {
    Choices choices = Choices.on(label);
    if (label.getSubOp() instanceof OpBGP join) {
      return match(join, choices, new ExprList(), input);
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

  private QueryIterator match(OpBGP op, Choices choices, ExprList tests, QueryIterator input) {
    JoinOrder order = new JoinOrder(activeGraph(), choices, graphs, wanted);
    Join join = new Join(op.getPattern().getList(), choices, tests, order, execCxt);
    return inBatches(input, rows -> QueryIterPlainWrapper.create(join.solve(rows), execCxt));
  }

  private PagedGraph activeGraph() {
    return (PagedGraph) execCxt.getActiveGraph();
  }

  private QueryIterator inBatches(
      QueryIterator rows, Function<List<Binding>, QueryIterator> stage) {
    return new Stages<>(new Batches(rows, wanted, Batches.LARGEST, execCxt), stage, execCxt);
  }

  /** Runs an operator on a batch, with as many rows wanted as there are now. */
  private BiFunction<Op, List<Binding>, QueryIterator> later() {
    int now = wanted;
    return (op, rows) ->
        new JoinExecutor(execCxt, graphs, Math.max(now, rows.size()))
            .exec(op, QueryIterPlainWrapper.create(rows.iterator(), execCxt));
  }

  private QueryIterator filled(QueryIterator rows, Choices choices, List<Node> positions) {
    return choices.limitAny(positions)
        ? each(rows, row -> QueryIterPlainWrapper.create(choices.fill(row, positions), execCxt))
        : rows;
  }

  private QueryIterator each(QueryIterator rows, Function<Binding, QueryIterator> stage) {
    return new Stages<>(rows, stage, execCxt);
  }

  /** Jena writes each row's terms into the right side, where a MINUS then shares no variable. */
  @Override
  protected QueryIterator execute(OpConditional optional, QueryIterator input) {
    BiFunction<Op, List<Binding>, QueryIterator> run = later();
    return inBatches(
        exec(optional.getLeft(), input),
        left -> OptionalRows.of(left, rows -> run.apply(optional.getRight(), rows), execCxt));
  }

  @Override
  protected QueryIterator execute(OpUnion either, QueryIterator input) {
    BiFunction<Op, List<Binding>, QueryIterator> run = later();
    List<Op> branches = flattenUnion(either);
    return inBatches(
        input, rows -> new Stages<>(branches.iterator(), one -> run.apply(one, rows), execCxt));
  }

  @Override
  protected QueryIterator execute(OpPath op, QueryIterator input) {
    TriplePath asked = op.getTriplePath();
    Path path = Paths.invertingOnlySteps(asked.getPath());
    PathGraph ahead = new PathGraph(activeGraph(), execCxt.getContext());
    ExecutionContext context = ExecutionContext.copyChangeActiveGraph(execCxt, ahead);
    Path named = ahead.withNamedRepetitions(path);
    return each(input, row -> follow(asked, named, row, context));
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

  @Override
  protected QueryIterator execute(OpFilter filter, QueryIterator input) {
    Op rows = filter.getSubOp();
    if ((rows instanceof OpLabel label ? label.getSubOp() : rows) instanceof OpBGP join) {
      return match(join, Choices.on(rows), filter.getExprs(), input);
    }
    List<Expr> tests = filter.getExprs().getList();
    return new QueryIterProcessBinding(exec(rows, input), execCxt) {
      @Override
      public @Nullable Binding accept(Binding row) {
        return tests.stream().allMatch(test -> Condition.holds(test, row, execCxt)) ? row : null;
      }
    };
  }
}
