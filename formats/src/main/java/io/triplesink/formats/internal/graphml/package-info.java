/** GraphML, whose edges are triples. */
@NullMarked
package io.triplesink.formats.internal.graphml;

import org.jspecify.annotations.NullMarked;
