package io.triplesink.graph.internal.query.search;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import io.triplesink.graph.internal.engine.words.Name;
import io.triplesink.graph.internal.engine.words.WordTable;
import io.triplesink.graph.internal.engine.words.Words;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * A question's words, how much each says, and the names that are runs of them. One read for each
 * word gives its shortest names, which shows both how rare it is and most of those runs.
 */
public final class Mentions {
  private static final int MOST_WORDS = 150;
  private static final int LONGEST_RUN = 12;
  private static final int MOST_FURTHER_READS = 64;

  /**
   * The names read from each of a word's 16 shards. A word that fills them all is as common as any.
   */
  private static final int DEPTH = 8;

  private static final int COMMON = 16 * DEPTH;

  /** How many times as much a word says if it has a capital or is a number. */
  private static final int MARKED = 3;

  /** Words that start alike for this long count as one, as "director" and "directed" do. */
  private static final int STEM = 5;

  /** The words from one place up to another. */
  public record Span(int from, int to) {
    public boolean isWithin(Span other) {
      return !equals(other) && other.from <= from && to <= other.to;
    }
  }

  /** A name that the index suggests for some of the words. It may be hidden, or gone. */
  public record Mention(Name name, Span span) {}

  private final List<String> words = new ArrayList<>();
  private final List<Double> weights = new ArrayList<>();
  private final List<Mention> all = new ArrayList<>();

  /**
   * @param countsNames false for a reader who must not learn how common a word is in what is hidden
   */
  Mentions(Postings postings, String question, boolean countsNames) {
    List<Boolean> marked = new ArrayList<>();
    for (String typed : question.strip().split("\\s+", -1)) {
      boolean stands =
          !words.isEmpty()
              && typed.codePoints().anyMatch(c -> Character.isUpperCase(c) || Character.isDigit(c));
      words.addAll(Words.of(typed).written());
      marked.addAll(Collections.nCopies(words.size() - marked.size(), stands));
    }
    if (words.size() > MOST_WORDS) {
      throw new IllegalArgumentException(
          "the question has " + words.size() + " words, over the limit of " + MOST_WORDS);
    }
    Map<String, Postings.Slice> slices =
        read(postings, words.stream().map(word -> word + " ").distinct().toList());
    for (int at = 0; at < words.size(); at++) {
      int names = requireNonNull(slices.get(words.get(at) + " ")).postings().size();
      double rarity =
          countsNames
              ? 2 * Math.log(2.0 * COMMON / Math.min(COMMON, 1 + names))
              : words.get(at).length();
      weights.add(marked.get(at) ? MARKED * rarity : rarity);
    }
    findRuns(postings, slices);
  }

  public List<Mention> all() {
    return all;
  }

  /** What some of the words say together. */
  public double weight(BitSet places) {
    return places.stream().mapToDouble(weights::get).sum();
  }

  /** The places of the words that a text has too. */
  public BitSet placesIn(String text) {
    Set<String> stems = Words.of(text).terms().stream().map(Mentions::stem).collect(toSet());
    BitSet places = new BitSet();
    IntStream.range(0, words.size())
        .filter(at -> stems.contains(stem(words.get(at))))
        .forEach(places::set);
    return places;
  }

  /** A run of common words may be longer than any of the names that were read for them. */
  private void findRuns(Postings postings, Map<String, Postings.Slice> slices) {
    Map<Span, String> unread = new LinkedHashMap<>();
    for (int length = 1; length <= LONGEST_RUN; length++) {
      for (int from = 0; from + length <= words.size(); from++) {
        Span span = new Span(from, from + length);
        String signature = WordTable.signature(letters(span));
        Optional<String> covering =
            words.subList(from, span.to()).stream()
                .filter(word -> requireNonNull(slices.get(word + " ")).covers(word + signature))
                .findFirst();
        if (covering.isPresent()) {
          add(span, covering.get() + signature, requireNonNull(slices.get(covering.get() + " ")));
        } else if (unread.size() < MOST_FURTHER_READS) {
          unread.put(span, words.get(from) + signature);
        }
      }
    }
    Map<String, Postings.Slice> further =
        read(postings, unread.values().stream().distinct().toList());
    unread.forEach((span, term) -> add(span, term, requireNonNull(further.get(term))));
  }

  private void add(Span span, String term, Postings.Slice slice) {
    slice.postings().stream()
        .filter(
            each ->
                each.term().equals(term)
                    && Words.of(each.name().text()).letters().equals(letters(span)))
        .forEach(each -> all.add(new Mention(each.name(), span)));
  }

  private String letters(Span span) {
    return String.join("", words.subList(span.from(), span.to()));
  }

  private static Map<String, Postings.Slice> read(Postings postings, List<String> starts) {
    Iterator<Postings.Slice> slices =
        postings.keyspace().cql().forEach(starts, start -> postings.read(start, DEPTH)).iterator();
    return starts.stream().collect(toMap(start -> start, start -> slices.next()));
  }

  private static String stem(String word) {
    return word.substring(0, Math.min(STEM, word.length()));
  }
}
