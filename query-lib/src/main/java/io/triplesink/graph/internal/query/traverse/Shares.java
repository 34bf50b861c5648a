package io.triplesink.graph.internal.query.traverse;

import io.triplesink.graph.model.NeighbourhoodFilter;
import io.triplesink.graph.model.Triple;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The room for one entity's triples, shared among their predicates. When it is full, the predicate
 * that has the most gives one up.
 */
final class Shares {
  private final int room;
  private final NeighbourhoodFilter filter;
  private final Map<String, List<Triple>> byPredicate = new LinkedHashMap<>();
  private int size;
  private boolean cut;

  Shares(int room, NeighbourhoodFilter filter) {
    this.room = room;
    this.filter = filter;
  }

  /** Each triple must be offered only once. */
  Shares offer(List<Triple> triples) {
    for (Triple triple : triples) {
      if (filter.allows(triple.p())) {
        byPredicate.computeIfAbsent(triple.p(), first -> new ArrayList<>()).add(triple);
        if (++size > room) {
          dropOne();
        }
      }
    }
    return this;
  }

  private void dropOne() {
    List<Triple> largest = List.of();
    for (List<Triple> share : byPredicate.values()) {
      largest = share.size() >= largest.size() ? share : largest;
    }
    Triple dropped = largest.remove(largest.size() - 1);
    if (largest.isEmpty()) {
      byPredicate.remove(dropped.p());
    }
    size--;
    cut = true;
  }

  /** Records whether some triples were never read. */
  Shares cutIf(boolean unread) {
    cut |= unread;
    return this;
  }

  boolean isCut() {
    return cut;
  }

  /** Whether every share is down to one triple, so that no further offer can change anything. */
  boolean isSettled() {
    return cut && byPredicate.size() == room;
  }

  /** One triple of each predicate in turn, so that a later cut is fair as well. */
  List<Triple> triples() {
    List<Triple> triples = new ArrayList<>(size);
    for (int turn = 0; triples.size() < size; turn++) {
      for (List<Triple> share : byPredicate.values()) {
        if (turn < share.size()) {
          triples.add(share.get(turn));
        }
      }
    }
    return triples;
  }
}
