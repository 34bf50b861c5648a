package io.triplesink.graph.internal.toolkit.fence;

/**
 * The two stamps of a deleted collection or a retracted source, which only rise.
 *
 * @param raised inserts at or before this stamp are dropped
 * @param finished no row at or before this stamp is left in any table
 */
public record Fence(long raised, long finished) {
  /** The fence of a collection that was never deleted. Every stamp is above it. */
  public static final Fence NONE = new Fence(0, 0);
}
