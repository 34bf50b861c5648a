/** For programs that verify, migrate, index and inspect a keyspace. */
@NullMarked
package io.triplesink.graph.admin;

import org.jspecify.annotations.NullMarked;
