/** The routes that write: changes in any record format, and the Graph Store Protocol. */
@NullMarked
package io.triplesink.server.internal.write;

import org.jspecify.annotations.NullMarked;
