package io.triplesink.formats.record;

import static java.util.Objects.requireNonNullElse;

import io.triplesink.graph.text.Printable;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Nothing of a record may be written. The message is one line, with the cause and its place inside
 * the record; the caller adds where the record came from.
 */
public sealed class BadRecordException extends RuntimeException permits SourceNotKeptException {
  private static final int COMPLAINT_CHARS = 300;

  public BadRecordException(String message) {
    super(message, null, false, false);
  }

  /** A parser's complaint, which may quote the input, after as much of its place as is known. */
  public static BadRecordException at(long line, long column, @Nullable String complaint) {
    String place = line < 1 ? "" : "line " + line + (column < 1 ? "" : ", column " + column) + ": ";
    String text = requireNonNullElse(complaint, "malformed input");
    return new BadRecordException(
        place + Printable.of(StringUtils.abbreviate(text, COMPLAINT_CHARS)));
  }
}
