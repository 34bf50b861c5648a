/** Finding cells by their words. */
@NullMarked
package io.triplesink.graph.internal.search;

import org.jspecify.annotations.NullMarked;
