/** Telling failures that pass from those that need a person, and waiting for work that may fail. */
@NullMarked
package io.triplesink.graph.failure;

import org.jspecify.annotations.NullMarked;
