/** The one reader of rows. */
@NullMarked
package io.triplesink.graph.internal.read;

import org.jspecify.annotations.NullMarked;
