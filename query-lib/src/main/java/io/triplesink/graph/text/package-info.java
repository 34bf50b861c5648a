/** RDF terms as cells, and text that is safe to show. */
@NullMarked
package io.triplesink.graph.text;

import org.jspecify.annotations.NullMarked;
