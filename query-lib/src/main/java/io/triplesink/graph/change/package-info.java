/** For programs that write changes, such as the connector and {@code load}. */
@NullMarked
package io.triplesink.graph.change;

import org.jspecify.annotations.NullMarked;
