package io.triplesink.server.internal.sparql;

import io.triplesink.server.internal.http.Refusal;
import io.triplesink.server.internal.http.Reply;
import io.triplesink.server.internal.join.Explanation;
import io.triplesink.server.internal.join.QueryGraphs;
import io.triplesink.server.internal.limit.Budget;
import java.time.Duration;
import java.util.List;
import org.apache.jena.atlas.io.IndentedLineBuffer;
import org.apache.jena.query.Query;
import org.apache.jena.query.QueryCancelledException;
import org.apache.jena.sparql.algebra.Op;
import org.apache.jena.sparql.exec.QueryExec;
import org.apache.jena.sparql.serializer.SerializationContext;
import org.apache.jena.sparql.sse.writers.WriterOp;
import org.apache.jena.sparql.util.FmtUtils;
import org.jspecify.annotations.Nullable;

/** Runs a query, and answers with its plan and what each pattern did, in place of its result. */
final class Explained {
  private final Query query;
  private final QueryGraphs graphs;
  private String plan = "";
  private long results;

  private record Step(
      String pattern,
      List<String> ways,
      long estimate,
      boolean atLeast,
      long rows,
      long lookups,
      long read) {}

  private record Answer(
      String plan,
      List<Step> steps,
      long lookups,
      long read,
      long results,
      long milliseconds,
      @Nullable String stopped) {}

  private Explained(Query query, QueryGraphs graphs) {
    this.query = query;
    this.graphs = graphs;
  }

  /** A query that is too slow or too large needs this most, so it is stopped in time to answer. */
  static Reply run(Query query, QueryGraphs graphs, Duration timeLeft) {
    Budget.stopAfter(timeLeft.dividedBy(2));
    return Reply.json(new Explained(query, graphs).answer());
  }

  private Answer answer() {
    Explanation explanation = graphs.explanation().keep();
    long start = System.nanoTime();
    String stopped = null;
    try (QueryExec run = Sandbox.prepare(query, graphs, this::planned)) {
      count(run);
    } catch (QueryCancelledException e) {
      stopped = "stopped at half the time limit";
    } catch (Refusal e) {
      if (plan.isEmpty()) {
        throw e;
      }
      stopped = e.getMessage();
    }
    List<Step> steps = explanation.lines().stream().map(this::step).toList();
    return new Answer(
        plan,
        steps,
        graphs.otherReads().lookups() + steps.stream().mapToLong(Step::lookups).sum(),
        graphs.otherReads().triples() + steps.stream().mapToLong(Step::read).sum(),
        results,
        Duration.ofNanos(System.nanoTime() - start).toMillis(),
        stopped);
  }

  private void count(QueryExec run) {
    if (query.isAskType()) {
      results = run.ask() ? 1 : 0;
    } else if (query.isSelectType()) {
      run.select().forEachRemaining(row -> Results.checkSize(Budget.check(++results), "rows"));
    } else {
      results = ResultGraph.of(run, graphs.phrases()).size();
    }
  }

  private void planned(Op op) {
    IndentedLineBuffer text = new IndentedLineBuffer();
    WriterOp.outputNoPrologue(text, op, new SerializationContext(query.getPrefixMapping()));
    plan = text.asString().strip();
  }

  private Step step(Explanation.Line line) {
    return new Step(
        FmtUtils.stringForTriple(line.pattern(), query.getPrefixMapping()),
        line.ways(),
        Math.round(line.estimate().rows()),
        !line.estimate().exact(),
        line.rows(),
        line.reads().lookups(),
        line.reads().triples());
  }
}
