/** The engine over the two engines of a migration. */
@NullMarked
package io.triplesink.graph.internal.engine.migrating;

import org.jspecify.annotations.NullMarked;
