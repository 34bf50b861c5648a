/** Stamps a partition's records, in the same way on every delivery. */
@NullMarked
package io.triplesink.connector.internal.clock;

import org.jspecify.annotations.NullMarked;
