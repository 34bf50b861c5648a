/** The settings, limits and results of decoding a record. */
@NullMarked
package io.triplesink.formats.record;

import org.jspecify.annotations.NullMarked;
