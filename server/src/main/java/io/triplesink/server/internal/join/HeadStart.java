package io.triplesink.server.internal.join;

import io.triplesink.server.internal.plan.Parts;
import java.util.ArrayList;
import java.util.List;
import org.apache.jena.graph.Triple;
import org.apache.jena.sparql.algebra.Op;
import org.apache.jena.sparql.algebra.op.OpBGP;
import org.apache.jena.sparql.algebra.op.OpGraph;
import org.apache.jena.sparql.algebra.op.OpService;

/**
 * Begins the lookups that a plan's constants give, all at once. Each part of the query would
 * otherwise wait for its own, after the part before it.
 */
final class HeadStart {
  private static final int MOST = 16;

  private HeadStart() {}

  static void give(Op plan, QueryGraphs graphs) {
    List<List<Triple>> joins = new ArrayList<>();
    collect(plan, joins);
    int begun = 0;
    for (List<Triple> join : joins.size() > 1 ? joins : List.<List<Triple>>of()) {
      for (Triple pattern : join) {
        boolean hasSubject = pattern.getSubject().isConcrete();
        if ((hasSubject || pattern.getObject().isConcrete()) && begun++ < MOST) {
          long mates =
              join.stream().filter(each -> each.getSubject().equals(pattern.getSubject())).count();
          Step step =
              new Step(
                  pattern,
                  graphs.all(),
                  graphs.subjects().of(pattern, (int) mates),
                  graphs.explanation().of(pattern),
                  1);
          step.beginUnlessLarge();
        }
      }
    }
  }

  /** The joins that read the default graph. */
  private static void collect(Op op, List<List<Triple>> joins) {
    if (op instanceof OpBGP join) {
      joins.add(join.getPattern().getList());
    } else if (!(op instanceof OpGraph || op instanceof OpService)) {
      Parts.of(op).forEach(part -> collect(part, joins));
    }
  }
}
