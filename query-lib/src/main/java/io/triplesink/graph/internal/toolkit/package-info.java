/** A keyspace as engines use it, with the one sender of rows and the bookkeeping tables. */
@NullMarked
package io.triplesink.graph.internal.toolkit;

import org.jspecify.annotations.NullMarked;
