package io.triplesink.graph.internal.schema;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How a backfill or a verification ended. It is stored as its outcome's tag and then its note.
 *
 * @param note the particulars, with the time to the second
 */
public record Report(Outcome outcome, String note) {
  /** Each is stored as its name in lower case. */
  public enum Outcome {
    NOT,
    /** A backfill covered every collection, and ran to its end. */
    COMPLETE,
    /** A backfill of one collection ran to its end. */
    COLLECTION,
    UNFINISHED,
    CLEAN,
    DIFFERENCES
  }

  private static final Pattern TIME = Pattern.compile("\\bat ([\\d-]+T[\\d:]+Z)(, [^\"]*)?$");

  /** A stamp just after its time, or 0 if it has none. */
  long until() {
    Matcher time = TIME.matcher(note);
    return time.find() ? (Instant.parse(time.group(1)).getEpochSecond() + 1) * 1_000_000 : 0;
  }

  static Report parse(@Nullable String stored) {
    String[] fields = requireNonNullElse(stored, "not run").split(" ", 2);
    return new Report(Outcome.valueOf(fields[0].toUpperCase(Locale.ROOT)), fields[1]);
  }

  @Override
  public String toString() {
    return outcome.name().toLowerCase(Locale.ROOT) + " " + note;
  }
}
