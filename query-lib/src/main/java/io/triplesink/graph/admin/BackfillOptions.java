package io.triplesink.graph.admin;

import org.jspecify.annotations.Nullable;

/**
 * What a backfill is to copy, and how.
 *
 * @param collection the only collection to copy, or null for all
 * @param rate the most triples a second, or 0 for no limit
 * @param dryRun whether only to read and count
 * @param threads how many collections, or parts of a sharded one, are copied at a time
 */
public record BackfillOptions(@Nullable String collection, int rate, boolean dryRun, int threads) {}
