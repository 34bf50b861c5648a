/**
 * The four tables, and the legacy table. {@link PlainLayout} says which rows a triple has, and
 * {@link PlainEngine} in which order they are written and deleted.
 */
@NullMarked
package io.triplesink.graph.internal.engine.plain;

import org.jspecify.annotations.NullMarked;
