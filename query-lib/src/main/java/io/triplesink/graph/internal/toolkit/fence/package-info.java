/** What keeps deleted collections, retracted sources and erased triples from coming back. */
@NullMarked
package io.triplesink.graph.internal.toolkit.fence;

import org.jspecify.annotations.NullMarked;
