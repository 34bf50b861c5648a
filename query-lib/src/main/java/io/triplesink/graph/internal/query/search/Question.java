package io.triplesink.graph.internal.query.search;

import io.triplesink.graph.internal.engine.words.Name;
import io.triplesink.graph.internal.engine.words.WordTable;
import io.triplesink.graph.internal.engine.words.Words;
import io.triplesink.graph.internal.toolkit.rows.Filter;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;

/** The words that someone typed, which say what to read and how well a name answers them. */
final class Question {
  /** Any one word leads to every answer, and the longest are likely to be the rarest. */
  private static final int WORDS_READ = 4;

  /** Sorts after the signature in any term. */
  private static final String PAST_SIGNATURES = " ~";

  /**
   * A name that has a word starting with each of those.
   *
   * @param exact whether it has no others
   * @param whole whether it has them all as whole words
   * @param score 1 if it is exact, over a half if it is whole, and within those the higher the
   *     shorter it is
   * @param inOrder whether it has them as they were typed
   * @param word its first that starts with the last one typed
   * @param signature what follows a word in its terms
   */
  record Answer(
      Name name,
      String text,
      boolean exact,
      boolean whole,
      double score,
      boolean inOrder,
      String word,
      String signature) {}

  private final String text;
  private final List<String> words;
  private final String letters;
  private final String signature;

  private Question(String text, List<String> words) {
    this.text = text.strip();
    this.words = words;
    this.letters = String.join("", words);
    this.signature = WordTable.signature(letters);
  }

  /** One for each way to take a text. There is none if it has no word. */
  static List<Question> readings(String text) {
    if (text.isBlank()) {
      throw new IllegalArgumentException("give a word to search for");
    }
    checkLength(text);
    return Words.readings(text).stream().map(words -> new Question(text, words)).toList();
  }

  static void checkLength(String text) {
    if (text.length() > Name.LONGEST) {
      throw new IllegalArgumentException(
          String.format(
              Locale.ROOT,
              "the words take %,d characters, over the limit of %,d",
              text.length(),
              Name.LONGEST));
    }
  }

  /** A few of the words. Every answer is kept under a term that starts with any one. */
  List<String> starts() {
    return words.stream()
        .distinct()
        .sorted(Comparator.comparingInt(String::length).reversed())
        .limit(WORDS_READ)
        .toList();
  }

  /** A term that every exact answer has. */
  String exactTerm() {
    return words.get(0) + signature;
  }

  Optional<Answer> answer(Name name) {
    String label = name.text();
    Words found = Words.of(label);
    Function<String, Optional<String>> completed =
        word -> found.terms().stream().filter(term -> term.startsWith(word)).min(Filter::compare);
    if (!words.stream().map(completed).allMatch(Optional::isPresent)) {
      return Optional.empty();
    }
    String all = found.letters();
    String own = WordTable.signature(all);
    boolean whole = found.terms().containsAll(words);
    boolean exact = whole && own.equals(signature);
    double share = Math.min(letters.length(), all.length()) / (all.length() + 1.0);
    double score = exact ? 1 : (whole ? 1 + share : share) / 2;
    return Optional.of(
        new Answer(
            name,
            label,
            exact,
            whole,
            score,
            all.contains(letters),
            completed.apply(last()).orElseThrow(),
            own));
  }

  /**
   * The order in which answers are chosen. It follows the index's, so a search can tell when no
   * unread name would come earlier.
   */
  Comparator<Answer> earliestFirst() {
    return Comparator.comparing((Answer answer) -> !answer.exact())
        .thenComparing(answer -> !answer.whole())
        .thenComparing(answer -> answer.word() + answer.signature(), Filter::compare)
        .thenComparing(bestFirst());
  }

  /**
   * Whether the names that were read from a start include all that would be chosen before an
   * answer.
   */
  boolean isSettled(Answer answer, String start, Postings.Slice read) {
    return answer.whole()
        ? read.covers(start + answer.signature())
        : start.equals(last())
            && read.covers(start + PAST_SIGNATURES)
            && read.covers(answer.word() + answer.signature());
  }

  /** The order in which the chosen ones are given. */
  Comparator<Answer> bestFirst() {
    return Comparator.comparingDouble((Answer answer) -> -answer.score())
        .thenComparing(answer -> !answer.inOrder())
        .thenComparing(answer -> !answer.text().equalsIgnoreCase(text))
        .thenComparing(answer -> !answer.name().isLabel())
        .thenComparing(answer -> !answer.text().equals(text))
        .thenComparing(answer -> answer.name().cell())
        .thenComparing(Answer::text);
  }

  private String last() {
    return words.get(words.size() - 1);
  }
}
