package io.triplesink.server.internal.join;

import io.triplesink.server.internal.plan.Optimizer;
import io.triplesink.server.internal.plan.StandIns;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.apache.jena.graph.Graph;
import org.apache.jena.query.Query;
import org.apache.jena.sparql.ARQConstants;
import org.apache.jena.sparql.algebra.Op;
import org.apache.jena.sparql.algebra.optimize.RewriteFactory;
import org.apache.jena.sparql.core.DatasetDescription;
import org.apache.jena.sparql.core.DatasetGraph;
import org.apache.jena.sparql.core.DatasetGraphOne;
import org.apache.jena.sparql.engine.Plan;
import org.apache.jena.sparql.engine.QueryEngineFactory;
import org.apache.jena.sparql.engine.QueryEngineRegistry;
import org.apache.jena.sparql.engine.binding.Binding;
import org.apache.jena.sparql.engine.main.QC;
import org.apache.jena.sparql.engine.main.QueryEngineMain;
import org.apache.jena.sparql.util.Context;
import org.apache.jena.sys.JenaSystem;

/**
 * Jena's own engine, given {@link QueryGraphs} for each query, an {@link Optimizer} and a {@link
 * JoinExecutor}.
 */
public record JoinEngine<G extends Graph>(Class<G> type, Function<G, QueryGraphs> open)
    implements QueryEngineFactory {
  /** Whoever has set no limit is likely to take this many rows, and may then still stop. */
  private static final int USUALLY_WANTED = 256;

  /** Takes over the queries whose dataset is one graph of this type, and no others. */
  public static <G extends Graph> void register(Class<G> type, Function<G, QueryGraphs> open) {
    JenaSystem.init();
    QueryEngineRegistry.addFactory(new JoinEngine<>(type, open));
  }

  @Override
  public boolean accept(Query query, DatasetGraph dataset, Context context) {
    return dataset instanceof DatasetGraphOne && type.isInstance(dataset.getDefaultGraph());
  }

  @Override
  public boolean accept(Op op, DatasetGraph dataset, Context context) {
    return false;
  }

  @Override
  public Plan create(Query query, DatasetGraph dataset, Binding input, Context context) {
    QueryGraphs whole = open.apply(type.cast(dataset.getDefaultGraph()));
    QueryGraphs graphs =
        query.hasDatasetDescription()
            ? whole.from(query.getGraphURIs(), query.getNamedGraphURIs())
            : whole;
    // Jena makes one executor for the query, and then one for each row of an EXISTS or a subquery.
    AtomicInteger wanted = new AtomicInteger(query.isAskType() ? 1 : USUALLY_WANTED);
    QC.setFactory(context, execution -> new JoinExecutor(execution, graphs, wanted.getAndSet(1)));
    context.setIfUndef(ARQConstants.sysOptimizerFactory, (RewriteFactory) Optimizer::new);
    DatasetGraph paged = DatasetGraphOne.create(graphs.defaultGraph());
    return new QueryEngineMain(query, paged, input, context) {
      @Override
      protected DatasetGraph dynamicDataset(
          DatasetDescription from, DatasetGraph alreadyChosen, boolean union) {
        return alreadyChosen;
      }

      @Override
      protected Op modifyOp(Op written) {
        Op plan = super.modifyOp(StandIns.resolved(written, graphs.phrases(), graphs::main));
        graphs.subjects().learn(plan);
        if (!graphs.areListed()) {
          HeadStart.give(plan, graphs);
        }
        return plan;
      }
    }.getPlan();
  }

  @Override
  public Plan create(Op op, DatasetGraph dataset, Binding input, Context context) {
    throw new UnsupportedOperationException("only whole queries are accepted");
  }
}
