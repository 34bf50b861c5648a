package io.triplesink.graph.internal.words;

import io.triplesink.graph.internal.claim.ChangeSet;
import io.triplesink.graph.internal.claim.SourceName;
import io.triplesink.graph.internal.claim.StoredClaim;
import io.triplesink.graph.internal.engine.Engine;
import io.triplesink.graph.internal.engine.TableEngine;
import io.triplesink.graph.internal.keyspace.Keyspace;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongConsumer;

/** An engine that keeps the word index after each change to another. */
public final class Indexed implements Engine {
  /** The rows at which a shard of the index is full, which are some tens of megabytes. */
  public static final int FULL_ROWS = 200_000;

  private final Engine inner;
  private final WordWriter words;

  /** The sides are all the engines that hold the keyspace's triples. */
  public Indexed(
      Keyspace keyspace,
      Engine inner,
      List<TableEngine> sides,
      WrittenNames written,
      int fullRows) {
    this.inner = inner;
    this.words = new WordWriter(keyspace, sides, written, fullRows);
  }

  @Override
  public void check(StoredClaim claim) {
    inner.check(claim);
  }

  @Override
  public Map<StoredClaim, Long> apply(ChangeSet changes) {
    Map<StoredClaim, Long> stood = inner.apply(changes);
    Map<StoredClaim, Long> gone = changes.taken();
    // An insert that a retraction stopped may have taken the earlier claim that it repeated.
    changes
        .inserts()
        .forEach(
            (claim, stamp) -> {
              if (claim.hasSource() && !stood.containsKey(claim)) {
                gone.merge(claim, stamp, Math::max);
              }
            });
    words.add(stood);
    words.remove(gone);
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

  /** Indexes what a collection holds, and drops the words of what it does not. */
  public void rebuild(String collection, LongConsumer progress) {
    words.rebuild(collection, 0, progress);
  }
}
