package io.triplesink.graph.internal.query.retrieve;

import io.triplesink.graph.internal.engine.words.Name;
import io.triplesink.graph.internal.query.search.Mentions;
import io.triplesink.graph.model.Triple;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/**
 * Pushes weight from some entities along their triples, the heaviest entities first. A triple that
 * has more of the question's words takes more of it.
 */
final class Walk {
  private static final int FURTHER_HOPS = 2;
  private static final int ENTITIES_IN_A_HOP = 10;

  /** The weight of words at which a triple takes twice its share. A rare word has about 10. */
  private static final double DOUBLING = 2.5;

  /** The part of a triple's weight that its other end gets. */
  private static final double PASSED_ON = 0.5;

  /** How many times the weight of the last wanted triple an entity needs. */
  private static final int WORTH_A_VISIT = 2;

  /**
   * Up to this limit the walk is the same, so that a shorter answer is the start of a longer one.
   */
  private static final int FEWEST_RANKED = 30;

  private final Edges edges;
  private final int limit;
  private final Mentions question;
  private final Function<String, BitSet> wordsOf;
  private final Map<String, Double> waiting = new HashMap<>();
  private final Set<String> visited = new HashSet<>();
  private final Map<Triple, Double> triples = new LinkedHashMap<>();

  /** {@code wordsOf} gives the places of the question's words that a cell has. */
  Walk(Edges edges, Mentions question, Function<String, BitSet> wordsOf, int limit) {
    this.limit = limit;
    this.edges = edges;
    this.question = question;
    this.wordsOf = wordsOf;
  }

  /** The weight that has passed along each triple. */
  Map<Triple, Double> from(Map<String, Double> seeds) {
    visit(Ranks.best(seeds, seeds.size(), Comparator.naturalOrder()));
    for (int hop = 0; hop < FURTHER_HOPS; hop++) {
      double last =
          triples.values().stream()
              .sorted(Comparator.reverseOrder())
              .skip(Math.max(limit, FEWEST_RANKED) - 1L)
              .findFirst()
              .orElse(0.0);
      Map<String, Double> next = Ranks.best(waiting, ENTITIES_IN_A_HOP, Comparator.naturalOrder());
      // An entity shares its weight among its triples, so a light one would add none that is
      // wanted.
      next.values().removeIf(weight -> weight < WORTH_A_VISIT * last);
      visit(next);
    }
    return triples;
  }

  private void visit(Map<String, Double> entities) {
    visited.addAll(entities.keySet());
    waiting.keySet().removeAll(entities.keySet());
    edges.read(List.copyOf(entities.keySet()));
    entities.forEach(this::push);
  }

  /**
   * Dividing by a root leaves an entity that many triples have with more in all, but less for each.
   */
  private void push(String entity, double weight) {
    List<Triple> own = edges.of(entity);
    double[] shares = own.stream().mapToDouble(triple -> share(entity, triple)).toArray();
    double divisor = Math.sqrt(Arrays.stream(shares).sum());
    for (int i = 0; i < shares.length; i++) {
      double passed = weight * shares[i] / divisor;
      String other = otherEnd(entity, own.get(i));
      triples.merge(own.get(i), passed, Double::sum);
      // A literal with a language or a datatype, or a long text, is no thing to ask further about.
      if (!visited.contains(other) && !other.startsWith("\"") && other.length() <= Name.LONGEST) {
        waiting.merge(other, PASSED_ON * passed, Double::sum);
      }
    }
  }

  private double share(String entity, Triple triple) {
    BitSet words = new BitSet();
    words.or(wordsOf.apply(triple.p()));
    words.or(wordsOf.apply(otherEnd(entity, triple)));
    words.andNot(wordsOf.apply(entity));
    return 1 + question.weight(words) / DOUBLING;
  }

  private static String otherEnd(String entity, Triple triple) {
    return triple.s().equals(entity) ? triple.o() : triple.s();
  }
}
