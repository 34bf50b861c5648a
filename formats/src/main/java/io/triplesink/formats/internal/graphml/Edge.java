package io.triplesink.formats.internal.graphml;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An edge of a graph as it is written, or a node.
 *
 * @param source the id of the node that it starts at, or a node's own
 * @param target the id of the node that it ends at
 * @param data its values by the names of their keys, in any letter case
 */
public record Edge(
    long line,
    @Nullable String source,
    @Nullable String target,
    Map<String, String> data,
    boolean isNode) {}
