/** The settings of the store, and how a program declares its own beside them. */
@NullMarked
package io.triplesink.graph.settings;

import org.jspecify.annotations.NullMarked;
