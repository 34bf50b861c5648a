package io.triplesink.graph.admin;

import java.util.List;
import java.util.Set;

/** Writes an export back. It is safe for any number of threads, and each call may be repeated. */
public interface Restorer {
  /**
   * Whether the keyspace takes up where the exported one was, with its stamps and marks. Only one
   * that nothing else has written to can. In any other, the claims are new changes.
   */
  boolean continuesHistory();

  /** Where history is continued, these come before any claim. */
  void addMarks(List<Mark> marks);

  /**
   * Throws {@link IllegalArgumentException}, with the cause, if a claim would be refused or
   * altered.
   */
  void addClaims(String collection, List<Copy> copies);

  /** Ends the restoring of some collections. */
  void finish(Set<String> collections);
}
