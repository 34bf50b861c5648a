/** Counts and estimates of what a collection holds. */
@NullMarked
package io.triplesink.graph.internal.query.stats;

import org.jspecify.annotations.NullMarked;
