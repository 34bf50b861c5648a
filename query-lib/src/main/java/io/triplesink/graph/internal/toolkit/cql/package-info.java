/** The session: statements, the limit on requests, retries and failures. */
@NullMarked
package io.triplesink.graph.internal.toolkit.cql;

import org.jspecify.annotations.NullMarked;
