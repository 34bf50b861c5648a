package io.triplesink.server.internal.join;

import io.triplesink.server.internal.read.PagedGraph;
import java.util.Collections;
import org.jspecify.annotations.Nullable;
import org.apache.jena.atlas.iterator.Iter;
import java.util.Iterator;
import java.util.ArrayDeque;
import java.util.Queue;
import org.apache.jena.sparql.engine.main.solver.SolverRX3;
import io.triplesink.server.internal.read.Size;
import org.apache.jena.sparql.engine.binding.Binding;
import org.apache.jena.sparql.core.Substitute;
import java.util.stream.IntStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.jena.sparql.core.Var;
import java.util.LinkedHashSet;
import io.triplesink.server.internal.read.Matches;
import org.apache.jena.sparql.engine.binding.BindingFactory;
import org.apache.jena.graph.Node;
import io.triplesink.graph.model.TriplePattern;
import io.triplesink.server.internal.read.Match;
import static java.util.Objects.requireNonNull;

import org.apache.jena.graph.Triple;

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
  private static final int LARGE_PAGE = 1000;

  private final Triple pattern;
  private final PagedGraph graph;
  private final Subjects.Sharing sharing;
  private final Explanation.Line line;
  private final int page;

  /** All the pattern's matches, or null if it has a term that no cell can hold. */
  private final @Nullable Matches all;

  Step(Triple pattern, PagedGraph graph, Subjects.Sharing sharing, Explanation.Line line, int wanted) {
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

  boolean readsSubjects() {
    return sharing.pays() && (all == null || !all.isWhole());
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

  /** Begins to read so many of a row's matches. */
  void request(Binding row, int limit) {
    TriplePattern key = key(row);
    if (key != null && !isAnswered(key)) {
      begin(key, limit);
    } else if (key != null && graph.begun(key) != null) {
      graph.matches(key, line.reads).request(limit);
    }
  }

  void read(Binding row, int limit) {
    TriplePattern key = key(row);
    if (key != null) {
      answering(key).read(limit);
    }
  }

  /** Each row with each of its matches. Lookups run ahead of the rows that are taken. */
  Iterator<Binding> extend(List<Binding> rows) {
    List<@Nullable TriplePattern> keys = new ArrayList<>(rows.size());
    Set<TriplePattern> missing = new LinkedHashSet<>();
    for (Binding row : rows) {
      TriplePattern key = key(row);
      keys.add(key);
      if (key != null && !isAnswered(key)) {
        missing.add(key);
      }
    }
    if (all != null && !missing.isEmpty()) {
      all.readIfCheaperThan(missing.size() * cost(missing.iterator().next()));
    }
    Iterator<TriplePattern> coming = missing.iterator();
    Queue<TriplePattern> underWay = new ArrayDeque<>();
    return Iter.flatMap(
        IntStream.range(0, rows.size()).iterator(),
        i -> {
          while (coming.hasNext() && underWay.size() < graph.reading().lookupsAhead()) {
            underWay.add(beginUnlessAnswered(coming.next()));
          }
          TriplePattern key = keys.get(i);
          if (key != null && key.equals(underWay.peek())) {
            underWay.remove();
          }
          return key == null ? Collections.emptyIterator() : matched(rows.get(i), key);
        });
  }

  private Iterator<Binding> matched(Binding row, TriplePattern key) {
    Matches matches = answering(key);
    line.used(way(matches, key));
    Triple open = Substitute.substitute(pattern, row);
    return Iter.iter(matches.of(key))
        .map(match -> bound(row, open, match))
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

  /** The row with a match's terms, or null if a variable would need two. */
  private static @Nullable Binding bound(Binding row, Triple open, Match match) {
    Binding bound = bound(row, open.getSubject(), match, 0);
    bound = bound == null ? null : bound(bound, open.getPredicate(), match, 1);
    return bound == null ? null : bound(bound, open.getObject(), match, 2);
  }

  private static @Nullable Binding bound(Binding row, Node asked, Match match, int position) {
    if (asked instanceof Var name) {
      Node earlier = row.get(name);
      if (earlier == null) {
        return BindingFactory.binding(row, name, match.term(position));
      }
      return earlier.equals(match.term(position)) ? row : null;
    }
    if (asked.isConcrete()) {
      return row;
    }
    Node term = match.term(position);
    return term.isTripleTerm()
        ? SolverRX3.matchTriple(row, term.getTriple(), Substitute.substitute(asked.getTriple(), row))
        : null;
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
      sharing.subject().saw(!subject.read(Matches.FIRST_PAGE).isLight());
    }
    return subject != null && subject.isWhole() ? subject : graph.matches(key, line.reads);
  }

  private TriplePattern beginUnlessAnswered(TriplePattern key) {
    if (!isAnswered(key)) {
      begin(key, page);
    }
    return key;
  }

  private void begin(TriplePattern key, int limit) {
    requireNonNull(all).spentOnPart(cost(key));
    if (key.s() != null && sharing.pays() && subject(key) == null) {
      graph.matches(new TriplePattern(key.s(), null, null), line.reads).request(Matches.FIRST_PAGE);
    } else {
      graph.matches(key, line.reads).request(limit);
    }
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
