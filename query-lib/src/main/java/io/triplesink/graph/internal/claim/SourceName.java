package io.triplesink.graph.internal.claim;

/** A source in its collection. */
public record SourceName(String collection, String source) {}
