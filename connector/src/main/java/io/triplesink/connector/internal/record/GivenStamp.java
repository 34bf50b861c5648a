package io.triplesink.connector.internal.record;

import io.triplesink.formats.record.BadRecordException;
import io.triplesink.formats.record.LetterHeaders;
import io.triplesink.graph.text.Printable;
import java.time.Duration;
import org.apache.kafka.connect.header.Header;
import org.apache.kafka.connect.sink.SinkRecord;
import org.jspecify.annotations.Nullable;

/**
 * What a record's headers say of its stamp, in place of its partition's clock.
 *
 * @param stamp the stamp, or for a part of a version, the version's id
 * @param place where a resent dead letter's record first was, or empty
 */
public record GivenStamp(long stamp, Role role, String place) {
  /** What the number means. */
  public enum Role {
    EXACT,
    /** The record is the first of several that share the stamp of this one. */
    BEGINS_VERSION,
    CONTINUES_VERSION
  }

  /** Connect's default header converter hands over digits as a number. */
  static @Nullable GivenStamp of(SinkRecord record) {
    Header header = record.headers().lastWithName(LetterHeaders.STAMP);
    if (header == null) {
      return null;
    }
    String text =
        header.value() instanceof Number number
            ? number.toString()
            : Surroundings.header(record, LetterHeaders.STAMP).orElse("");
    if (!text.matches("[1-9]\\d{0,17}") || isTooFarAhead(Long.parseLong(text) / 1000)) {
      throw new BadRecordException(
          "the header %s is %s, expected the microseconds since 1970 of a time not over an hour ahead"
              .formatted(LetterHeaders.STAMP, Printable.quoted(text)));
    }
    String place = Surroundings.header(record, LetterHeaders.PLACE).orElse("");
    // A record that is sent again must not move the version that it once began.
    Role role =
        Surroundings.header(record, LetterHeaders.VERSION)
            .map(part -> part.equals(LetterHeaders.BEGINS) && place.isEmpty())
            .map(begins -> begins ? Role.BEGINS_VERSION : Role.CONTINUES_VERSION)
            .orElse(Role.EXACT);
    return new GivenStamp(Long.parseLong(text), role, place);
  }

  /** A change that is dated so would outlive every deletion for too long. */
  static boolean isTooFarAhead(long millis) {
    return millis - System.currentTimeMillis() > Duration.ofHours(1).toMillis();
  }
}
