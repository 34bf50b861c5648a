package io.triplesink.graph.internal.verify;

import static java.util.stream.Collectors.toSet;

import io.triplesink.graph.internal.api.change.ChangeSet;
import io.triplesink.graph.internal.api.change.TripleRow;
import io.triplesink.graph.internal.api.change.WallClock;
import io.triplesink.graph.internal.api.text.Printable;
import io.triplesink.graph.internal.delete.Deleter;
import io.triplesink.graph.internal.fence.Fence;
import io.triplesink.graph.internal.fence.Fences;
import io.triplesink.graph.internal.fence.SourceFences;
import io.triplesink.graph.internal.layout.Layout;
import io.triplesink.graph.internal.read.CollectionList;
import io.triplesink.graph.internal.read.KeyLookups;
import io.triplesink.graph.internal.schema.Keyspace;
import io.triplesink.graph.internal.schema.Migration;
import io.triplesink.graph.internal.write.Erasures;
import io.triplesink.graph.internal.write.Writer;
import io.triplesink.graph.model.GraphException;
import io.triplesink.graph.model.Lookup;
import io.triplesink.graph.model.Repair;
import io.triplesink.graph.model.TriplePattern;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Mends triples that some tables hold and others lack, through the one write path. */
record Repairer(
    Keyspace keyspace,
    Writer writer,
    Deleter deleter,
    List<Layout> layouts,
    Repair repair,
    @Nullable Trust trust) {
  void mend(Set<TripleRow> rows) {
    Set<String> collections = rows.stream().map(TripleRow::collection).collect(toSet());
    deleter.finishUnfinished(collections::contains);
    Map<String, Fence> fenced = new Fences(keyspace).read(collections);
    ToLongFunction<TripleRow> retracted = new SourceFences(keyspace).finished(rows);
    Map<TripleRow, Long> erased = new Erasures(keyspace).covering(rows);
    ToLongFunction<TripleRow> finished =
        row ->
            Math.max(
                Math.max(
                    fenced.getOrDefault(row.collection(), Fence.NONE).finished(),
                    retracted.applyAsLong(row)),
                erased.getOrDefault(row, 0L));
    List<TripleRow> storable =
        rows.stream()
            .filter(row -> layouts.stream().allMatch(layout -> layout.holds(row)))
            .toList();

    // A copy that a deletion, a retraction or an erasure should have taken goes first, or it would
    // spread
    // again.
    ChangeSet leftovers = new ChangeSet();
    storable.stream()
        .filter(row -> finished.applyAsLong(row) > 0)
        .forEach(row -> leftovers.remove(row, finished.applyAsLong(row)));
    writer.copy(leftovers, layouts);

    ChangeSet changes = new ChangeSet();
    Map<String, Long> highest = writer.clock().highest(collections);
    new KeyLookups(keyspace, layouts)
        .differing(storable)
        .forEach(
            (row, holders) -> {
              if (repair == Repair.SAFE) {
                changes.insert(row, Math.max(holders.stamp(), finished.applyAsLong(row) + 1));
              } else if (trust == null || trust.keeps(holders.tables())) {
                changes.insert(row, WallClock.stampAbove(highest, row.collection()));
              } else if (trust.covers(row.collection())) {
                changes.remove(row, WallClock.stampAbove(highest, row.collection()));
              }
            });
    writer.copy(changes, layouts);
  }

  /**
   * Removes the claims that are only listed under their source. Beside writers, that may be a write
   * between its steps, so it takes the stamp of the erasure or retraction that left the row, if
   * any.
   */
  void unlist(Set<TripleRow> rows) {
    Map<TripleRow, KeyLookups.Holders> stale = new KeyLookups(keyspace, layouts).holders(rows);
    stale.values().removeIf(holders -> !holders.isStale());
    ChangeSet removals = new ChangeSet();
    if (repair == Repair.SAFE) {
      SourceFences fences = new SourceFences(keyspace);
      fences.erased(stale.keySet()).forEach(removals::remove);
      ToLongFunction<TripleRow> retracted = fences.finished(stale.keySet());
      stale.keySet().stream()
          .filter(row -> retracted.applyAsLong(row) > 0)
          .forEach(row -> removals.remove(row, retracted.applyAsLong(row)));
    } else {
      Map<String, Long> highest =
          writer
              .clock()
              .highest(stale.keySet().stream().map(TripleRow::collection).collect(toSet()));
      stale
          .keySet()
          .forEach(row -> removals.remove(row, WallClock.stampAbove(highest, row.collection())));
    }
    writer.copy(removals, layouts);
  }

  /**
   * Applies the finished fences again. A replica that missed their tombstones brings the triples
   * back once the others have forgotten those, and to all the tables alike.
   */
  void reapplyFences(Predicate<String> chosen) {
    Set<String> collections = new HashSet<>();
    layouts.forEach(
        layout ->
            collections.addAll(CollectionList.in(keyspace, layout, layout.serving(Lookup.ALL))));
    collections.removeIf(chosen.negate());
    new Fences(keyspace)
        .read(collections)
        .forEach(
            (collection, fence) -> {
              if (fence.finished() > 0) {
                deleter.sweep(collection, fence.finished(), rows -> {});
              }
            });
    SourceFences sources = new SourceFences(keyspace);
    for (String collection : sources.lastErased(collections).keySet()) {
      for (Layout layout : layouts) {
        keyspace
            .scan(layout.claims(collection, TriplePattern.ANY))
            .forEachPage(
                page -> {
                  Map<TripleRow, Long> claims = new HashMap<>();
                  page.forEach(row -> claims.put(layout.decode(row), row.stamp()));
                  ToLongFunction<TripleRow> retracted = sources.finished(claims.keySet());
                  ChangeSet revived = new ChangeSet();
                  new Erasures(keyspace).covering(claims).forEach(revived::remove);
                  claims.forEach(
                      (claim, stamp) -> {
                        if (retracted.applyAsLong(claim) >= Math.max(1, stamp)) {
                          revived.remove(claim, retracted.applyAsLong(claim));
                        }
                      });
                  writer.copy(revived, layouts);
                });
      }
    }
  }

  /**
   * Throws if the old layout has a claim that the new one would alter, whose copy would pass for
   * another triple.
   */
  void checkCopies(Migration migration, Predicate<String> chosen) {
    Layout from = migration.from();
    for (String collection : CollectionList.in(keyspace, from, from.serving(Lookup.ALL))) {
      if (chosen.test(collection)) {
        keyspace
            .scan(from.claims(collection, TriplePattern.ANY))
            .forEach(
                row -> {
                  TripleRow claim = from.decode(row);
                  try {
                    if (migration.to().holds(claim)) {
                      migration.to().checkCopy(claim);
                    }
                  } catch (IllegalArgumentException e) {
                    throw new GraphException(
                        "nothing was repaired: %s in collection %s cannot be copied: %s. Abandon the migration, or remove it with triplesink delete"
                            .formatted(
                                Printable.quoted(claim.triple()),
                                Printable.quoted(collection),
                                e.getMessage()),
                        e,
                        false);
                  }
                });
      }
    }
  }
}
