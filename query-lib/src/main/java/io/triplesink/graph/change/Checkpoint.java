package io.triplesink.graph.change;

/**
 * A partition's clock once every record before an offset has been stamped.
 *
 * @param time the date of the record just before the offset, or 0 if it is not known
 * @param refused whether that record was refused for lying in the future, as a replay must again
 */
public record Checkpoint(long offset, long clock, long time, boolean refused) {}
