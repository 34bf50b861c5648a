package io.triplesink.formats.codec;

import io.triplesink.graph.change.Change;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A record has one stamp, which cannot order its changes. So they are made independent. */
public final class OneStamp {
  private OneStamp() {}

  /**
   * Changes that, at one stamp and in any order, do what the given ones would do in turn.
   * Retractions come last, so that a reader does not miss a triple that both versions assert.
   */
  public static List<Change.Edit> settle(List<Change.Edit> edits) {
    if (edits.stream().allMatch(Change.Insert.class::isInstance)) {
      return edits;
    }
    Map<List<String>, Change.Edit> retractions = new LinkedHashMap<>();
    Set<List<Object>> erased = new HashSet<>();
    Set<List<Object>> inserted = new HashSet<>();
    Set<List<Object>> decided = new HashSet<>();
    Deque<Change.Edit> settled = new ArrayDeque<>();
    for (int i = edits.size() - 1; i >= 0; i--) {
      Change.Edit edit = edits.get(i);
      if (!(edit instanceof Change.OfTriple one)) {
        retractions.putIfAbsent(List.of(edit.collection(), edit.source()), edit);
        continue;
      }
      List<Object> claim = List.of(one.collection(), one.triple(), one.source());
      List<Object> triple = claim.subList(0, 2);
      if (retractions.containsKey(List.of(one.collection(), one.source()))
          || erased.contains(triple)) {
        continue;
      }
      if (one instanceof Change.Removal && one.source().isEmpty()) {
        erased.add(triple);
        // A removal wins a tie, so one that an insert follows goes just before the stamp.
        settled.addFirst(
            new Change.Removal(one.collection(), one.triple(), "", inserted.contains(triple)));
      } else if (decided.add(claim)) {
        if (one instanceof Change.Insert) {
          inserted.add(triple);
        }
        settled.addFirst(one);
      }
    }
    settled.addAll(retractions.values());
    return List.copyOf(settled);
  }
}
