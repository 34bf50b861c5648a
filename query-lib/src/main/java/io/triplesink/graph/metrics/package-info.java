/** What metrics need to know before anything has been measured. */
@NullMarked
package io.triplesink.graph.metrics;

import org.jspecify.annotations.NullMarked;
