package io.triplesink.formats.record;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A part of a file that is a record's value.
 *
 * @param value the bytes, which the receiver owns
 * @param contentType the header to send with them, which tells a decoder how to read them
 * @param line the line of the file where the piece starts, from 1
 */
@SuppressWarnings("ArrayRecordComponent") // Handed to a producer or decoder, never compared.
public record Piece(byte[] value, String contentType, long line) {
  private static final Pattern PLACE = Pattern.compile("line (\\d+)");

  /** A decoder's message about this piece, begun with the line in the file that it is about. */
  public String locate(String message) {
    Matcher place = PLACE.matcher(message);
    return place.lookingAt()
        ? "line " + (line + Long.parseLong(place.group(1)) - 1) + message.substring(place.end())
        : "line " + line + ": " + message;
  }
}
