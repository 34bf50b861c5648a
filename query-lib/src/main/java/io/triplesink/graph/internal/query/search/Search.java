package io.triplesink.graph.internal.query.search;

import static java.util.Comparator.comparingDouble;
import static java.util.stream.Collectors.averagingInt;

import io.triplesink.graph.failure.Futures;
import io.triplesink.graph.internal.engine.words.Name;
import io.triplesink.graph.internal.query.Reader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/**
 * One search. It reads the first few names of each word, and then more and more, the rarest word
 * first, until it has enough answers or all of one word's names. The index only suggests: an answer
 * is given once a lookup has found it among the triples.
 */
final class Search {
  /** The most names that are read from each shard of a word. */
  private static final int DEEPEST = 4096;

  private static final int DEEPER = 8;
  private static final int LOOKUPS_AT_ONCE = 32;

  private final Reader reader;
  private final Postings postings;
  private final Question question;
  private final int limit;
  private final Set<Name> seen = new HashSet<>();
  private final List<Question.Answer> answers = new ArrayList<>();
  private final Map<Name, CompletableFuture<Boolean>> held = new HashMap<>();

  /**
   * How long each word's names have been. The shortest come first, so a rarer word gets further.
   */
  private final Map<String, Double> reach = new HashMap<>();

  Search(Reader reader, Postings postings, Question question, int limit) {
    this.reader = reader;
    this.postings = postings;
    this.question = question;
    this.limit = limit;
  }

  List<Question.Answer> run() {
    List<String> starts = new ArrayList<>(question.starts());
    boolean allExact = false;
    for (int depth = 4 + limit / 4; ; depth = deeper(depth)) {
      for (String start : starts) {
        boolean all = read(start, depth);
        // Every word has its first turn, in case it is rare.
        if (all || reach.keySet().containsAll(starts)) {
          allExact = allExact || all || read(question.exactTerm(), depth);
          List<Question.Answer> best = best();
          if (all || (best.size() == limit && (allExact || best.get(limit - 1).exact()))) {
            return best;
          }
        }
      }
      if (depth == DEEPEST) {
        return best();
      }
      starts.sort(comparingDouble(start -> -reach.getOrDefault(start, 0.0)));
    }
  }

  /** Each round reads from the start, so none stops just short of the last. */
  private static int deeper(int depth) {
    return depth * DEEPER > DEEPEST / 2 ? DEEPEST : depth * DEEPER;
  }

  /** Returns whether it has read every term that starts so. */
  private boolean read(String start, int depth) {
    Postings.Slice slice = postings.startingWith(start, depth);
    for (Name name : slice.names()) {
      if (seen.add(name)) {
        question.answer(name).ifPresent(answers::add);
      }
    }
    reach.put(start, slice.names().stream().collect(averagingInt(name -> name.text().length())));
    return slice.whole();
  }

  /** The best answer that is still held for each cell, up to the limit. */
  private List<Question.Answer> best() {
    answers.sort(question.bestFirst());
    Map<String, Question.Answer> best = new LinkedHashMap<>();
    for (int next = 0; next < answers.size() && best.size() < limit; next++) {
      Question.Answer answer = answers.get(next);
      if (!best.containsKey(answer.name().cell())) {
        if (!held.containsKey(answer.name())) {
          lookAhead(next, best.keySet());
        }
        if (Futures.await(held.computeIfAbsent(answer.name(), this::lookUp))) {
          best.put(answer.name().cell(), answer);
        }
      }
    }
    return List.copyOf(best.values());
  }

  /** Starts the lookups that will be needed if none of them disappoints. */
  private void lookAhead(int from, Set<String> found) {
    Set<String> cells = new HashSet<>(found);
    answers.subList(from, answers.size()).stream()
        .map(Question.Answer::name)
        .filter(name -> cells.add(name.cell()))
        .limit(Math.min(limit - found.size(), LOOKUPS_AT_ONCE))
        .forEach(name -> held.computeIfAbsent(name, this::lookUp));
  }

  private CompletableFuture<Boolean> lookUp(Name name) {
    return name.isHeld(pattern -> reader.first(name.collection(), pattern, 1));
  }
}
