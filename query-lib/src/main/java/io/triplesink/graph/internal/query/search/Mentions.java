package io.triplesink.graph.internal.query.search;

import static java.util.Objects.requireNonNull;

import io.triplesink.graph.internal.engine.words.Name;
import io.triplesink.graph.internal.engine.words.WordTable;
import io.triplesink.graph.internal.engine.words.Words;
import io.triplesink.graph.model.View;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * A question's words, how much each says, and the names that are runs of them. One read for each
 * word gives its shortest names, which shows both how rare it is and most of those runs.
 */
public final class Mentions {
  private static final int MOST_WORDS = 150;
  private static final int LONGEST_RUN = WordTable.MOST_WORDS;
  private static final int MOST_FURTHER_READS = 64;

  /**
   * The names read from each of a word's 16 shards. A word that fills them all is as common as any.
   */
  private static final int DEPTH = 8;

  private static final int COMMON = 16 * DEPTH;

  /** How many times as much a word says if it has a capital or is a number. */
  private static final int MARKED = 3;

  /** A run that weighs less than this share of the heaviest name is not worth a read of its own. */
  private static final double NEGLIGIBLE = 0.25;

  /** Words that start alike for this long count as one, as "director" and "directed" do. */
  private static final int STEM = 5;

  /** The words from one place up to another. */
  public record Span(int from, int to) {
    public boolean isWithin(Span other) {
      return !equals(other) && other.from <= from && to <= other.to;
    }

    public BitSet places() {
      BitSet places = new BitSet();
      places.set(from, to);
      return places;
    }
  }

  /** A name that the index suggests for some of the words. It may be hidden, or gone. */
  public record Mention(Name name, Span span) {}

  private final List<String> words = new ArrayList<>();
  private final List<Double> weights = new ArrayList<>();
  private final Map<String, BitSet> byStem = new HashMap<>();
  private final Map<String, Postings.Slice> fresh = new HashMap<>();
  private final Map<String, Postings.Slice> remembered = new HashMap<>();
  private final List<Mention> all = new ArrayList<>();
  private final HeldNames names;

  /**
   * Nothing that a view hides may decide which names are found, and a scope must not learn how
   * common a word is.
   */
  Mentions(Postings postings, String question, HeldNames names, CommonWords common) {
    this.names = names;
    View view = names.reader().view().view();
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
    Set<String> plain = new HashSet<>(view.showsAll() ? words : List.of());
    IntStream.range(0, words.size())
        .filter(marked::get)
        .mapToObj(words::get)
        .forEach(plain::remove);
    readWords(postings, plain, common);
    for (int at = 0; at < words.size(); at++) {
      String word = words.get(at);
      int count =
          Math.min(
              COMMON,
              1 + requireNonNull(fresh.getOrDefault(word, remembered.get(word))).postings().size());
      double rarity = view.hasScope() ? word.length() : 2 * Math.log(2.0 * COMMON / count);
      weights.add(marked.get(at) ? MARKED * rarity : rarity);
      byStem.computeIfAbsent(stem(word), first -> new BitSet()).set(at);
    }
    if (view.showsAll()) {
      findWeighty(postings, findRuns());
    } else {
      findShown(postings, findRuns());
    }
  }

  /**
   * A plain word that turns out to be common counts as remembered at once, so the next answer is
   * the same.
   */
  private void readWords(Postings postings, Set<String> plain, CommonWords common) {
    plain.forEach(
        word ->
            common
                .get(postings.collection(), word)
                .ifPresent(slice -> remembered.put(word, slice)));
    List<String> unknown =
        words.stream().distinct().filter(word -> !remembered.containsKey(word)).toList();
    read(postings, unknown, word -> word + " ")
        .forEach(
            (word, slice) ->
                (plain.contains(word) && common.offer(postings.collection(), word, slice)
                        ? remembered
                        : fresh)
                    .put(word, slice));
  }

  /** What tells which of them a reader sees. */
  public HeldNames names() {
    return names;
  }

  public List<Mention> all() {
    return all;
  }

  /** What some of the words say together. */
  public double weight(BitSet places) {
    double sum = 0;
    for (int at = places.nextSetBit(0); at >= 0; at = places.nextSetBit(at + 1)) {
      sum += weights.get(at);
    }
    return sum;
  }

  /** The places of the words that a text has too. */
  public BitSet placesIn(String text) {
    BitSet places = new BitSet();
    for (String term : Words.of(text).terms()) {
      places.or(byStem.getOrDefault(stem(term), new BitSet(0)));
    }
    return places;
  }

  /** Adds the names of the runs that the fresh slices cover, and returns the other runs. */
  private List<Span> findRuns() {
    List<Span> open = new ArrayList<>();
    for (int length = 1; length <= LONGEST_RUN; length++) {
      for (int from = 0; from + length <= words.size(); from++) {
        Span span = new Span(from, from + length);
        if (!findIn(fresh, span)) {
          open.add(span);
        }
      }
    }
    return open;
  }

  /**
   * A run of common words may be longer than any of the names that were read for them, or newer
   * than those that are remembered. So it gets a read of its own, unless it would weigh too little
   * to matter.
   */
  private void findWeighty(Postings postings, List<Span> open) {
    double least =
        NEGLIGIBLE * all.stream().mapToDouble(each -> weight(each.span().places())).max().orElse(0);
    List<Span> further =
        open.stream()
            .filter(span -> weight(span.places()) >= least)
            .limit(MOST_FURTHER_READS)
            .toList();
    read(postings, further, this::term).forEach((span, slice) -> add(span, term(span), slice));
    open.removeAll(further);
    open.forEach(span -> findIn(remembered, span));
  }

  /**
   * In a view every run is read. Where hidden names may have crowded out the others, it takes a
   * search.
   */
  private void findShown(Postings postings, List<Span> open) {
    read(postings, open, this::term)
        .forEach(
            (span, slice) -> {
              if (slice.whole()) {
                add(span, term(span), slice);
              } else {
                Question run =
                    Question.readings(String.join(" ", words.subList(span.from(), span.to())))
                        .get(0);
                new Search(names, postings, run, COMMON)
                    .run().stream().map(Question.Answer::name).forEach(name -> add(span, name));
              }
            });
  }

  /** Adds a run's names, and tells whether the slice of any of its words has them all. */
  private boolean findIn(Map<String, Postings.Slice> slices, Span span) {
    String signature = WordTable.signature(letters(span));
    for (String word : words.subList(span.from(), span.to())) {
      Postings.Slice slice = slices.get(word);
      if (slice != null && slice.covers(word + signature)) {
        add(span, word + signature, slice);
        return true;
      }
    }
    return false;
  }

  private void add(Span span, String term, Postings.Slice slice) {
    slice.postings().stream()
        .filter(each -> each.term().equals(term))
        .forEach(each -> add(span, each.name()));
  }

  private void add(Span span, Name name) {
    if (Words.of(name.text()).letters().equals(letters(span))) {
      all.add(new Mention(name, span));
    }
  }

  private String term(Span span) {
    return words.get(span.from()) + WordTable.signature(letters(span));
  }

  private String letters(Span span) {
    return String.join("", words.subList(span.from(), span.to()));
  }

  private static <K> Map<K, Postings.Slice> read(
      Postings postings, List<K> keys, Function<K, String> start) {
    Iterator<Postings.Slice> slices =
        postings
            .keyspace()
            .cql()
            .forEach(keys, key -> postings.read(start.apply(key), DEPTH))
            .iterator();
    Map<K, Postings.Slice> read = new LinkedHashMap<>();
    keys.forEach(key -> read.put(key, slices.next()));
    return read;
  }

  private static String stem(String word) {
    return word.substring(0, Math.min(STEM, word.length()));
  }
}
