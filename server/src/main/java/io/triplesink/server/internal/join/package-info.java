/** Runs a plan in Jena's engine, a batch of rows at a time. */
@NullMarked
package io.triplesink.server.internal.join;

import org.jspecify.annotations.NullMarked;
