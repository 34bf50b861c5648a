/** The word index, as an engine over another. */
@NullMarked
package io.triplesink.graph.internal.engine.words;

import org.jspecify.annotations.NullMarked;
