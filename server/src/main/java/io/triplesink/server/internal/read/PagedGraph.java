package io.triplesink.server.internal.read;

import static java.util.Objects.requireNonNull;

import io.triplesink.graph.model.TriplePattern;
import io.triplesink.server.internal.limit.Budget;
import java.util.List;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.Triple;
import org.apache.jena.graph.impl.GraphBase;
import org.apache.jena.util.iterator.ExtendedIterator;
import org.apache.jena.util.iterator.NullIterator;
import org.apache.jena.util.iterator.WrappedIterator;
import org.jspecify.annotations.Nullable;

/** A collection or some of its sources, as one query reads it. */
public final class PagedGraph extends GraphBase {
  private final Lookups lookups;
  private final Reading reading;

  public PagedGraph(Lookups lookups, Reading reading) {
    this.lookups = lookups;
    this.reading = reading;
  }

  public Reading reading() {
    return reading;
  }

  /** A pattern's matches. Nothing is read until they are asked for. */
  public Matches matches(TriplePattern cells, Reads payer) {
    // Jena follows a property path without checking for cancellation.
    Budget.check();
    return reading.open(lookups, new Asked(lookups.name(), cells)).paidBy(payer);
  }

  /** The same, if their lookup has been begun. */
  public @Nullable Matches begun(TriplePattern cells) {
    Matches matches = reading.find(new Asked(lookups.name(), cells));
    return matches != null && matches.isBegun() ? matches : null;
  }

  /** Begins some lookups together. They have subjects, and differ in nothing else. */
  public void beginAll(List<TriplePattern> alike, Reads payer) {
    TriplePattern first = alike.get(0);
    List<String> subjects = alike.stream().map(each -> requireNonNull(each.s())).toList();
    var read = lookups.ofSubjects(subjects, first.p(), first.o(), reading.roomAhead());
    alike.forEach(cells -> matches(cells, payer).expect(read));
  }

  /** Starts a lookup without waiting for it. */
  public void prefetch(Triple pattern) {
    TriplePattern cells = cells(pattern);
    if (cells != null) {
      matches(cells, reading.otherReads()).request(Matches.FIRST_PAGE);
    }
  }

  /** The lookup for a pattern, or null if no cell can hold one of its terms. */
  public @Nullable TriplePattern cells(Triple pattern) {
    Node s = pattern.getSubject();
    Node p = pattern.getPredicate();
    Node o = pattern.getObject();
    TriplePattern cells = new TriplePattern(cell(s), cell(p), cell(o));
    boolean canMatch =
        s.isConcrete() == (cells.s() != null)
            && p.isConcrete() == (cells.p() != null)
            && o.isConcrete() == (cells.o() != null);
    return canMatch && !isAlias(cells.s()) && !isAlias(cells.o()) ? cells : null;
  }

  /**
   * No triple reads with an alias. A lookup would answer for its entity, where a scan would not.
   */
  private boolean isAlias(@Nullable String cell) {
    return cell != null && !lookups.main(cell).equals(cell);
  }

  /** The term that a subject or an object reads as. */
  public Node main(Node term) {
    String cell = cell(term);
    return cell != null && isAlias(cell) ? reading.phrases().term(lookups.main(cell)) : term;
  }

  @Override
  protected ExtendedIterator<Triple> graphBaseFind(Triple pattern) {
    TriplePattern cells = cells(pattern);
    return cells == null
        ? NullIterator.instance()
        : WrappedIterator.createNoRemove(matches(cells, reading.otherReads()).of(cells))
            .mapWith(Match::triple);
  }

  private @Nullable String cell(Node node) {
    return node.isConcrete() ? reading.phrases().cell(node) : null;
  }
}
