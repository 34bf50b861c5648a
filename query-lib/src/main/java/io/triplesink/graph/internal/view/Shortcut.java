package io.triplesink.graph.internal.view;

import io.triplesink.graph.failure.Futures;
import io.triplesink.graph.internal.claim.Patterns;
import io.triplesink.graph.internal.claim.StoredClaim;
import io.triplesink.graph.internal.engine.SourcedLayout;
import io.triplesink.graph.internal.toolkit.rows.Filter;
import io.triplesink.graph.internal.toolkit.rows.Plan;
import io.triplesink.graph.internal.toolkit.rows.Position;
import io.triplesink.graph.internal.toolkit.rows.TableRow;
import io.triplesink.graph.model.Room;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.TriplePattern;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;

/**
 * The other way to a lookup's rows, for a scope that has few of them: it lists all that the scope
 * claims, and looks up each match. It gives the same rows in the same order, so a lookup can change
 * to it at any time, and no result or cursor shows that it has.
 */
final class Shortcut {
  private static final long MOST_BYTES = 16 << 20;
  private static final int BYTES_FOR_EACH = 200;
  private static final int LOOKUPS_AT_ONCE = 32;

  private final ViewedLookup lookup;
  private final ScopeListing listing;
  private final NavigableMap<List<String>, Triple> listed = new TreeMap<>(Filter::compareAll);
  private final Room room = new Room(MOST_BYTES);
  private boolean taken;

  Shortcut(ViewedLookup lookup) {
    this.lookup = lookup;
    this.listing =
        new ScopeListing(
            lookup.view(), lookup.layout(), lookup.collection(), lookup.pattern(), lookup.open());
  }

  boolean isWorthATry(long credit) {
    return !room.isSpent() && listing.isWorthATry(credit);
  }

  /** Lists more of the scope. If that is all of it, the lookup goes on this way, from a place. */
  CompletableFuture<?> tryFor(long credit, List<String> place) {
    return listing
        .readFor(credit, this::note)
        .thenAccept(
            whole -> {
              taken = whole && !room.isSpent();
              if (taken) {
                // The triple at that place may have further claims.
                listed
                    .keySet()
                    .removeIf(
                        each ->
                            Filter.compareAll(
                                    each, place.subList(0, Math.min(place.size(), each.size())))
                                < 0);
              } else if (room.isSpent()) {
                listed.clear();
              }
            });
  }

  boolean isTaken() {
    return taken;
  }

  boolean isDone() {
    return listed.isEmpty();
  }

  /** The shown claims of the next triples. A listing can be stale, so there may be none. */
  CompletableFuture<List<TableRow>> next(int wanted) {
    List<CompletableFuture<List<TableRow>>> reads = new ArrayList<>();
    while (!listed.isEmpty() && reads.size() < Math.min(wanted + 1L, LOOKUPS_AT_ONCE)) {
      reads.add(claimsOf(listed.pollFirstEntry().getValue()));
    }
    return Futures.all(reads)
        .thenApply(
            all ->
                all.stream()
                    .flatMap(List::stream)
                    .map(row -> rowOf(lookup.layout().decode(row)))
                    .toList());
  }

  private void note(StoredClaim claim) {
    TableRow row = rowOf(claim);
    if (!room.isSpent() && lookup.plan().parts().stream().anyMatch(part -> part.covers(row))) {
      listed.put(lookup.markers().placeOfTriple(row), claim.triple());
      room.spend(BYTES_FOR_EACH + row.size());
    }
  }

  private CompletableFuture<List<TableRow>> claimsOf(Triple triple) {
    SourcedLayout layout = lookup.layout();
    TriplePattern exactly = Patterns.exactly(triple);
    Plan plan =
        layout.viewed(
            layout.plan(lookup.collection(), exactly), lookup.view().view(), lookup.eachClaim());
    return lookup
        .open()
        .apply(plan, Position.START)
        .take(
            lookup.eachClaim() ? Integer.MAX_VALUE : 1,
            Room.endless(),
            row -> lookup.view().shows(layout, row) && layout.decode(row).triple().equals(triple));
  }

  /** A claim's row in the table that the lookup reads. */
  private TableRow rowOf(StoredClaim claim) {
    return lookup.layout().rows(claim, lookup.plan().table()::equals).get(0);
  }
}
