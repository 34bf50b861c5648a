package io.triplesink.graph.internal.engine.migrating;

import io.triplesink.graph.internal.claim.ChangeSet;
import io.triplesink.graph.internal.claim.Stamps;
import io.triplesink.graph.internal.claim.StoredClaim;
import io.triplesink.graph.internal.engine.TableEngine;
import io.triplesink.graph.internal.toolkit.Keyspace;
import io.triplesink.graph.internal.toolkit.fence.Erasures;
import io.triplesink.graph.internal.toolkit.fence.Fence;
import io.triplesink.graph.internal.toolkit.fence.Retractions;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/**
 * Stamps the copies of claims that were read from one engine. A copy must lose to every change that
 * its claim loses to, and pass every fence that its claim has passed.
 */
public record Copies(Keyspace keyspace, TableEngine from) {
  /**
   * The claims that are still there, each at its own stamp. Where the tables keep none, that is the
   * lowest which it can have.
   *
   * @param read the claims, with their stamps or 0
   * @param survived a stamp at which each claim was removed before it was read
   */
  public Map<StoredClaim, Long> of(
      Map<StoredClaim, Long> read, ToLongFunction<StoredClaim> survived) {
    Set<StoredClaim> unstamped = Stamps.where(read, (claim, stamp) -> stamp == 0).keySet();
    // An erasure may have been interrupted. Once it is applied again, what is left is newer.
    Map<StoredClaim, Long> erased =
        new Erasures(keyspace, from.layout()::asRead).covering(unstamped);
    from.apply(ChangeSet.removing(erased));
    // The fence first: a claim that is still there afterwards is newer than it.
    List<StoredClaim> unsure =
        unstamped.stream().filter(claim -> claim.hasSource() || erased.containsKey(claim)).toList();
    Function<StoredClaim, Fence> retracted = new Retractions(keyspace).of(unsure);
    Map<StoredClaim, Long> copies = new LinkedHashMap<>(read);
    Set<StoredClaim> left = from.stamps(unsure).keySet();
    unsure.stream().filter(claim -> !left.contains(claim)).forEach(copies::remove);
    ToLongFunction<StoredClaim> fenced =
        claim -> Math.max(retracted.apply(claim).finished(), erased.getOrDefault(claim, 0L));
    copies.replaceAll(
        (claim, stamp) ->
            stamp > 0
                ? stamp
                : 1 + Math.max(survived.applyAsLong(claim), fenced.applyAsLong(claim)));
    return copies;
  }
}
