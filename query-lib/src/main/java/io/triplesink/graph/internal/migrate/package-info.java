/** The steps of a migration: start, backfill, cutover, finish and the ways back. */
@NullMarked
package io.triplesink.graph.internal.migrate;

import org.jspecify.annotations.NullMarked;
