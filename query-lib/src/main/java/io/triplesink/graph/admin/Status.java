package io.triplesink.graph.admin;

import org.jspecify.annotations.Nullable;

/**
 * Where a keyspace stands in its migration.
 *
 * @param layout what was found, in words
 * @param next the arguments of the command to run next, or null if nothing is left to do
 */
public record Status(
    String layout, String phase, String backfill, String verification, @Nullable String next) {}
