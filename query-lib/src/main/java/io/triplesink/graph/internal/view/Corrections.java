package io.triplesink.graph.internal.view;

import static java.util.Objects.requireNonNull;
import static java.util.function.Predicate.not;

import io.triplesink.graph.model.Correction;
import io.triplesink.graph.model.GraphException;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.TriplePattern;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * All of a collection's corrections at one time, settled so that every reader agrees. An alias with
 * several main names takes the first in order of text, and so does a circle.
 */
public final class Corrections {
  public static final Corrections NONE = new Corrections(List.of());

  /** The ways to spell one lookup are held, and read side by side. */
  private static final int MOST_SPELLINGS = 100_000;

  private final Map<String, String> mains;

  /** Each merged entity's names by its main one, which is the first. */
  private final Map<String, List<String>> names = new HashMap<>();

  private final Set<Triple> denied = new HashSet<>();

  public Corrections(Collection<Correction> all) {
    Map<String, String> next = new HashMap<>();
    all.stream()
        .filter(each -> each.p() == null && !each.s().equals(each.o()))
        .forEach(
            merge ->
                next.merge(merge.s(), merge.o(), BinaryOperator.minBy(Comparator.naturalOrder())));
    this.mains = settled(next);
    new TreeMap<>(mains)
        .forEach(
            (alias, main) ->
                names.computeIfAbsent(main, first -> new ArrayList<>(List.of(first))).add(alias));
    for (Correction each : all) {
      if (each.p() != null) {
        denied.add(new Triple(main(each.s()), each.p(), main(each.o())));
      }
    }
  }

  /** Follows each chain once, to its end or round its circle. */
  private static Map<String, String> settled(Map<String, String> next) {
    Map<String, String> ends = new HashMap<>();
    for (String start : next.keySet()) {
      Set<String> path = new LinkedHashSet<>();
      String at = start;
      while (!ends.containsKey(at) && next.containsKey(at) && path.add(at)) {
        at = requireNonNull(next.get(at));
      }
      String end =
          path.contains(at)
              ? Collections.min(path.stream().dropWhile(not(at::equals)).toList())
              : ends.getOrDefault(at, at);
      path.forEach(name -> ends.put(name, end));
    }
    ends.entrySet().removeIf(each -> each.getKey().equals(each.getValue()));
    return ends;
  }

  public String main(String cell) {
    return mains.getOrDefault(cell, cell);
  }

  /** A stored triple as it reads. */
  public Triple read(Triple stored) {
    return isUnmerged(stored) ? stored : new Triple(main(stored.s()), stored.p(), main(stored.o()));
  }

  /** Whether a stored triple is a fact that no one denies. */
  public boolean shows(Triple stored) {
    return !Correction.isReserved(stored) && (denied.isEmpty() || !denied.contains(read(stored)));
  }

  /** Whether some stored triples all read just as they are. */
  public boolean leaves(List<Triple> stored) {
    for (Triple each : stored) {
      if (!shows(each) || !isUnmerged(each)) {
        return false;
      }
    }
    return true;
  }

  /** Whether neither its subject nor its object is an alias. */
  public boolean isUnmerged(Triple stored) {
    return !mains.containsKey(stored.s()) && !mains.containsKey(stored.o());
  }

  /** Whether a correction would add nothing to these. */
  public boolean imply(Correction other) {
    return other.p() == null
        ? main(other.s()).equals(main(other.o()))
        : !shows(new Triple(other.s(), other.p(), other.o()));
  }

  /**
   * The patterns under which a pattern's matches may be stored, in the order of {@link
   * #firstSpelled}.
   */
  public List<TriplePattern> spellings(TriplePattern pattern) {
    List<@Nullable String> subjects = namesOf(pattern.s());
    List<@Nullable String> objects = namesOf(pattern.o());
    if ((long) subjects.size() * objects.size() > MOST_SPELLINGS) {
      throw new GraphException(
          "the lookup's subject and object have over "
              + MOST_SPELLINGS
              + " pairs of names: look up only one of them");
    }
    List<TriplePattern> all = new ArrayList<>(subjects.size() * objects.size());
    for (String o : objects) {
      for (String s : subjects) {
        all.add(new TriplePattern(s, pattern.p(), o));
      }
    }
    return all;
  }

  /** An order on the spellings of one triple, in which that with the main names is the first. */
  public Comparator<Triple> firstSpelled() {
    Comparator<String> byName =
        Comparator.<String, Boolean>comparing(mains::containsKey)
            .thenComparing(Comparator.naturalOrder());
    return Comparator.comparing(Triple::o, byName).thenComparing(Triple::s, byName);
  }

  private List<@Nullable String> namesOf(@Nullable String cell) {
    List<String> merged = cell == null ? null : names.get(main(cell));
    return merged == null
        ? Collections.<@Nullable String>singletonList(cell)
        : Collections.<@Nullable String>unmodifiableList(merged);
  }
}
