package io.triplesink.cli.kafka;

import io.triplesink.cli.terminal.Failure;
import io.triplesink.formats.log.CommitNote;
import io.triplesink.formats.record.LetterHeaders;
import io.triplesink.graph.text.Printable;
import java.time.Duration;
import java.time.Instant;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.AuthorizationException;

/**
 * Finds out whether a connector that has committed some records refused any of them.
 *
 * @param began when the first was sent
 */
record Refusals(Clients clients, TopicPartition partition, SentOffsets sent, Instant began) {
  /** How far the clock that dates a letter can be behind this one. */
  private static final Duration SKEW = Duration.ofMinutes(1);

  /**
   * Throws if it did, or may have. The note has only its last refusal, and its letters have all.
   */
  void check(String connector, CommitNote note) {
    boolean lettersRead = !note.queue().isEmpty() && checkLetters(connector, note.queue());
    String place = partition + " offset " + note.refused();
    if (sent.contains(note.refused())) {
      throw new Failure(
          "connector %s refused the record at %s, and perhaps others. Its log or its dead letters say why"
              .formatted(connector, place));
    }
    if (!lettersRead && note.refused() >= sent.first()) {
      throw new Failure(
          "cannot tell whether connector %s stored every record: it has refused another producer's at %s, which hides any before it. See its log or its dead letters"
              .formatted(connector, place));
    }
  }

  /** Tells whether this user may read them. */
  private boolean checkLetters(String connector, String queue) {
    Pattern here = Pattern.compile(Pattern.quote(partition + " offset ") + "(\\d{1,18})");
    SortedMap<Long, String> causes = new TreeMap<>();
    try {
      new LetterQueue(clients, queue)
          .readSince(
              began.minus(SKEW),
              letter -> {
                Matcher place = here.matcher(letter.header(LetterHeaders.PLACE));
                if (place.matches() && sent.contains(Long.parseLong(place.group(1)))) {
                  causes.put(Long.valueOf(place.group(1)), letter.cause());
                }
              });
    } catch (AuthorizationException e) {
      return false;
    }
    if (!causes.isEmpty()) {
      throw new Failure(
          "connector %s refused %s, in whole or in part. At offset %d: %s. See: triplesink dead-letters --topic %s"
              .formatted(
                  connector,
                  Printable.count(causes.size(), "record"),
                  causes.firstKey(),
                  causes.get(causes.firstKey()),
                  queue));
    }
    return true;
  }
}
