package io.triplesink.graph.admin;

import java.util.List;

/**
 * A piece of what a keyspace remembers beside its claims. With these, a record that is read again
 * has the effect on a restored keyspace that it had on the first.
 */
public record Mark(Kind kind, String key, List<Long> numbers) {
  /** What the key and the numbers are. */
  public enum Kind {
    /** A collection, and the stamp of its last deletion. */
    DELETION,
    /** The digest of a source or an erasure, and its two stamps. */
    FENCE,
    /** The name of a log, and a partition, an offset, the clock there and its record's date. */
    CHECKPOINT,
    /** No key, and the time up to which the claims may have lower stamps than they first had. */
    COPIED
  }
}
