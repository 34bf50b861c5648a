package io.triplesink.graph.internal.claim;

import io.triplesink.graph.change.Change;
import java.util.HashMap;
import java.util.Map;

/**
 * The edits of one write, each with its stamp. Stamps alone decide their order, so a repeated
 * change keeps only its highest.
 *
 * @param removals the single claims to remove, each just as it is stored
 * @param erasures the removals by cells: of a source's claim however it is spelled, or with the
 *     empty source, of every claim of the triple
 */
public record ChangeSet(
    Inserts inserts,
    Map<StoredClaim, Long> removals,
    Map<StoredClaim, Long> erasures,
    Map<SourceName, Long> retractions) {
  public ChangeSet() {
    this(new Inserts(), new HashMap<>(), new HashMap<>(), new HashMap<>());
  }

  public ChangeSet(
      Map<StoredClaim, Long> inserts,
      Map<StoredClaim, Long> removals,
      Map<StoredClaim, Long> erasures) {
    this(Inserts.of(inserts), removals, erasures, Map.of());
  }

  public static ChangeSet inserting(Map<StoredClaim, Long> claims) {
    return new ChangeSet(claims, Map.of(), Map.of());
  }

  public static ChangeSet removing(Map<StoredClaim, Long> claims) {
    return new ChangeSet(Map.of(), claims, Map.of());
  }

  /** The highest stamp at which some erasures take a claim, or 0. */
  public static long erasedAt(Map<StoredClaim, Long> erasures, StoredClaim claim) {
    return Math.max(
        erasures.getOrDefault(claim.cellsOnly(), 0L),
        erasures.getOrDefault(claim.withoutSource(), 0L));
  }

  public void add(Change.Edit change, long stamp) {
    if (change instanceof Change.Insert insert) {
      insert(StoredClaim.of(insert), stamp);
    } else if (change instanceof Change.Removal removal) {
      erase(StoredClaim.of(removal), removal.effectiveAt(stamp));
    } else if (change instanceof Change.Retraction retraction) {
      SourceName source = new SourceName(change.collection(), change.source());
      retractions.merge(source, retraction.effectiveAt(stamp), Math::max);
    }
  }

  public void insert(StoredClaim claim, long stamp) {
    inserts.add(claim, stamp);
  }

  public void remove(StoredClaim claim, long stamp) {
    removals.merge(claim, stamp, Math::max);
  }

  public void erase(StoredClaim claim, long stamp) {
    erasures.merge(claim.cellsOnly(), stamp, Math::max);
  }

  /** The same changes, without the inserts that their own retractions take. */
  public ChangeSet withoutRetracted() {
    Map<String, Long> highest = Stamps.highest(retractions, SourceName::collection);
    Map<StoredClaim, Long> retracted =
        Stamps.where(
            inserts.until(collection -> highest.getOrDefault(collection, 0L)),
            (claim, at) -> at <= retractions.getOrDefault(claim.sourceName(), 0L));
    return new ChangeSet(inserts.without(retracted.keySet()), removals, erasures, retractions);
  }

  /** The same changes, with removals in place of some of the inserts. */
  public ChangeSet removingInstead(Map<StoredClaim, Long> claims) {
    return new ChangeSet(
        inserts.without(claims.keySet()), Stamps.both(removals, claims), erasures, retractions);
  }

  /** The removals and the erasures together. */
  public Map<StoredClaim, Long> taken() {
    return Stamps.both(removals, erasures);
  }
}
