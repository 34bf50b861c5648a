package io.triplesink.graph.internal.verify;

import io.triplesink.graph.internal.claim.ChangeSet;
import io.triplesink.graph.internal.claim.Stamps;
import io.triplesink.graph.internal.claim.StoredClaim;
import io.triplesink.graph.internal.claim.WallClock;
import io.triplesink.graph.internal.engine.Layout;
import io.triplesink.graph.internal.engine.TableEngine;
import io.triplesink.graph.internal.engine.migrating.Migrating;
import io.triplesink.graph.internal.query.CollectionList;
import io.triplesink.graph.internal.schema.Fact;
import io.triplesink.graph.internal.schema.KeyspaceState;
import io.triplesink.graph.internal.schema.Stage;
import io.triplesink.graph.internal.store.Remover;
import io.triplesink.graph.internal.toolkit.Keyspace;
import io.triplesink.graph.internal.toolkit.fence.Fence;
import io.triplesink.graph.internal.toolkit.fence.Fences;
import io.triplesink.graph.internal.toolkit.fence.Retractions;
import io.triplesink.graph.model.Repair;
import java.util.Collection;
import java.util.LinkedHashSet;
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
   * Throws for a claim that a migration's new layout would alter, unless the old one is trusted.
   * The copy that an earlier release made of it would otherwise be taken for a triple that the old
   * layout lacks.
   */
  void mend(Set<StoredClaim> claims) {
    Set<String> collections = StoredClaim.collections(claims);
    Set<StoredClaim> storable = new LinkedHashSet<>(claims);
    layouts().forEach(layout -> storable.removeIf(claim -> !layout.holds(claim)));
    if (state.stage() instanceof Stage.Moving moving) {
      List<StoredClaim> altered =
          storable.stream().filter(claim -> !moving.layout().readsAsGiven(claim)).toList();
      altered.forEach(storable::remove);
      if (trust == null || !trust.keeps(moving.from().tables())) {
        altered.forEach(
            each -> Migrating.requireCopy(remover.schema().engine(moving.layout()), each));
      }
      remover.schema().facts(state.migration()).raise(Fact.REPAIRED_UNTIL, WallClock.stamp());
    }
    remover.finishDeletions(collections::contains);
    Function<String, Fence> deleted = Fences.ofCollections(keyspace()).read(collections);
    Map<StoredClaim, Long> fenced =
        Stamps.both(
            fenced(storable),
            Stamps.of(storable, claim -> deleted.apply(claim.collection()).finished()));
    // A copy that some fence should have taken goes first, or it would spread again.
    apply(ChangeSet.removing(fenced));

    ChangeSet changes = new ChangeSet();
    Map<String, Long> highest = remover.writer().clock().highest(collections);
    for (Map.Entry<StoredClaim, Holders> each : Holders.differing(engines(), storable).entrySet()) {
      StoredClaim claim = each.getKey().withProperties(each.getValue().properties());
      if (repair == Repair.SAFE) {
        changes.insert(
            claim, Math.max(each.getValue().stamp(), fenced.getOrDefault(claim, 0L) + 1));
      } else if (trust == null || trust.keeps(each.getValue().tables())) {
        changes.insert(claim, WallClock.stampAbove(highest, claim.collection()));
      } else if (trust.covers(claim.collection())) {
        changes.remove(claim, WallClock.stampAbove(highest, claim.collection()));
      }
    }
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
    Set<StoredClaim> rows = stale.keySet();
    Map<String, Long> highest = remover.writer().clock().highest(StoredClaim.collections(rows));
    ToLongFunction<StoredClaim> now = claim -> WallClock.stampAbove(highest, claim.collection());
    apply(ChangeSet.removing(repair == Repair.SAFE ? fenced(rows) : Stamps.of(rows, now)));
  }

  /**
   * Applies the finished fences again. A replica that missed their tombstones brings the triples
   * back once the others have forgotten those, and to all the tables alike.
   */
  void reapplyFences(Predicate<String> chosen) {
    Set<String> collections = new TreeSet<>();
    layouts().forEach(layout -> collections.addAll(CollectionList.in(keyspace(), layout)));
    collections.removeIf(chosen.negate());
    Function<String, Fence> deleted = Fences.ofCollections(keyspace()).read(collections);
    Function<String, Fence> summaries = Fences.summaries(keyspace()).read(collections);
    for (String collection : collections) {
      if (deleted.apply(collection).finished() > 0) {
        remover.sweep(collection, deleted.apply(collection).finished(), rows -> {});
      }
      if (!summaries.apply(collection).equals(Fence.NONE)) {
        engines()
            .forEach(side -> side.pages(collection).forEach(page -> removeRevived(side, page)));
      }
    }
  }

  private void removeRevived(TableEngine side, Map<StoredClaim, Long> written) {
    Map<StoredClaim, Long> revived = fenced(written.keySet());
    revived.entrySet().removeIf(e -> e.getValue() < written.getOrDefault(e.getKey(), 0L));
    remover.engines().of(state, side.layout()).apply(ChangeSet.removing(revived));
  }

  /**
   * The highest stamp of a finished retraction or an erasure that covers each claim, if any does.
   */
  private Map<StoredClaim, Long> fenced(Collection<StoredClaim> claims) {
    Map<StoredClaim, Long> erased = remover.engines().erasures(state.stage()).covering(claims);
    Function<StoredClaim, Fence> retracted = new Retractions(keyspace()).of(claims);
    return Stamps.both(erased, Stamps.of(claims, claim -> retracted.apply(claim).finished()));
  }

  private void apply(ChangeSet changes) {
    remover.writer().clock().mark(Stamps.highest(changes.removals(), StoredClaim::collection));
    for (Layout layout : layouts()) {
      Map<StoredClaim, Long> named =
          Stamps.where(changes.removals(), (claim, at) -> layout.canName(claim));
      remover.engines().of(state, layout).apply(new ChangeSet(changes.inserts(), named, Map.of()));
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
