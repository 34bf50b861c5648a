/** Puts the parts together behind the public interfaces. */
@NullMarked
package io.triplesink.graph.internal.graph;

import org.jspecify.annotations.NullMarked;
