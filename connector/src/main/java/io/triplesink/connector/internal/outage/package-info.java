/** Waiting for Cassandra, for as long as an outage lasts. */
@NullMarked
package io.triplesink.connector.internal.outage;

import org.jspecify.annotations.NullMarked;
