/**
 * All that TripleSink's other modules may use of the server, beside the public API: {@link
 * io.triplesink.server.serve.GraphServer} starts and stops it. It may change in any release.
 */
@NullMarked
package io.triplesink.server.serve;

import org.jspecify.annotations.NullMarked;
