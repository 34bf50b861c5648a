package io.triplesink.graph.change;

/** A change, and its time in microseconds, which alone decides its order. */
public record Stamped(Change change, long stamp) {}
