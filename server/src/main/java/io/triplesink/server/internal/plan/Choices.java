package io.triplesink.server.internal.plan;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.Triple;
import org.apache.jena.sparql.algebra.Op;
import org.apache.jena.sparql.algebra.op.OpLabel;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.engine.binding.Binding;
import org.apache.jena.sparql.engine.binding.BindingFactory;
import org.apache.jena.sparql.expr.E_Equals;
import org.apache.jena.sparql.expr.E_LogicalAnd;
import org.apache.jena.sparql.expr.E_LogicalOr;
import org.apache.jena.sparql.expr.E_OneOf;
import org.apache.jena.sparql.expr.E_SameTerm;
import org.apache.jena.sparql.expr.Expr;

/**
 * The only terms that a filter allows some variables, which a pattern can look up in place of
 * reading all its matches. The filter still runs, so a pattern is free to ignore them.
 */
public final class Choices {
  public static final Choices NONE = new Choices(Map.of());

  /** Beyond this many lookups for one row, it reads the matches. */
  private static final int MOST = 10_000;

  /** A constant or another variable, which is compared by {@code =} or by {@code sameTerm}. */
  private record Choice(Node term, boolean byValue) {
    /** Empty if the row does not tell it, or if other terms can equal it, as 01 does 1. */
    Optional<Node> in(Binding row) {
      return Optional.of(Var.lookup(row::get, term))
          .filter(known -> known.isConcrete() && (!byValue || equalsOnlyItself(known)));
    }

    /** A plain text does not: it also equals an xsd:token, for one. */
    private static boolean equalsOnlyItself(Node term) {
      return term.isURI()
          || term.isBlank()
          || (term.isLiteral() && !term.getLiteralLanguage().isEmpty());
    }
  }

  private final Map<Var, List<Choice>> allowed;

  private Choices(Map<Var, List<Choice>> allowed) {
    this.allowed = allowed;
  }

  /** Those that {@link FilterLookups} has put on an operator. */
  public static Choices on(Op op) {
    return op instanceof OpLabel label && label.getObject() instanceof Choices choices
        ? choices
        : NONE;
  }

  /** What holds of every row that passes all these tests. */
  static Choices of(List<Expr> tests) {
    return tests.stream().map(Choices::of).reduce(NONE, Choices::and);
  }

  private static Choices of(Expr test) {
    if (test instanceof E_LogicalAnd both) {
      return of(both.getArgs());
    }
    if (test instanceof E_LogicalOr either) {
      return of(either.getArg1()).or(of(either.getArg2()));
    }
    if (test instanceof E_Equals || test instanceof E_SameTerm) {
      Expr left = test.getFunction().getArg(1);
      Expr right = test.getFunction().getArg(2);
      boolean byValue = test instanceof E_Equals;
      return among(left, List.of(right), byValue).and(among(right, List.of(left), byValue));
    }
    return test instanceof E_OneOf in ? among(in.getLHS(), in.getRHS().getList(), true) : NONE;
  }

  private static Choices among(Expr subject, List<Expr> values, boolean byValue) {
    if (!subject.isVariable() || values.size() > MOST) {
      return NONE;
    }
    List<Choice> choices = new ArrayList<>();
    for (Expr value : values) {
      if (value.isVariable()) {
        choices.add(new Choice(value.asVar(), byValue));
      } else if (value.isConstant()
          && (!byValue || Choice.equalsOnlyItself(value.getConstant().asNode()))) {
        choices.add(new Choice(value.getConstant().asNode(), byValue));
      } else {
        return NONE;
      }
    }
    return new Choices(Map.of(subject.asVar(), choices));
  }

  /** Where both have a list, either would be right. */
  Choices and(Choices other) {
    Comparator<List<Choice>> best =
        Comparator.<List<Choice>, Boolean>comparing(list -> !areConstant(list))
            .thenComparingInt(List::size);
    Map<Var, List<Choice>> both = new HashMap<>(allowed);
    other.allowed.forEach((name, list) -> both.merge(name, list, BinaryOperator.minBy(best)));
    return new Choices(both);
  }

  /** A variable that one side says nothing of may be anything. */
  private Choices or(Choices other) {
    Map<Var, List<Choice>> either = new HashMap<>();
    allowed.forEach(
        (name, list) -> {
          List<Choice> more = other.allowed.get(name);
          if (more != null && list.size() + more.size() <= MOST) {
            either.put(name, Stream.concat(list.stream(), more.stream()).toList());
          }
        });
    return new Choices(either);
  }

  public boolean limitAny(Collection<?> variables) {
    return variables.stream().anyMatch(allowed::containsKey);
  }

  private static boolean areConstant(List<Choice> choices) {
    return choices.stream().map(Choice::term).allMatch(Node::isConcrete);
  }

  /** The terms that a row leaves open to a variable, each once, if they can be listed. */
  public Optional<List<Node>> terms(Node position, Binding row) {
    return Optional.ofNullable(allowed.get(Var.lookup(row::get, position)))
        .map(choices -> choices.stream().map(choice -> choice.in(row)).toList())
        .filter(terms -> terms.stream().allMatch(Optional::isPresent))
        .map(terms -> terms.stream().map(Optional::orElseThrow).distinct().toList());
  }

  /** The positions of a pattern, in the order in which a known term narrows a lookup. */
  public static List<Node> positions(Triple pattern) {
    return List.of(pattern.getSubject(), pattern.getObject(), pattern.getPredicate());
  }

  /** A row with each way of choosing for the positions of a pattern, which must then match. */
  public Iterator<Binding> fill(Binding row, List<Node> positions) {
    List<Binding> rows = List.of(row);
    for (Node position : new LinkedHashSet<>(positions)) {
      List<Node> terms = terms(position, row).orElse(null);
      if (terms != null && rows.size() * terms.size() <= MOST) {
        rows = rows.stream().flatMap(each -> with(each, Var.alloc(position), terms)).toList();
      }
    }
    return rows.iterator();
  }

  /** As a plan shows it. */
  @Override
  public String toString() {
    return allowed.keySet().stream()
        .map(Var::toString)
        .sorted()
        .collect(joining(" ", "look up the choices for ", ""));
  }

  private static Stream<Binding> with(Binding row, Var name, List<Node> terms) {
    return terms.stream().map(term -> BindingFactory.binding(row, name, term));
  }
}
