/** Rewrites a query's algebra, so that as much as possible becomes lookups. */
@NullMarked
package io.triplesink.server.internal.plan;

import org.jspecify.annotations.NullMarked;
