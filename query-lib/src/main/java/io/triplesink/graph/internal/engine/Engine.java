package io.triplesink.graph.internal.engine;

import io.triplesink.graph.internal.claim.ChangeSet;
import io.triplesink.graph.internal.claim.SourceName;
import io.triplesink.graph.internal.claim.StoredClaim;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongConsumer;

/**
 * Stores claims, by a protocol of its own. A {@link TableEngine} owns a layout's tables. A
 * migration is an engine over two of those, and the word index is an engine over any other.
 *
 * <p>Every change has a stamp, and Cassandra keeps the one with the highest. So each method may be
 * run again after a failure, and beside any other.
 */
public interface Engine {
  /** Throws {@link IllegalArgumentException}, with the cause, for a claim that it cannot insert. */
  void check(StoredClaim claim);

  /** Writes inserts, removals and erasures. Returns the inserts that no fence stopped. */
  Map<StoredClaim, Long> apply(ChangeSet changes);

  /**
   * Inserts a claim with no source into all its tables or none, for a caller that has no log to
   * replay. If this returns false, the caller has to {@link #apply} it.
   */
  boolean insertAtomically(StoredClaim claim, long stamp);

  /**
   * Takes back all that some sources claimed at or before their stamps. The caller has raised their
   * fences, and marks them finished afterwards.
   *
   * @param gone hears, for each page, of the claims that lookups no longer find, while a second run
   *     would still find them
   */
  void retract(Map<SourceName, Long> stamps, Consumer<Map<StoredClaim, Long>> gone);

  /**
   * Deletes all that a collection holds at or before a stamp. The caller has raised its fence, and
   * marks that finished afterwards.
   *
   * @param progress hears of the rows that each step covers, and of at least one if there are any
   */
  void delete(String collection, long stamp, LongConsumer progress);
}
