package io.triplesink.graph.internal.migrating;

import io.triplesink.graph.internal.claim.ChangeSet;
import io.triplesink.graph.internal.claim.SourceName;
import io.triplesink.graph.internal.claim.StoredClaim;
import io.triplesink.graph.internal.engine.Engine;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongConsumer;

/**
 * The end of a migration, while the old tables are written no more but not yet dropped. A late
 * retraction or deletion still needs them, to copy what it spares.
 */
public record Finishing(Migrating both) implements Engine {
  @Override
  public void check(StoredClaim claim) {
    both.fresh().check(claim);
  }

  @Override
  public Map<StoredClaim, Long> apply(ChangeSet changes) {
    return both.fresh().apply(changes);
  }

  @Override
  public boolean insertAtomically(StoredClaim claim, long stamp) {
    return both.fresh().insertAtomically(claim, stamp);
  }

  @Override
  public void retract(Map<SourceName, Long> stamps, Consumer<Map<StoredClaim, Long>> gone) {
    both.retract(stamps, gone);
  }

  @Override
  public void delete(String collection, long stamp, LongConsumer progress) {
    both.delete(collection, stamp, progress);
  }
}
