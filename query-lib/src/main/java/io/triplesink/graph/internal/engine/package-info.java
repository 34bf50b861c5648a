/** What an engine is, and the steps that those with tables share. */
@NullMarked
package io.triplesink.graph.internal.engine;

import org.jspecify.annotations.NullMarked;
