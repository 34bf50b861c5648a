/** Claims, and stamped changes to them, as pure values. */
@NullMarked
package io.triplesink.graph.internal.claim;

import org.jspecify.annotations.NullMarked;
