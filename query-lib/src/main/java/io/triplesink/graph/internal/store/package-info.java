/** Stamps and checks changes, and hands them to the engine that the keyspace has now. */
@NullMarked
package io.triplesink.graph.internal.store;

import org.jspecify.annotations.NullMarked;
