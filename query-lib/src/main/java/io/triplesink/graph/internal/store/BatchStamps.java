package io.triplesink.graph.internal.store;

import io.triplesink.graph.change.Change;
import io.triplesink.graph.internal.claim.SourceName;
import io.triplesink.graph.internal.claim.WallClock;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Stamps the records of one batch of a stream, in order, with as few stamps as that order allows.
 * Rows that share a stamp can share a statement.
 */
final class BatchStamps {
  private final Map<String, Long> ahead;
  private final Map<String, Long> current = new HashMap<>();

  /** The sources that have changes at the current stamps. */
  private final Set<SourceName> changed = new HashSet<>();

  private boolean shared = true;

  /** {@code ahead} has the highest stamp of each collection, and is kept up to date. */
  BatchStamps(Map<String, Long> ahead) {
    this.ahead = ahead;
  }

  /** Moves on to a record. */
  void next(List<? extends Change.Edit> record) {
    boolean shares = true;
    for (Change.Edit change : record) {
      shares &= canShare(change);
    }
    if (!shares || !shared) {
      current.clear();
      changed.clear();
    }
    shared = shares;
    for (Change.Edit change : record) {
      if (!change.source().isEmpty()) {
        changed.add(new SourceName(change.collection(), change.source()));
      }
    }
  }

  /** The stamp of that record's changes to a collection. */
  long of(String collection) {
    return current.computeIfAbsent(collection, name -> WallClock.stampAbove(ahead, name));
  }

  /**
   * A write keeps the order of its inserts, and that of a replacement and other sources does not
   * matter.
   */
  private boolean canShare(Change.Edit change) {
    return change instanceof Change.Insert
        || (change instanceof Change.Retraction retraction
            && retraction.before()
            && !changed.contains(new SourceName(change.collection(), change.source())));
  }
}
