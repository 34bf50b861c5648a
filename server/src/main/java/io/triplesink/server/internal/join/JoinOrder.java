package io.triplesink.server.internal.join;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.Triple;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.engine.binding.Binding;
import org.apache.jena.sparql.util.VarUtils;

/**
 * Orders the patterns of a join, the most selective first. It reads only each pattern's first page,
 * so its cost does not grow with the collection, and the join then starts from that same page.
 */
final class JoinOrder {
  private final PagedGraph graph;
  private final Choices choices;
  private final Set<Var> bound = new HashSet<>();

  private JoinOrder(PagedGraph graph, Choices choices) {
    this.choices = choices;
    this.graph = graph;
  }

  /** The order for rows that bind the variables that this one does. */
  static List<Triple> of(List<Triple> patterns, Choices choices, Binding row, PagedGraph graph) {
    if (patterns.size() < 2) {
      return patterns;
    }
    JoinOrder order = new JoinOrder(graph, choices);
    row.vars().forEachRemaining(order.bound::add);
    return order.sort(new ArrayList<>(patterns));
  }

  private List<Triple> sort(List<Triple> rest) {
    rest.forEach(graph::prefetch);
    Comparator<Triple> cheapest =
        Comparator.comparing(this::multipliesRows)
            .thenComparingInt(this::expectedMatches)
            .thenComparingInt(this::typicalMatches);
    List<Triple> order = new ArrayList<>();
    while (!rest.isEmpty()) {
      Triple next = Collections.min(rest, cheapest);
      rest.remove(next);
      order.add(next);
      VarUtils.addVarsFromTriple(bound, next);
    }
    return order;
  }

  private boolean multipliesRows(Triple pattern) {
    return !isJoined(pattern) && graph.matches(pattern) > 1;
  }

  private int expectedMatches(Triple pattern) {
    int matches = graph.matches(pattern);
    return isJoined(pattern) ? Math.min(matches, typicalMatches(pattern)) : matches;
  }

  private boolean isJoined(Triple pattern) {
    return VarUtils.getVars(pattern).stream().anyMatch(this::isKnown);
  }

  private boolean isKnown(Var name) {
    return bound.contains(name) || choices.areKnown(name, bound);
  }

  /** A guess from the open positions: subjects have few triples, and predicates very many. */
  private int typicalMatches(Triple pattern) {
    return spread(pattern.getSubject(), 100)
        * spread(pattern.getPredicate(), 2)
        * spread(pattern.getObject(), 5);
  }

  private int spread(Node position, int ifOpen) {
    return position.isConcrete() || (position instanceof Var name && isKnown(name)) ? 1 : ifOpen;
  }
}
