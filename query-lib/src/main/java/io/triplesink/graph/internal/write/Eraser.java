package io.triplesink.graph.internal.write;

import static io.triplesink.graph.internal.api.change.ChangeSet.highest;
import static java.util.stream.Collectors.toSet;

import io.triplesink.graph.internal.api.change.TripleRow;
import io.triplesink.graph.internal.fence.SourceFences;
import io.triplesink.graph.internal.layout.Layout;
import io.triplesink.graph.internal.read.StoredClaims;
import io.triplesink.graph.internal.schema.Keyspace;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Removes triples by their cells, in a layout where no tombstone covers the claims that the cells
 * do not name: those of other sources, and those that are spelled otherwise.
 *
 * <p>A remover marks the triple, then reads its claims. A writer writes such a claim, then reads
 * the marks. So either the writer sees the mark, or the remover sees the claim.
 */
record Eraser(Keyspace keyspace, Layout layout, Mutations mutations, Sender sender) {
  /** Removes what each source claims of its triple, and for the empty one, what any does. */
  void remove(Map<TripleRow, Long> removals) {
    if (!removals.isEmpty()) {
      StoredClaims stored = new StoredClaims(keyspace, layout);
      sender.send(new SourceMarks(keyspace).erasedForWriters(highest(removals, stored::asRead)));
      removeStored(removals);
    }
  }

  /** The same without the marks, in any layout, so only for the claims that are stored by now. */
  void removeStored(Map<TripleRow, Long> removals) {
    StoredClaims stored = new StoredClaims(keyspace, layout);
    Map<TripleRow, Long> stamps = highest(removals, stored::asRead);
    stored.forEachPage(
        stamps.keySet(),
        page -> {
          List<List<Mutation>> batches = new ArrayList<>();
          for (TripleRow claim : page) {
            long stamp = removedAt(stamps, claim);
            if (stamp > 0) {
              batches.add(removal(claim, stamp));
            }
          }
          // Run again, a removal could not find the rest of a claim that it had taken a part of.
          sender.sendAtomically(batches);
        });
  }

  /** Those of some inserts, just written, that a removal may have missed, with its stamp. */
  Map<TripleRow, Long> overtaken(Map<TripleRow, Long> inserts) {
    SourceFences fences = new SourceFences(keyspace);
    Map<TripleRow, Long> exposed = new HashMap<>(inserts);
    exposed.keySet().removeIf(claim -> !claim.hasSource() && claim.verbatim() == null);
    Map<String, Long> latest = fences.lastErased(FencedWriter.collections(exposed));
    exposed
        .entrySet()
        .removeIf(e -> e.getValue() > latest.getOrDefault(e.getKey().collection(), 0L));

    // By its own spelling, which can read otherwise than its cells do.
    Function<TripleRow, TripleRow> asStored = claim -> layout.decode(layout.rows(claim).get(0));
    Map<TripleRow, Long> marks =
        fences.marks(
            exposed.keySet().stream()
                .map(asStored)
                .flatMap(claim -> Stream.of(claim.cellsOnly(), claim.withoutSource()))
                .collect(toSet()));
    exposed.entrySet().removeIf(e -> e.getValue() > removedAt(marks, asStored.apply(e.getKey())));
    exposed.replaceAll((claim, stamp) -> removedAt(marks, asStored.apply(claim)));
    return exposed;
  }

  private static long removedAt(Map<TripleRow, Long> removals, TripleRow claim) {
    return Math.max(
        removals.getOrDefault(claim.cellsOnly(), 0L),
        removals.getOrDefault(claim.withoutSource(), 0L));
  }

  /** In the order in which to send them, if they are too large for one batch. */
  private List<Mutation> removal(TripleRow claim, long stamp) {
    Map<TripleRow, Long> one = Map.of(claim, stamp);
    List<Mutation> rows = mutations.removals(one, List.of(layout), Step.FOLLOWING);
    Collections.reverse(rows);
    rows.addAll(mutations.removals(one, List.of(layout), Step.LEADING));
    return rows;
  }
}
