package io.triplesink.graph.admin;

import java.util.List;

/**
 * How a keyspace stands, in words.
 *
 * @param problems what is unfinished or wrong, each with its fix
 */
public record Health(String layout, String migration, String search, List<String> problems) {}
