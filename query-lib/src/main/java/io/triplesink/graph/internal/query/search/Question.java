package io.triplesink.graph.internal.query.search;

import io.triplesink.graph.internal.engine.words.Name;
import io.triplesink.graph.internal.engine.words.WordTable;
import io.triplesink.graph.internal.engine.words.Words;
import io.triplesink.graph.internal.toolkit.rows.Filter;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/** The words that someone typed, which say what to read and how well a name answers them. */
final class Question {
  /** Any one word leads to every answer, and the longest are likely to be the rarest. */
  private static final int WORDS_READ = 4;

  /**
   * A name that has all the words.
   *
   * @param exact whether it has no others
   * @param whole whether it has the last one too as a whole word
   * @param letters how long it is
   * @param inOrder whether it has them as they were typed
   * @param word its first that starts with the last one typed
   * @param signature what follows a word in its terms
   */
  record Answer(
      Name name,
      String text,
      boolean exact,
      boolean whole,
      int letters,
      boolean inOrder,
      String word,
      String signature) {}

  private final String text;
  private final List<String> words;
  private final String letters;
  private final String signature;

  Question(String text) {
    if (text.isBlank() || text.length() > Name.LONGEST) {
      String why =
          String.format(
              Locale.ROOT,
              "the words take %,d characters, over the limit of %,d",
              text.length(),
              Name.LONGEST);
      throw new IllegalArgumentException(text.isBlank() ? "give a word to search for" : why);
    }
    Words typed = Words.of(text);
    this.text = text.strip();
    this.words = typed.written();
    this.letters = typed.letters();
    this.signature = WordTable.signature(typed);
  }

  boolean hasWords() {
    return !words.isEmpty();
  }

  /** How the terms start under which every answer is kept, for each of a few words. */
  List<String> starts() {
    return IntStream.range(0, words.size())
        .mapToObj(i -> words.get(i) + (i < words.size() - 1 ? " " : ""))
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
    String last = words.get(words.size() - 1);
    Optional<String> word =
        found.terms().stream().filter(term -> term.startsWith(last)).min(Filter::compare);
    if (!found.terms().containsAll(words.subList(0, words.size() - 1)) || word.isEmpty()) {
      return Optional.empty();
    }
    boolean whole = found.terms().contains(last);
    boolean exact = whole && WordTable.signature(found).equals(signature);
    String all = found.letters();
    return Optional.of(
        new Answer(
            name,
            label,
            exact,
            whole,
            all.length(),
            all.contains(letters),
            word.get(),
            WordTable.signature(found)));
  }

  /**
   * The order in which answers are chosen. It follows the index's, so a search can tell when no
   * unread name would come earlier.
   */
  Comparator<Answer> earliestFirst() {
    return Comparator.comparing((Answer answer) -> !answer.exact())
        .thenComparing(answer -> answer.word() + answer.signature(), Filter::compare)
        .thenComparing(bestFirst());
  }

  /**
   * Whether the names that were read from a start include all that would be chosen before an
   * answer.
   */
  boolean isSettled(Answer answer, String start, Postings.Slice read) {
    return start.endsWith(" ")
        ? answer.whole() && read.covers(start.strip() + answer.signature())
        : read.covers(answer.word() + answer.signature());
  }

  /** The order in which the chosen ones are given. */
  Comparator<Answer> bestFirst() {
    return Comparator.comparing((Answer answer) -> !answer.exact())
        .thenComparing(answer -> !answer.whole())
        .thenComparingInt(Answer::letters)
        .thenComparing(answer -> !answer.inOrder())
        .thenComparing(answer -> !answer.name().isLabel())
        .thenComparing(answer -> !answer.text().equals(text))
        .thenComparing(answer -> answer.name().cell())
        .thenComparing(Answer::text);
  }
}
