package io.triplesink.graph.admin;

import io.triplesink.graph.model.Stats;

/** A collection's figures, none of which is an estimate, and the digest of its claims. */
public record Tally(Stats stats, Digest digest) {}
