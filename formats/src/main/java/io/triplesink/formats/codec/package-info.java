/**
 * All that TripleSink's other modules may use of the formats, beside the public API. {@link
 * io.triplesink.formats.codec.Splitter} cuts a file into records, {@link
 * io.triplesink.formats.codec.Decoder} turns a record into changes, and {@link
 * io.triplesink.formats.codec.NTriples}, {@link io.triplesink.formats.codec.NQuads} and {@link
 * io.triplesink.formats.codec.Csv} export. It may change in any release.
 */
@NullMarked
package io.triplesink.formats.codec;

import org.jspecify.annotations.NullMarked;
