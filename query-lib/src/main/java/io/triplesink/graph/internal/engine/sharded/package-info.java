/** The sharded layout, which spreads a collection over a fixed number of partitions. */
@NullMarked
package io.triplesink.graph.internal.engine.sharded;

import org.jspecify.annotations.NullMarked;
