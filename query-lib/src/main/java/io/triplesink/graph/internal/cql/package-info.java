/** The session: statements, the limit on requests, retries and failures. */
@NullMarked
package io.triplesink.graph.internal.cql;

import org.jspecify.annotations.NullMarked;
