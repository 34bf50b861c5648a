/**
 * The Model Context Protocol. Each tool asks one of the other routes, and so has its tokens and
 * limits.
 */
@NullMarked
package io.triplesink.server.internal.mcp;

import org.jspecify.annotations.NullMarked;
