package io.triplesink.graph.admin;

import java.util.Optional;

/**
 * What a backfill read, from which layout if there was one, and whether it went on from another
 * run.
 */
public record BackfillResult(Optional<String> origin, long triples, boolean resumed) {}
