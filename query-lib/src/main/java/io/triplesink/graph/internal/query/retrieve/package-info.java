/** From a question to the facts that bear on it, with no model. */
@NullMarked
package io.triplesink.graph.internal.query.retrieve;

import org.jspecify.annotations.NullMarked;
