/** What the connector notes beside a topic, and the commands read. */
@NullMarked
package io.triplesink.formats.log;

import org.jspecify.annotations.NullMarked;
