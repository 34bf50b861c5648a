/** Walks outwards from seeds, with many lookups in flight. */
@NullMarked
package io.triplesink.graph.internal.query.traverse;

import org.jspecify.annotations.NullMarked;
