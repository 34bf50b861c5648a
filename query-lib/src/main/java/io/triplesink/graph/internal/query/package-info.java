/** Lookups: which layout answers, and how its rows become pages and streams. */
@NullMarked
package io.triplesink.graph.internal.query;

import org.jspecify.annotations.NullMarked;
