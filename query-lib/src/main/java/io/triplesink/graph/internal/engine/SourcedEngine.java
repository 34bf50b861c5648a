package io.triplesink.graph.internal.engine;

import static java.util.Objects.requireNonNull;

import io.triplesink.graph.change.Batcher;
import io.triplesink.graph.internal.claim.Inserts;
import io.triplesink.graph.internal.claim.SourceName;
import io.triplesink.graph.internal.claim.Stamps;
import io.triplesink.graph.internal.claim.StoredClaim;
import io.triplesink.graph.internal.toolkit.Keyspace;
import io.triplesink.graph.internal.toolkit.Mutation;
import io.triplesink.graph.internal.toolkit.fence.Retractions;
import io.triplesink.graph.internal.toolkit.rows.TableRow;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;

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

  /** The claims to remove are gathered over pages, since each removal touches most partitions. */
  private static final int REMOVED_AT_ONCE = 10_000;

  private static final int REMOVED_BYTES = 2 << 20;
  private static final String RETRACTION = "a retraction in";

  private final SourcedLayout sourced;

  protected SourcedEngine(Keyspace keyspace, SourcedLayout layout) {
    super(keyspace, layout);
    this.sourced = layout;
  }

  /** The statements that insert the rows of one step. */
  protected abstract List<Mutation> inserts(Inserts claims, Step step);

  /** Those that remove them. */
  protected abstract List<Mutation> removals(Map<StoredClaim, Long> claims, Step step);

  /** Writes inserts and removals, and returns the inserts that no fence stopped. */
  protected Inserts write(Inserts all, Map<StoredClaim, Long> removals) {
    Retractions retractions = new Retractions(keyspace);
    Inserts inserts = catalog.aboveKnownFence(all);
    inserts = catalog.drop(inserts, retractions.covering(inserts), RETRACTION);
    List<Mutation> first = inserts(inserts, Step.LEADING);
    first.addAll(catalog.listings(inserts.highest()));
    first.addAll(removals(removals, Step.FOLLOWING));
    keyspace.send(first);

    inserts = catalog.aboveFreshFence(inserts);
    Map<StoredClaim, Long> retracted = retractions.covering(inserts);
    inserts = catalog.drop(inserts, retracted, RETRACTION);
    List<Mutation> second = inserts(inserts, Step.FOLLOWING);
    second.addAll(removals(removals, Step.LEADING));
    keyspace.send(second);

    // The retraction may have read its source's claims before these were listed, or may now miss
    // one that they repeat.
    remove(retracted);
    return inserts;
  }

  @Override
  public void retract(Map<SourceName, Long> stamps, Consumer<Map<StoredClaim, Long>> gone) {
    ToLongFunction<StoredClaim> at = claim -> requireNonNull(stamps.get(claim.sourceName()));
    Map<SourceName, Long> shrunk = new HashMap<>();
    Set<SourceName> outgrown = new HashSet<>();
    Consumer<List<StoredClaim>> take =
        some -> {
          Map<StoredClaim, Long> claims = Stamps.of(some, at);
          keyspace.send(removals(claims, Step.FOLLOWING));
          gone.accept(claims);
          keyspace.send(
              removals(
                  Stamps.where(claims, (claim, stamp) -> outgrown.contains(claim.sourceName())),
                  Step.LEADING));
        };
    Batcher<StoredClaim> stale = new Batcher<>(REMOVED_AT_ONCE, REMOVED_BYTES, take);
    keyspace.scan(
        sourced.bySources(stamps.keySet()),
        page -> {
          for (TableRow row : page) {
            SourceName source = new SourceName(layout.collectionOf(row), sourced.sourceOf(row));
            long retracted = requireNonNull(stamps.get(source));
            if (sourced.isMarker(row)) {
              outgrown.add(source);
            } else if (row.stamp() <= retracted) {
              // A claim that its source has made again is newer, and is left with no tombstone.
              StoredClaim claim = layout.decode(row);
              shrunk.put(source, retracted);
              stale.add(claim, 1, claim.size());
            }
          }
          // The caller's sign of life must not wait for a removal.
          gone.accept(Map.of());
        });
    stale.flush();
    // One tombstone takes the leading rows, but for those of a listing that has outgrown its range.
    hideListings(shrunk);
  }

  protected void hideListings(Map<SourceName, Long> stamps) {
    List<Mutation> tombstones = new ArrayList<>();
    stamps.forEach((source, at) -> tombstones.add(mutations.deletion(sourced.range(source), at)));
    keyspace.send(tombstones);
  }

  protected void remove(Map<StoredClaim, Long> claims) {
    keyspace.send(removals(claims, Step.FOLLOWING));
    keyspace.send(removals(claims, Step.LEADING));
  }
}
