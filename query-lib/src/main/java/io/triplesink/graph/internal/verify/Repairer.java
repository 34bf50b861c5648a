package io.triplesink.graph.internal.verify;

import static java.util.stream.Collectors.toMap;

import io.triplesink.graph.internal.claim.ChangeSet;
import io.triplesink.graph.internal.claim.StoredClaim;
import io.triplesink.graph.internal.claim.WallClock;
import io.triplesink.graph.internal.engine.Layout;
import io.triplesink.graph.internal.engine.TableEngine;
import io.triplesink.graph.internal.fence.Fence;
import io.triplesink.graph.internal.fence.Fences;
import io.triplesink.graph.internal.fence.Retractions;
import io.triplesink.graph.internal.keyspace.Keyspace;
import io.triplesink.graph.internal.lookup.CollectionList;
import io.triplesink.graph.internal.migrating.Migrating;
import io.triplesink.graph.internal.schema.KeyspaceState;
import io.triplesink.graph.internal.schema.Stage;
import io.triplesink.graph.internal.store.Remover;
import io.triplesink.graph.model.Lookup;
import io.triplesink.graph.model.Repair;
import io.triplesink.graph.model.TriplePattern;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Mends claims that some tables hold and others lack, through each layout's own engine. */
record Repairer(Remover remover, KeyspaceState state, Repair repair, @Nullable Trust trust) {
  /**
   * Throws for a claim that a migration's new layout would alter. The copy that an earlier release
   * made of it would otherwise be taken for a triple that the old layout lacks.
   */
  void mend(Set<StoredClaim> claims) {
    Set<String> collections = StoredClaim.collections(claims);
    List<StoredClaim> storable =
        claims.stream()
            .filter(claim -> layouts().stream().allMatch(layout -> layout.holds(claim)))
            .toList();
    if (state.stage() instanceof Stage.Moving moving) {
      storable.stream()
          .filter(claim -> !moving.layout().asRead(claim).equals(claim.cellsOnly()))
          .forEach(claim -> Migrating.requireCopy(remover.schema().engine(moving.layout()), claim));
    }
    remover.finishDeletions(collections::contains);
    Function<String, Fence> deleted = Fences.ofCollections(keyspace()).read(collections);
    Map<StoredClaim, Long> fenced = fenced(storable);
    storable.stream()
        .filter(claim -> deleted.apply(claim.collection()).finished() > 0)
        .forEach(
            claim -> fenced.merge(claim, deleted.apply(claim.collection()).finished(), Math::max));
    // A copy that a deletion, a retraction or an erasure should have taken goes first, or it would
    // spread again.
    apply(ChangeSet.removing(fenced));

    ChangeSet changes = new ChangeSet();
    Map<String, Long> highest = remover.writer().clock().highest(collections);
    Holders.differing(engines(), storable)
        .forEach(
            (claim, holders) -> {
              if (repair == Repair.SAFE) {
                changes.insert(
                    claim, Math.max(holders.stamp(), fenced.getOrDefault(claim, 0L) + 1));
              } else if (trust == null || trust.keeps(holders.tables())) {
                changes.insert(claim, WallClock.stampAbove(highest, claim.collection()));
              } else if (trust.covers(claim.collection())) {
                changes.remove(claim, WallClock.stampAbove(highest, claim.collection()));
              }
            });
    apply(changes);
  }

  /**
   * Removes the claims that are only listed under their source. Beside writers, that may be a write
   * between its steps, so it takes the stamp of the erasure or retraction that left the row, if
   * any.
   */
  void unlist(Set<StoredClaim> claims) {
    Map<StoredClaim, Holders> stale = Holders.of(engines(), claims);
    stale.values().removeIf(holders -> !holders.isStale());
    Map<String, Long> highest =
        remover.writer().clock().highest(StoredClaim.collections(stale.keySet()));
    apply(
        ChangeSet.removing(
            repair == Repair.SAFE
                ? fenced(stale.keySet())
                : stale.keySet().stream()
                    .collect(
                        toMap(
                            claim -> claim,
                            claim -> WallClock.stampAbove(highest, claim.collection())))));
  }

  /**
   * Applies the finished fences again. A replica that missed their tombstones brings the triples
   * back once the others have forgotten those, and to all the tables alike.
   */
  void reapplyFences(Predicate<String> chosen) {
    Set<String> collections = new TreeSet<>();
    layouts()
        .forEach(
            layout ->
                collections.addAll(
                    CollectionList.in(keyspace(), layout, layout.serving(Lookup.ALL))));
    collections.removeIf(chosen.negate());
    Function<String, Fence> deleted = Fences.ofCollections(keyspace()).read(collections);
    Function<String, Fence> summaries = Fences.summaries(keyspace()).read(collections);
    for (String collection : collections) {
      if (deleted.apply(collection).finished() > 0) {
        remover.sweep(collection, deleted.apply(collection).finished(), rows -> {});
      }
      for (Layout layout :
          summaries.apply(collection).equals(Fence.NONE) ? List.<Layout>of() : layouts()) {
        keyspace()
            .scan(layout.claims(collection, TriplePattern.ANY))
            .forEachPage(
                page -> {
                  Map<StoredClaim, Long> written = layout.decode(page);
                  Map<StoredClaim, Long> revived = fenced(written.keySet());
                  revived
                      .entrySet()
                      .removeIf(e -> e.getValue() < written.getOrDefault(e.getKey(), 0L));
                  remover.engines().of(state, layout).apply(ChangeSet.removing(revived));
                });
      }
    }
  }

  /**
   * The highest stamp of a finished retraction or an erasure that covers each claim, if any does.
   */
  private Map<StoredClaim, Long> fenced(Collection<StoredClaim> claims) {
    Map<StoredClaim, Long> fenced = remover.engines().erasures(state.stage()).covering(claims);
    ToLongFunction<StoredClaim> retracted = new Retractions(keyspace()).finished(claims);
    claims.stream()
        .filter(claim -> retracted.applyAsLong(claim) > 0)
        .forEach(claim -> fenced.merge(claim, retracted.applyAsLong(claim), Math::max));
    return fenced;
  }

  private void apply(ChangeSet changes) {
    keyspace()
        .send(
            remover
                .writer()
                .clock()
                .marks(ChangeSet.highest(changes.removals(), StoredClaim::collection)));
    for (Layout layout : layouts()) {
      ChangeSet own = ChangeSet.inserting(changes.inserts());
      changes.removals().forEach(own::remove);
      own.removals().keySet().removeIf(claim -> !layout.canName(claim));
      remover.engines().of(state, layout).apply(own);
    }
  }

  private Keyspace keyspace() {
    return remover.schema().keyspace();
  }

  private List<Layout> layouts() {
    return state.stage().inUse();
  }

  private List<TableEngine> engines() {
    return remover.schema().engines(layouts());
  }
}
