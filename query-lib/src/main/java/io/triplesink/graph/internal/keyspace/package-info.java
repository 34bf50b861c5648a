/** A keyspace as engines use it: its reader, its sender and its bookkeeping tables. */
@NullMarked
package io.triplesink.graph.internal.keyspace;

import org.jspecify.annotations.NullMarked;
