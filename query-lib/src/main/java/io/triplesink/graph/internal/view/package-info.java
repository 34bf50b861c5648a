/** Reads only the claims that a view shows. Every read of a narrowed graph goes through here. */
@NullMarked
package io.triplesink.graph.internal.view;

import org.jspecify.annotations.NullMarked;
