/** What one query reads of a collection, and holds on to while it runs. */
@NullMarked
package io.triplesink.server.internal.read;

import org.jspecify.annotations.NullMarked;
