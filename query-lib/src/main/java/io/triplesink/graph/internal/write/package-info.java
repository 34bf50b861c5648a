/** The one sender of rows, and the statements that it takes. */
@NullMarked
package io.triplesink.graph.internal.write;

import org.jspecify.annotations.NullMarked;
