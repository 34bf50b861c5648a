package io.triplesink.formats.record;

import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * How to read one file.
 *
 * @param scope identifies the file, for the blank nodes that are its own
 * @param base the base IRI of a document; without one a relative IRI is bad
 * @param settings values of {@code fields.*}, {@code entities} and {@code cells.trim}. Each piece
 *     carries them in its content type, so any decoder follows them.
 * @param ownBlankNodes whether they are the file's own even in a format that keeps their labels
 * @param notes takes what the user should know of how the file was read
 */
public record FileSettings(
    Format format,
    String scope,
    @Nullable String base,
    Map<String, String> settings,
    boolean ownBlankNodes,
    Consumer<String> notes) {}
