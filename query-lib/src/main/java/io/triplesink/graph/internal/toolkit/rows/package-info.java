/** Tables and their rows as values, and the one reader of them. */
@NullMarked
package io.triplesink.graph.internal.toolkit.rows;

import org.jspecify.annotations.NullMarked;
