package io.triplesink.graph.internal.schema;

import java.util.Locale;

/** What is recorded about a keyspace in {@code triplesink_state}. */
public enum Fact {
  /** The version of the bookkeeping tables. */
  FORMAT,
  /** The migration whose facts count: its id and its two layouts. */
  LAYOUTS,
  /** Present once writers keep the word index. */
  SEARCH,
  /** Present once the collections from before that are marked, and the index may be read. */
  SEARCH_READY,
  /** The highest stamp of any erasure. A write above that need not look for one. */
  ERASED_UNTIL,
  /** The time up to which a restore has written claims with lower stamps than they first had. */
  RESTORED_UNTIL,
  PHASE,
  /** The highest stamp that the old layout may have held when the migration began. */
  LATE_UNTIL,
  /** Present if the migration is the way back from one that was given up. */
  ABANDONED,
  /** Present while the index tables hold triples that the manifest has not been given. */
  MANIFEST_MISSING,
  /** The outcome and time of the last verification of the whole keyspace. */
  VERIFICATION,
  /** Present from a cutover that showed the two layouts equal, until they may differ. */
  VERIFIED_CUTOVER,
  /** Present while the old layout may lack triples that the new one has. */
  OLD_BEHIND,
  /** Present once a backfill has copied a layout that deletions reach, and so the newest. */
  OLDER_ABANDONED,
  /** Present from the start of {@code finish} until the old layout is dropped. */
  DROP_PENDING,
  /** When a repair last copied between the two layouts. */
  REPAIRED_UNTIL,
  /** How far the last backfill got. */
  BACKFILL;

  /** Whether it belongs to the keyspace, and not to one migration, as the first few do. */
  boolean isShared() {
    return compareTo(PHASE) < 0;
  }

  String key() {
    return name().toLowerCase(Locale.ROOT);
  }
}
