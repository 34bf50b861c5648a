package io.triplesink.graph.internal.engine.words;

import io.triplesink.graph.internal.claim.ChangeSet;
import io.triplesink.graph.internal.claim.SourceName;
import io.triplesink.graph.internal.claim.Stamps;
import io.triplesink.graph.internal.claim.StoredClaim;
import io.triplesink.graph.internal.engine.Engine;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongConsumer;

/** An engine that keeps the word index after each change to another. */
public record Indexed(Engine inner, WordWriter words) implements Engine {

  @Override
  public void check(StoredClaim claim) {
    inner.check(claim);
  }

  @Override
  public Map<StoredClaim, Long> apply(ChangeSet changes) {
    Map<StoredClaim, Long> stood = inner.apply(changes);

    // An insert that a retraction stopped may have taken the earlier claim that it repeated.
    Map<StoredClaim, Long> stopped =
        Stamps.where(
            changes.inserts(), (claim, at) -> claim.hasSource() && !stood.containsKey(claim));
    words.add(stood);
    words.remove(Stamps.both(changes.taken(), stopped));
    return stood;
  }

  @Override
  public boolean insertAtomically(StoredClaim claim, long stamp) {
    boolean inserted = inner.insertAtomically(claim, stamp);
    words.add(inserted ? Map.of(claim, stamp) : Map.of());
    return inserted;
  }

  @Override
  public void retract(Map<SourceName, Long> stamps, Consumer<Map<StoredClaim, Long>> gone) {
    inner.retract(stamps, gone.andThen(words::remove));
  }

  @Override
  public void delete(String collection, long stamp, LongConsumer progress) {
    inner.delete(collection, stamp, progress);
    words.rebuild(collection, stamp, rows -> progress.accept(0));
  }
}
