/** The tables of TrustGraph 2.x. */
@NullMarked
package io.triplesink.graph.internal.engine.trustgraph;

import org.jspecify.annotations.NullMarked;
