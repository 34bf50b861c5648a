package io.triplesink.formats.record;

import org.jspecify.annotations.Nullable;

/** What a key says where keys name sources. The source is never empty. */
public record SourceKey(@Nullable String collection, String source) {}
