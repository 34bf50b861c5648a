package io.triplesink.formats.log;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a task commits beside a partition's offset, as its metadata. The partition's next task reads
 * it, and so do the commands.
 *
 * @param topicId Kafka's id of the topic that the offset is in, or empty if it is not known
 * @param read the offset up to which the log holds nothing more to store. It lies beyond the
 *     committed one where the log ends in the markers of transactions.
 * @param refused the offset of the last bad record, or -1
 * @param lost how many offsets Kafka has deleted before they were read
 * @param lostAt when the last of those was noticed, in milliseconds since 1970
 * @param queue the connector's dead-letter topic, or empty
 */
public record CommitNote(
    String topicId, long read, long refused, long lost, long lostAt, String queue) {
  public static final CommitNote NONE = new CommitNote("", 0, -1, 0, 0, "");

  private static final Pattern TEXT =
      Pattern.compile(
          "topic-id=(\\S*) read=(\\d{1,18}) refused=(-1|\\d{1,18}) lost=(\\d{1,18})"
              + " lost-at=(\\d{1,18}) queue=(\\S*)");

  /** {@link #NONE} for an offset that another program, or an earlier release, has committed. */
  public static CommitNote parse(String metadata) {
    Matcher note = TEXT.matcher(metadata);
    return note.lookingAt()
        ? new CommitNote(
            note.group(1),
            Long.parseLong(note.group(2)),
            Long.parseLong(note.group(3)),
            Long.parseLong(note.group(4)),
            Long.parseLong(note.group(5)),
            note.group(6))
        : NONE;
  }

  public String metadata() {
    return "topic-id=%s read=%s refused=%s lost=%s lost-at=%s queue=%s"
        .formatted(topicId, read, refused, lost, lostAt, queue);
  }
}
