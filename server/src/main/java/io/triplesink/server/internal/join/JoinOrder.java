package io.triplesink.server.internal.join;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import io.triplesink.server.internal.plan.Choices;
import io.triplesink.server.internal.read.Matches;
import io.triplesink.server.internal.read.PagedGraph;
import io.triplesink.server.internal.read.Size;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.jena.atlas.iterator.Iter;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.Triple;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.engine.binding.Binding;
import org.apache.jena.sparql.util.VarUtils;
import org.jspecify.annotations.Nullable;

/**
 * Chooses a join's next pattern: the one that gives the fewest matches for a row. Patterns about a
 * known subject come first, unless that is a hub. The others are counted side by side, ever
 * further, until one ends. What is read for that is kept, so the join starts from it.
 */
final class JoinOrder {
  private static final int SAMPLE = 4;

  /** Patterns are counted up to so many matches for each row that is wanted, within bounds. */
  private static final int COUNTED_FOR_A_ROW = 25;

  private static final int LEAST_COUNTED = 1600;
  private static final int MOST_COUNTED = 25_600;

  /** A pattern that shares no variable leaves all the others' work to be done for each match. */
  private static final int UNJOINED = 4;

  private final PagedGraph graph;
  private final Choices choices;
  private final Subjects subjects;
  private final Explanation explanation;
  private final int wanted;

  /** An order for a caller that is likely to take so many rows. */
  JoinOrder(PagedGraph graph, Choices choices, QueryGraphs query, int wanted) {
    this.graph = graph;
    this.choices = choices;
    this.subjects = query.subjects();
    this.explanation = query.explanation();
    this.wanted = wanted;
  }

  int wanted() {
    return wanted;
  }

  /** A pattern's step, and its start for the rows that it was chosen for, if that has been made. */
  record Next(Step step, Step.@Nullable Started started) {}

  Next next(List<Triple> open, List<Binding> rows, List<Condition> waiting) {
    Map<Node, Long> mates = open.stream().collect(groupingBy(Triple::getSubject, counting()));
    List<Candidate> all = new ArrayList<>();
    for (Triple pattern : open) {
      int sharing = requireNonNull(mates.get(pattern.getSubject())).intValue();
      Step step =
          new Step(pattern, graph, subjects.of(pattern, sharing), explanation.of(pattern), wanted);
      all.add(candidate(step, rows));
    }
    Binding last = rows.get(rows.size() - 1);
    Candidate likely =
        all.stream()
            .filter(
                each ->
                    all.size() == 1
                        || (each.knows(Triple::getSubject) && each.knows(Triple::getPredicate)))
            .min(
                Comparator.<Candidate, Boolean>comparing(each -> !each.step().isAnswered(last))
                    .thenComparing(each -> !each.knows(Triple::getObject))
                    .thenComparing(each -> !each.opensAny(waiting)))
            .orElse(null);
    // Its lookups are begun before it is known to be small, which saves a round trip.
    Step.Started started =
        likely == null || choices.limitAny(Choices.positions(likely.step().pattern()))
            ? null
            : likely.step().start(rows);
    Candidate best = likely != null && likely.isSmall() ? likely : smallest(all);
    explanation.chose(best.step().pattern(), best.size().times(rows.size()));
    return new Next(best.step(), best.equals(likely) ? started : null);
  }

  private Candidate candidate(Step step, List<Binding> rows) {
    List<Node> positions = Choices.positions(step.pattern());
    List<Binding> filled = Iter.toList(choices.fill(rows.get(0), positions));
    List<Binding> sample = choices.limitAny(positions) ? filled : rows;
    return new Candidate(step, sample.subList(0, Math.min(SAMPLE, sample.size())), filled.size());
  }

  private Candidate smallest(List<Candidate> all) {
    int most = Math.max(LEAST_COUNTED, Math.min(MOST_COUNTED, wanted * COUNTED_FOR_A_ROW));
    for (int limit = Matches.FIRST_PAGE; ; limit *= 4) {
      int count = limit;
      List<Candidate> unsure = all.stream().filter(each -> each.mayBeUnder(count)).toList();
      unsure.forEach(each -> each.request(count));
      unsure.forEach(each -> each.read(count));
      Candidate best =
          Collections.min(
              all,
              Comparator.comparingDouble(Candidate::cost)
                  .thenComparing(each -> !each.size().exact()));
      if (best.size().exact() || all.size() == 1) {
        return best;
      }
      if (limit >= most) {
        return Collections.min(
            all,
            Comparator.<Candidate, Boolean>comparing(each -> !each.isJoined())
                .thenComparingDouble(each -> each.cost() * (each.size().exact() ? 1 : 4))
                .thenComparing(each -> !each.knows(Triple::getSubject))
                .thenComparing(each -> !each.knows(Triple::getObject)));
      }
    }
  }

  /**
   * A pattern, and a few of the rows that it would get.
   *
   * @param copies how many rows a filter's choices make of one
   */
  private record Candidate(Step step, List<Binding> sample, int copies) {
    /** The matches for one row, by what has been read so far. */
    Size size() {
      Size sum = Size.NONE;
      for (Binding row : sample) {
        sum = sum.plus(step.size(row));
      }
      return sum.times((double) copies / Math.max(1, sample.size()));
    }

    double cost() {
      double rows = size().rows();
      return rows > 1 && !isJoined() ? rows * UNJOINED : rows;
    }

    boolean isSmall() {
      request(Matches.FIRST_PAGE);
      read(Matches.FIRST_PAGE);
      return size().exact() && size().rows() <= Matches.FIRST_PAGE;
    }

    boolean mayBeUnder(int limit) {
      Size size = size();
      return !size.exact() && size.rows() < limit;
    }

    void request(int limit) {
      step.request(sample, limit);
    }

    void read(int limit) {
      sample.forEach(row -> step.read(row, limit));
    }

    boolean knows(Function<Triple, Node> position) {
      return sample.isEmpty()
          || Var.lookup(sample.get(0), position.apply(step.pattern())).isConcrete();
    }

    boolean isJoined() {
      return sample.isEmpty()
          || VarUtils.getVars(step.pattern()).stream().anyMatch(sample.get(0)::contains);
    }

    boolean opensAny(List<Condition> tests) {
      return !sample.isEmpty()
          && tests.stream().anyMatch(test -> test.follows(step.pattern(), sample.get(0)));
    }
  }
}
