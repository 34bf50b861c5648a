package io.triplesink.graph.internal.engine;

import static java.util.Objects.requireNonNull;

import io.triplesink.graph.internal.claim.SourceName;
import io.triplesink.graph.internal.claim.StoredClaim;
import io.triplesink.graph.internal.fence.Retractions;
import io.triplesink.graph.internal.keyspace.Keyspace;
import io.triplesink.graph.internal.write.Mutation;
import io.triplesink.graph.model.TriplePattern;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * The protocol of an engine that keeps sources. Some of a claim's rows <em>lead</em>: they are
 * where a deletion or a retraction looks for it. The others follow.
 *
 * <p>A writer writes the leading rows, then reads the fences, then writes the rest. A retraction
 * raises its source's fence, then reads the leading rows. So either the writer sees the fence, or
 * the retraction sees the claim. A removal takes the leading rows last, so that it can be run
 * again.
 */
public abstract class SourcedEngine extends TableEngine {
  /** Which of a claim's rows. */
  public enum Step {
    LEADING,
    FOLLOWING
  }

  protected SourcedEngine(Keyspace keyspace) {
    super(keyspace);
  }

  @Override
  public abstract SourcedLayout layout();

  /** The statements that insert the rows of one step. */
  protected abstract List<Mutation> inserts(Map<StoredClaim, Long> claims, Step step);

  /** Those that remove them. */
  protected abstract List<Mutation> removals(Map<StoredClaim, Long> claims, Step step);

  /** Writes inserts and removals, and returns the inserts that no fence stopped. */
  protected Map<StoredClaim, Long> write(
      Map<StoredClaim, Long> all, Map<StoredClaim, Long> removals) {
    Retractions retractions = new Retractions(keyspace);
    Map<StoredClaim, Long> inserts = catalog.dropDeleted(all);
    inserts = dropRetracted(inserts, retractions.covering(inserts));
    List<Mutation> first = inserts(inserts, Step.LEADING);
    first.addAll(catalog.listings(inserts));
    first.addAll(removals(removals, Step.FOLLOWING));
    keyspace.send(first);

    inserts = catalog.dropDeletedNow(inserts);
    Map<StoredClaim, Long> retracted = retractions.covering(inserts);
    inserts = dropRetracted(inserts, retracted);
    List<Mutation> second = inserts(inserts, Step.FOLLOWING);
    second.addAll(removals(removals, Step.LEADING));
    keyspace.send(second);

    // The retraction may have read its source's claims before these were listed, or may now miss
    // one that they repeat.
    remove(retracted, gone -> {});
    return inserts;
  }

  @Override
  public void retract(Map<SourceName, Long> stamps, Consumer<Map<StoredClaim, Long>> gone) {
    SourcedLayout layout = layout();
    Map<SourceName, Long> shrunk = new HashMap<>();
    keyspace.scan(
        stamps.keySet().stream().map(source -> layout.bySource(source, TriplePattern.ANY)),
        page -> {
          Map<StoredClaim, Long> removals = new HashMap<>();
          layout
              .decode(page)
              .forEach(
                  (claim, written) -> {
                    long stamp = requireNonNull(stamps.get(claim.sourceName()));
                    // A claim that its source has made again is left as it is, with no tombstone.
                    if (written <= stamp) {
                      removals.put(claim, stamp);
                      shrunk.put(claim.sourceName(), stamp);
                    }
                  });
          remove(removals, gone);
        });
    // One tombstone hides those of the rows, which the source's next retraction would have to pass.
    hideListings(shrunk);
  }

  protected void hideListings(Map<SourceName, Long> stamps) {
    keyspace.send(
        stamps.entrySet().stream()
            .map(e -> mutations.deletion(layout().range(e.getKey()), e.getValue()))
            .toList());
  }

  protected void remove(Map<StoredClaim, Long> claims, Consumer<Map<StoredClaim, Long>> gone) {
    keyspace.send(removals(claims, Step.FOLLOWING));
    gone.accept(claims);
    keyspace.send(removals(claims, Step.LEADING));
  }

  private Map<StoredClaim, Long> dropRetracted(
      Map<StoredClaim, Long> inserts, Map<StoredClaim, Long> retracted) {
    return retracted.isEmpty()
        ? inserts
        : catalog.drop(inserts, claim -> retracted.getOrDefault(claim, 0L), "a retraction in");
  }
}
