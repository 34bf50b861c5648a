package io.triplesink.server.internal.join;

import static java.util.Objects.requireNonNull;

import io.triplesink.graph.model.TriplePattern;
import io.triplesink.server.internal.read.Matches;
import io.triplesink.server.internal.read.PagedGraph;
import io.triplesink.server.internal.read.Size;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.jena.atlas.iterator.Iter;
import org.apache.jena.graph.Triple;
import org.apache.jena.sparql.core.Substitute;
import org.apache.jena.sparql.engine.binding.Binding;
import org.apache.jena.sparql.engine.binding.BindingFactory;
import org.jspecify.annotations.Nullable;

/**
 * Matches one pattern for rows, in the cheapest of three {@linkplain Way ways}. Costs are in rows
 * of a scan.
 */
final class Step {
  /** Where the matches for a row come from. */
  enum Way {
    /** A lookup with the row's terms. */
    LOOKUP,
    /** One read of the row's subject, which answers the other patterns about it too. */
    SUBJECT,
    /** One read of all the pattern's matches, whatever the row. */
    SCAN
  }

  private static final int LOOKUP_COST = 40;
  private static final int SUBJECT_COST = 60;

  /** A batch that is full is taken for the first of so many. */
  private static final int AFTER_A_FULL_BATCH = 4;

  private static final int LARGE_PAGE = 1000;

  private final Triple pattern;
  private final PagedGraph graph;
  private final Subjects.Sharing sharing;
  private final Explanation.Line line;
  private final int page;
  private boolean readsSubjects;

  /** All the pattern's matches, or null if it has a term that no cell can hold. */
  private final @Nullable Matches all;

  Step(
      Triple pattern,
      PagedGraph graph,
      Subjects.Sharing sharing,
      Explanation.Line line,
      int wanted) {
    TriplePattern constants = graph.cells(pattern);
    this.pattern = pattern;
    this.graph = graph;
    this.sharing = sharing;
    this.line = line;
    this.page = wanted > Matches.FIRST_PAGE ? LARGE_PAGE : Matches.FIRST_PAGE;
    this.all = constants == null ? null : graph.matches(constants, line.reads);
  }

  Triple pattern() {
    return pattern;
  }

  /** Whether it has begun to read any subject whole. */
  boolean readsSubjects() {
    return readsSubjects;
  }

  /** Whether a row needs no lookup but those that have been begun. */
  boolean isAnswered(Binding row) {
    TriplePattern key = key(row);
    return key == null || isAnswered(key);
  }

  /** A row's matches, by what has been read so far. */
  Size size(Binding row) {
    TriplePattern key = key(row);
    return key == null ? Size.NONE : answering(key).sizeOf(key);
  }

  /** Begins to read so many of some rows' matches. */
  void request(List<Binding> rows, int limit) {
    List<TriplePattern> keys = rows.stream().map(this::key).filter(Objects::nonNull).toList();
    begin(keys, limit);
    keys.stream().map(graph::begun).filter(Objects::nonNull).forEach(own -> own.request(limit));
  }

  /** Begins the lookup of the pattern as it is written, unless an earlier query found it large. */
  void beginUnlessLarge() {
    if (all != null && all.size().equals(Size.UNKNOWN)) {
      request(List.of(BindingFactory.empty()), Matches.FIRST_PAGE);
    }
  }

  void read(Binding row, int limit) {
    TriplePattern key = key(row);
    if (key != null) {
      answering(key).read(limit);
    }
  }

  /** Chooses the way for some rows, and begins their first lookups. */
  Started start(List<Binding> rows) {
    return new Started(rows);
  }

  /** The step for a batch. Its lookups run ahead of the rows that are taken. */
  final class Started {
    private final List<Binding> rows;
    private final List<@Nullable TriplePattern> keys = new ArrayList<>();
    private final List<TriplePattern> missing;
    private int begun;
    private int used;

    private Started(List<Binding> rows) {
      this.rows = rows;
      rows.forEach(row -> keys.add(key(row)));
      this.missing =
          keys.stream()
              .filter(Objects::nonNull)
              .distinct()
              .filter(key -> !isAnswered(key))
              .toList();
      if (all != null && !missing.isEmpty()) {
        int batches = rows.size() < Batches.LARGEST ? 1 : AFTER_A_FULL_BATCH;
        all.readIfCheaperThan(cost(missing.get(0)) * missing.size() * batches);
      }
      lookAhead();
    }

    /** Each row with each of its matches. */
    Iterator<Binding> extended() {
      return Iter.flatMap(IntStream.range(0, rows.size()).iterator(), this::extended);
    }

    private Iterator<Binding> extended(int row) {
      TriplePattern key = keys.get(row);
      if (key == null) {
        return Collections.emptyIterator();
      }
      if (used < missing.size() && key.equals(missing.get(used))) {
        lookAhead();
        used++;
      }
      return matched(rows.get(row), key);
    }

    /** It begins many at a time, so that subjects can share requests. */
    private void lookAhead() {
      int ahead = graph.reading().lookupsAhead();
      if (begun - used <= ahead / 2) {
        int end = Math.min(missing.size(), used + ahead);
        begin(missing.subList(begun, end), page);
        begun = end;
      }
    }
  }

  private Iterator<Binding> matched(Binding row, TriplePattern key) {
    Matches matches = answering(key);
    line.used(way(matches, key));
    Triple open = Substitute.substitute(pattern, row);
    return Iter.iter(matches.of(key))
        .map(match -> MatchedRows.bound(row, open, match))
        .removeNulls()
        .map(line::gave);
  }

  @SuppressWarnings("ReferenceEquality")
  private Way way(Matches matches, TriplePattern key) {
    if (matches.isFor(key)) {
      return key.s() == null && key.o() == null ? Way.SCAN : Way.LOOKUP;
    }
    return matches == all ? Way.SCAN : Way.SUBJECT;
  }

  private @Nullable TriplePattern key(Binding row) {
    return all == null ? null : graph.cells(Substitute.substitute(pattern, row));
  }

  private boolean isAnswered(TriplePattern key) {
    Matches subject = subject(key);
    return requireNonNull(all).isWhole()
        || (subject != null && !subject.isCutShort())
        || graph.begun(key) != null;
  }

  /** The matches that hold those of a key. It waits for a subject, to see if it is huge. */
  private Matches answering(TriplePattern key) {
    if (requireNonNull(all).isWhole()) {
      return all;
    }
    Matches subject = subject(key);
    if (subject != null && !subject.isWhole() && !subject.isCutShort()) {
      sharing.subject().saw(!subject.settle().isWhole());
    }
    return subject != null && subject.isWhole() ? subject : graph.matches(key, line.reads);
  }

  private void begin(List<TriplePattern> keys, int limit) {
    Map<TriplePattern, Set<TriplePattern>> alike = new HashMap<>();
    for (TriplePattern key : keys) {
      if (isAnswered(key)) {
        continue;
      }
      requireNonNull(all).spentOnPart(cost(key));
      if (key.s() == null) {
        graph.matches(key, line.reads).request(limit);
      } else {
        boolean whole = sharing.pays() && subject(key) == null;
        readsSubjects |= whole;
        TriplePattern asked = whole ? new TriplePattern(key.s(), null, null) : key;
        alike
            .computeIfAbsent(
                new TriplePattern(null, asked.p(), asked.o()), first -> new LinkedHashSet<>())
            .add(asked);
      }
    }
    alike.values().forEach(some -> graph.beginAll(List.copyOf(some), line.reads));
  }

  private @Nullable Matches subject(TriplePattern key) {
    return key.s() == null ? null : graph.begun(new TriplePattern(key.s(), null, null));
  }

  /** A subject's cost is shared among its patterns, but a test spares the rest most of theirs. */
  private double cost(TriplePattern key) {
    if (key.s() == null || !sharing.pays()) {
      return LOOKUP_COST;
    }
    return key.o() == null ? (double) SUBJECT_COST / sharing.patterns() : SUBJECT_COST;
  }
}
