package io.triplesink.graph.internal.query.search;

import static java.util.Comparator.comparingDouble;
import static java.util.stream.Collectors.averagingInt;

import io.triplesink.graph.failure.Futures;
import io.triplesink.graph.internal.engine.words.Name;
import io.triplesink.graph.internal.engine.words.WordTable;
import io.triplesink.graph.internal.query.Reader;
import io.triplesink.graph.internal.view.ScopeListing;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.TriplePattern;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/**
 * One search. It reads the first few names of each word, and then more and more, the rarest word
 * first, until no unread name could be among its answers, or it has all of one word's names. The
 * index only suggests: an answer is given once a lookup has found it among the triples.
 *
 * <p>In a small scope most of the index's names are hidden. So once looking those up has cost as
 * much as listing the scope would, the listing suggests the names instead. A view that cannot be
 * listed so cheaply is read in full once it has hidden very many, or before the search would give
 * up.
 */
final class Search {
  /** The most names that are read from each shard of a word. */
  private static final int DEEPEST = 4096;

  private static final int DEEPER = 8;
  private static final int LOOKUPS_AT_ONCE = 32;

  private static final int MOST_MISSES = 4096;

  /**
   * What a name that is not held costs, and what reading the index does, in the rows of a listing.
   */
  private static final int MISS_ROWS = 3 * ScopeListing.REQUEST_ROWS;

  private static final int INDEX_ROWS = 10 * ScopeListing.REQUEST_ROWS;

  private final Reader reader;
  private final HeldNames names;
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

  private final Optional<ScopeListing> listing;
  private final Map<Name, Question.Answer> listed = new HashMap<>();
  private boolean isListed;
  private int misses;
  private long credit = INDEX_ROWS;

  Search(HeldNames names, Postings postings, Question question, int limit) {
    this.reader = names.reader();
    this.names = names;
    this.postings = postings;
    this.question = question;
    this.limit = limit;
    this.listing =
        reader.view().view().hasScope() ? reader.listing(postings.collection()) : Optional.empty();
  }

  List<Question.Answer> run() {
    if (turnsToListing()) {
      return best();
    }
    List<String> starts = new ArrayList<>(question.starts());
    boolean allExact = false;
    for (int depth = 4 + limit / 4; ; depth = deeper(depth)) {
      for (String start : starts) {
        Postings.Slice slice = read(start, depth);
        boolean all = slice.whole();
        // Every word has its first turn, in case it is rare.
        if (all || reach.keySet().containsAll(starts)) {
          allExact = allExact || all || read(question.exactTerm(), depth).whole();
          List<Question.Answer> best = best();
          if (all
              || isListed
              || (best.size() == limit && isEnough(best.get(limit - 1), allExact, start, slice))) {
            return best;
          }
        }
      }
      if (depth == DEEPEST) {
        if (misses > 0 && best().size() < limit) {
          readsWholeView();
        }
        return best();
      }
      starts.sort(comparingDouble(start -> -reach.getOrDefault(start, 0.0)));
    }
  }

  /**
   * Where very many have exactly the words, any of them will do, unless hidden ones would decide
   * which.
   */
  private boolean isEnough(
      Question.Answer last, boolean allExact, String start, Postings.Slice read) {
    return last.exact()
        ? allExact || reader.view().isWhole()
        : allExact && question.isSettled(last, start, read);
  }

  /** Each round reads from the start, so none stops just short of the last. */
  private static int deeper(int depth) {
    return depth * DEEPER > DEEPEST / 2 ? DEEPEST : depth * DEEPER;
  }

  private Postings.Slice read(String start, int depth) {
    Postings.Slice slice = postings.startingWith(start, depth);
    for (Name name : slice.names()) {
      if (seen.add(name)) {
        question.answer(name).ifPresent(answers::add);
      }
    }
    reach.put(start, slice.names().stream().collect(averagingInt(name -> name.text().length())));
    return slice;
  }

  /** The earliest answer that is still held for each cell, up to the limit. */
  private List<Question.Answer> best() {
    answers.sort(question.earliestFirst());
    Map<String, Question.Answer> best = new LinkedHashMap<>();
    for (int next = 0; next < answers.size() && best.size() < limit; next++) {
      Question.Answer answer = answers.get(next);
      if (!best.containsKey(names.cellOf(answer.name()))) {
        if (!held.containsKey(answer.name())) {
          lookAhead(next, best.keySet());
        }
        if (Futures.await(held.computeIfAbsent(answer.name(), names::isHeld))) {
          best.put(names.cellOf(answer.name()), answer);
        } else if (missed()) {
          return best();
        }
      }
    }
    return List.copyOf(best.values());
  }

  /** Counts a name that is not held, and tells whether the answers are now those of the listing. */
  private boolean missed() {
    misses++;
    credit += MISS_ROWS;
    return !isListed && (turnsToListing() || (misses > MOST_MISSES && readsWholeView()));
  }

  private boolean turnsToListing() {
    return listing
            .filter(scope -> scope.isWorthATry(credit))
            .map(scope -> Futures.await(scope.readFor(credit, claim -> note(claim.triple()))))
            .orElse(false)
        && takesListed();
  }

  private boolean readsWholeView() {
    if (reader.view().isWhole()) {
      return false;
    }
    try (Stream<Triple> shown = reader.stored().stream(postings.collection(), TriplePattern.ANY)) {
      shown.forEach(this::note);
    }
    return takesListed();
  }

  private boolean takesListed() {
    isListed = true;
    answers.clear();
    answers.addAll(listed.values());
    return true;
  }

  private void note(Triple stored) {
    Stream.of(stored, names.known().read(stored))
        .distinct()
        .forEach(triple -> Name.broughtBy(postings.collection(), triple, this::note));
  }

  private void note(Name name) {
    question
        .answer(name)
        .filter(answer -> !WordTable.rows(name, 0).isEmpty())
        .ifPresent(answer -> listed.put(name, answer));
  }

  /** Starts the lookups that will be needed if none of them disappoints. */
  private void lookAhead(int from, Set<String> found) {
    Set<String> cells = new HashSet<>(found);
    answers.subList(from, answers.size()).stream()
        .map(Question.Answer::name)
        .filter(name -> cells.add(names.cellOf(name)))
        .limit(Math.min(limit - found.size() + misses / 2, LOOKUPS_AT_ONCE))
        .forEach(name -> held.computeIfAbsent(name, names::isHeld));
  }
}
