/** The sharded layout, which spreads a collection over a fixed number of partitions. */
@NullMarked
package io.triplesink.graph.internal.sharded;

import org.jspecify.annotations.NullMarked;
