package io.triplesink.server.internal.sparql;

import io.triplesink.graph.text.Printable;
import io.triplesink.server.internal.http.Refusal;
import java.util.function.Consumer;
import org.apache.jena.graph.Graph;
import org.apache.jena.query.ARQ;
import org.apache.jena.query.Query;
import org.apache.jena.sparql.ARQConstants;
import org.apache.jena.sparql.algebra.Op;
import org.apache.jena.sparql.algebra.TransformCopy;
import org.apache.jena.sparql.algebra.Transformer;
import org.apache.jena.sparql.algebra.op.OpService;
import org.apache.jena.sparql.algebra.optimize.RewriteFactory;
import org.apache.jena.sparql.exec.QueryExec;
import org.apache.jena.sparql.expr.E_Function;
import org.apache.jena.sparql.expr.Expr;
import org.apache.jena.sparql.expr.ExprFunctionN;
import org.apache.jena.sparql.expr.ExprList;
import org.apache.jena.sparql.expr.ExprTransformCopy;
import org.apache.jena.sparql.pfunction.PropertyFunctionFactory;
import org.apache.jena.sparql.pfunction.PropertyFunctionRegistry;
import org.apache.jena.sparql.service.ServiceExecutorRegistry;
import org.apache.jena.vocabulary.XSD;
import org.jspecify.annotations.Nullable;

/** Keeps a query to standard SPARQL over one collection: it can load no data and no code. */
final class Sandbox {
  private Sandbox() {}

  static QueryExec prepare(Query query, Graph graph, Consumer<Op> planned) {
    RewriteFactory planner = context -> op -> QueryPlanner.plan(checked(op), context, planned);
    return QueryExec.graph(graph)
        .query(query)
        .set(ARQConstants.sysOptimizerFactory, planner)
        .set(ARQConstants.registryServiceExecutors, new ServiceExecutorRegistry())
        .set(ARQConstants.registryPropertyFunctions, new NoPropertyFunctions())
        .set(ARQ.propertyFunctions, false)
        .build();
  }

  /** This comes first, because the optimizer already loads functions. */
  private static Op checked(Op query) {
    return Transformer.transform(new NoService(), new StandardFunctions(), query);
  }

  private static final class NoService extends TransformCopy {
    @Override
    public Op transform(OpService service, Op pattern) {
      throw Refusal.badRequest("SERVICE is not allowed: a query reads only its collection");
    }
  }

  private static final class StandardFunctions extends ExprTransformCopy {
    @Override
    public Expr transform(ExprFunctionN function, ExprList arguments) {
      if (function instanceof E_Function named && !named.getFunctionIRI().startsWith(XSD.NS)) {
        throw Refusal.badRequest(
            "function "
                + Printable.quoted(named.getFunctionIRI())
                + " is not allowed: use SPARQL's own functions and xsd: casts");
      }
      return super.transform(function, arguments);
    }
  }

  /** Even an empty registry would load the class that a {@code java:} predicate names. */
  private static final class NoPropertyFunctions extends PropertyFunctionRegistry {
    @Override
    public boolean manages(String iri) {
      return false;
    }

    @Override
    public @Nullable PropertyFunctionFactory get(String iri) {
      return null;
    }
  }
}
