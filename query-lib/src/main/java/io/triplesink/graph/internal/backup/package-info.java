/** Reads all that a keyspace stores for an export, and writes an export back. */
@NullMarked
package io.triplesink.graph.internal.backup;

import org.jspecify.annotations.NullMarked;
