package io.triplesink.server.internal.plan;

import io.triplesink.formats.codec.NQuads;
import io.triplesink.server.internal.limit.Budget;
import io.triplesink.server.internal.read.GraphNames;
import io.triplesink.server.internal.read.Phrases;
import java.util.function.UnaryOperator;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.Triple;
import org.apache.jena.sparql.algebra.Op;
import org.apache.jena.sparql.algebra.Table;
import org.apache.jena.sparql.algebra.TableFactory;
import org.apache.jena.sparql.algebra.TransformCopy;
import org.apache.jena.sparql.algebra.Transformer;
import org.apache.jena.sparql.algebra.op.OpBGP;
import org.apache.jena.sparql.algebra.op.OpPath;
import org.apache.jena.sparql.algebra.op.OpTable;
import org.apache.jena.sparql.core.BasicPattern;
import org.apache.jena.sparql.core.TriplePath;
import org.apache.jena.sparql.engine.binding.Binding;
import org.apache.jena.sparql.engine.binding.BindingBuilder;
import org.apache.jena.sparql.expr.E_Equals;
import org.apache.jena.sparql.expr.E_IRI;
import org.apache.jena.sparql.expr.E_SameTerm;
import org.apache.jena.sparql.expr.Expr;
import org.apache.jena.sparql.expr.ExprFunction1;
import org.apache.jena.sparql.expr.ExprFunction2;
import org.apache.jena.sparql.expr.ExprTransformCopy;
import org.apache.jena.sparql.expr.NodeValue;
import org.apache.jena.sparql.path.P_Inverse;
import org.apache.jena.sparql.path.P_Link;
import org.apache.jena.sparql.path.P_NegPropSet;
import org.apache.jena.sparql.path.P_Path0;
import org.apache.jena.sparql.path.P_ReverseLink;
import org.apache.jena.sparql.path.Path;

/**
 * Gives a query the terms that its phrases have in the graph. An export's IRI names its phrase or
 * its source anywhere. In a triple pattern or a path, so does the phrase's text, and an alias names
 * its entity.
 */
public final class StandIns extends TransformCopy {
  private final Phrases phrases;
  private final UnaryOperator<Node> main;

  private StandIns(Phrases phrases, UnaryOperator<Node> main) {
    this.main = main;
    this.phrases = phrases;
  }

  public static Op resolved(Op query, Phrases phrases, UnaryOperator<Node> main) {
    StandIns patterns = new StandIns(phrases, main);
    return Transformer.transformSkipService(patterns, patterns.new InExpressions(), query);
  }

  @Override
  public Op transform(OpBGP join) {
    BasicPattern patterns = new BasicPattern();
    for (Triple each : join.getPattern()) {
      patterns.add(
          Triple.create(
              meant(each.getSubject()), value(each.getPredicate()), meant(each.getObject())));
    }
    return new OpBGP(patterns);
  }

  @Override
  public Op transform(OpPath op) {
    TriplePath path = op.getTriplePath();
    return new OpPath(
        new TriplePath(
            meant(path.getSubject()), excluding(path.getPath()), meant(path.getObject())));
  }

  @Override
  public Op transform(OpTable values) {
    if (values.getTable().getVars().isEmpty()) {
      return values;
    }
    Table table = TableFactory.create(values.getTable().getVars());
    values.getTable().rows().forEachRemaining(row -> table.addBinding(values(Budget.check(row))));
    return OpTable.create(table);
  }

  /**
   * A step is a lookup, which takes either name. Only what a path excludes is compared as a term.
   */
  private Path excluding(Path path) {
    if (path instanceof P_NegPropSet excluded) {
      P_NegPropSet set = new P_NegPropSet();
      for (P_Path0 link : excluded.getNodes()) {
        Node term = value(link.getNode());
        set.add(link.isForward() ? new P_Link(term) : new P_ReverseLink(term));
      }
      return set;
    }
    return path instanceof P_Inverse inverse
        ? new P_Inverse(excluding(inverse.getSubPath()))
        : Paths.withParts(path, this::excluding).orElse(path);
  }

  private Binding values(Binding row) {
    BindingBuilder changed = Binding.builder();
    row.forEach((name, term) -> changed.add(name, anyValue(term)));
    return changed.build();
  }

  private Node meant(Node term) {
    return main.apply(
        phrases == Phrases.IRI && term.isLiteral() ? phrases.meant(term) : value(term));
  }

  private Node value(Node term) {
    return Phrases.isStandIn(term) ? phrases.meant(term) : term;
  }

  /** Outside a pattern, a term may also name a graph. */
  private Node anyValue(Node term) {
    return GraphNames.isStandIn(term)
        ? GraphNames.of(NQuads.source(term.getURI()), phrases)
        : value(term);
  }

  /** The term that is meant by an IRI which a query makes as it runs. */
  public final class Made extends ExprFunction1 {
    private Made(Expr iri) {
      super(iri, "term");
    }

    @Override
    public NodeValue eval(NodeValue iri) {
      return NodeValue.makeNode(anyValue(iri.asNode()));
    }

    @Override
    public Expr copy(Expr iri) {
      return new Made(iri);
    }
  }

  private final class InExpressions extends ExprTransformCopy {
    @Override
    public Expr transform(NodeValue constant) {
      return isStandIn(constant) ? NodeValue.makeNode(anyValue(constant.asNode())) : constant;
    }

    @Override
    public Expr transform(ExprFunction1 function, Expr only) {
      Expr call = super.transform(function, only);
      return function instanceof E_IRI ? new Made(call) : call;
    }

    /** An IRI equals only itself, which lets the filter become a lookup. */
    @Override
    public Expr transform(ExprFunction2 function, Expr first, Expr second) {
      return function instanceof E_Equals
              && function.getArgs().stream().anyMatch(InExpressions::isStandIn)
          ? new E_SameTerm(first, second)
          : super.transform(function, first, second);
    }

    private static boolean isStandIn(Expr value) {
      return value.isConstant()
          && (Phrases.isStandIn(value.getConstant().asNode())
              || GraphNames.isStandIn(value.getConstant().asNode()));
    }
  }
}
