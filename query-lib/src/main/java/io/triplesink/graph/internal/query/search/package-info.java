/** Finding cells by their words. */
@NullMarked
package io.triplesink.graph.internal.query.search;

import org.jspecify.annotations.NullMarked;
