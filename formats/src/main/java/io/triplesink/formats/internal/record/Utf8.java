package io.triplesink.formats.internal.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.triplesink.formats.record.BadRecordException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;

/** Text from bytes, strictly: what is not UTF-8 is refused, never repaired. */
public final class Utf8 {
  private Utf8() {}

  /** The text of a key or header, which a converter must have left as bytes or a string. */
  public static String text(String what, Object value) {
    if (value instanceof String text) {
      return text;
    }
    if (value instanceof byte[] bytes) {
      return decode(what, bytes);
    }
    throw new BadRecordException(
        what
            + " arrived as "
            + value.getClass().getSimpleName()
            + ", not as text, so its converter may have altered it:"
            + " use org.apache.kafka.connect.converters.ByteArrayConverter");
  }

  /** The text without its byte-order mark. */
  public static String withoutMark(String text) {
    return text.startsWith("\uFEFF") ? text.substring(1) : text;
  }

  /** Refuses UTF-16 by its first two bytes: without a mark, much of it is valid UTF-8. */
  public static void refuseUtf16(String what, byte[] start) {
    if (start.length < 2) {
      return;
    }
    int unit = (start[0] & 0xFF) << 8 | (start[1] & 0xFF);
    if (unit == 0xFEFF || unit == 0xFFFE || (start[0] == 0) != (start[1] == 0)) {
      throw new BadRecordException(what + " looks like UTF-16, expected UTF-8");
    }
  }

  private static String decode(String what, byte[] bytes) {
    refuseUtf16(what, bytes);
    ByteBuffer buffer = ByteBuffer.wrap(bytes);
    try {
      return UTF_8.newDecoder().decode(buffer).toString();
    } catch (CharacterCodingException e) {
      throw new BadRecordException(what + " is not UTF-8 at byte " + (buffer.position() + 1));
    }
  }
}
