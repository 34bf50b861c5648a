package io.triplesink.graph.model;

import java.util.List;

/**
 * A triple that some tables have and others lack.
 *
 * @param kind what the difference amounts to
 * @param collection the triple's collection
 * @param triple the triple
 * @param presentIn the tables that have it
 * @param missingFrom the tables that lack it
 */
public record Difference(
    Kind kind, String collection, Triple triple, List<String> presentIn, List<String> missingFrom) {
  /** What a difference amounts to. */
  public enum Kind {
    /** The manifest or the legacy table has the triple, and another table lacks it. */
    MISSING,
    /** Only index tables have the triple, so a deletion would not find it. */
    ORPHANED,
    /** The deletion of the triple's collection is unfinished. */
    HALF_DELETED
  }
}
