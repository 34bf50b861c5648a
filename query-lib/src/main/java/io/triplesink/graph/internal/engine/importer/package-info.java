/** The tables of early TrustGraph releases, which are only ever copied from. */
@NullMarked
package io.triplesink.graph.internal.engine.importer;

import org.jspecify.annotations.NullMarked;
