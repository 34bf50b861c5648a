package io.triplesink.server.internal.join;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import org.apache.jena.atlas.iterator.Iter;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.engine.ExecutionContext;
import org.apache.jena.sparql.engine.QueryIterator;
import org.apache.jena.sparql.engine.binding.Binding;
import org.apache.jena.sparql.engine.binding.BindingBuilder;
import org.apache.jena.sparql.engine.binding.BindingFactory;
import org.apache.jena.sparql.engine.iterator.QueryIter1;
import org.jspecify.annotations.Nullable;

/**
 * An OPTIONAL for a batch of rows. They go through its right side together, each with a number, and
 * those whose number does not come out are given as they are.
 */
final class OptionalRows extends QueryIter1 {
  private final List<Binding> left;
  private final List<Binding> numbered;
  private final Var number;
  private @Nullable Iterator<Binding> rows;

  private OptionalRows(
      List<Binding> left,
      List<Binding> numbered,
      Var number,
      QueryIterator right,
      ExecutionContext context) {
    super(right, context);
    this.left = left;
    this.numbered = numbered;
    this.number = number;
  }

  static QueryIterator of(
      List<Binding> left, Function<List<Binding>, QueryIterator> right, ExecutionContext context) {
    // No query can write this name, but an OPTIONAL around this one may have taken it.
    Var number = Var.alloc("*");
    while (left.get(0).contains(number)) {
      number = Var.alloc(number.getVarName() + "*");
    }
    List<Binding> numbered = new ArrayList<>();
    for (Binding row : left) {
      Node place = NodeFactory.createLiteralString(Integer.toString(numbered.size()));
      numbered.add(BindingFactory.binding(row, number, place));
    }
    return new OptionalRows(left, numbered, number, right.apply(numbered), context);
  }

  @Override
  protected boolean hasNextBinding() {
    if (rows == null) {
      rows = all();
    }
    return rows.hasNext();
  }

  @Override
  protected Binding moveToNextBinding() {
    Binding row = requireNonNull(rows).next();
    Binding original = left.get(place(row));
    BindingBuilder plain = Binding.builder(original);
    row.forEach(
        (name, term) -> {
          if (!name.equals(number) && !original.contains(name)) {
            plain.add(name, term);
          }
        });
    return plain.build();
  }

  /** People expect the order of a subquery on the left to last, so it does unless rows are many. */
  private Iterator<Binding> all() {
    BitSet matched = new BitSet();
    Iterator<Binding> found =
        Iter.map(
            getInput(),
            row -> {
              matched.set(place(row));
              return row;
            });
    Iterator<Binding> all =
        Iter.concat(found, Iter.filter(numbered.iterator(), row -> !matched.get(place(row))));
    int most = Math.max(Batches.LARGEST / 16, 4 * left.size());
    Batches first = new Batches(all, most, most, getExecContext());
    List<Binding> held = first.hasNext() ? first.next() : new ArrayList<>();
    held.sort(Comparator.comparingInt(this::place));
    return Iter.concat(held.iterator(), all);
  }

  private int place(Binding row) {
    return Integer.parseInt(row.get(number).getLiteralLexicalForm());
  }

  @Override
  protected void requestSubCancel() {}

  @Override
  protected void closeSubIterator() {}
}
