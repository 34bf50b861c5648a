package io.triplesink.graph.internal.claim;

import static java.util.Objects.requireNonNullElse;

import io.triplesink.graph.change.Erasure;
import io.triplesink.graph.model.Correction;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.TriplePattern;
import java.util.List;
import java.util.stream.Stream;

/** Relates patterns and triples. */
public final class Patterns {
  private Patterns() {}

  public static boolean matches(TriplePattern pattern, Triple triple) {
    return (pattern.s() == null || pattern.s().equals(triple.s()))
        && (pattern.p() == null || pattern.p().equals(triple.p()))
        && (pattern.o() == null || pattern.o().equals(triple.o()));
  }

  /** The pattern that only this triple matches. */
  public static TriplePattern exactly(Triple triple) {
    return new TriplePattern(triple.s(), triple.p(), triple.o());
  }

  /** The shortest triple that matches. A layout that cannot hold it holds no match. */
  public static Triple shortest(TriplePattern pattern) {
    return new Triple(
        requireNonNullElse(pattern.s(), ""),
        requireNonNullElse(pattern.p(), ""),
        requireNonNullElse(pattern.o(), ""));
  }

  /** The eight patterns that match a triple. */
  public static List<TriplePattern> of(Triple t) {
    return List.of(
        TriplePattern.ANY,
        new TriplePattern(t.s(), null, null),
        new TriplePattern(null, t.p(), null),
        new TriplePattern(null, null, t.o()),
        new TriplePattern(t.s(), t.p(), null),
        new TriplePattern(null, t.p(), t.o()),
        new TriplePattern(t.s(), null, t.o()),
        new TriplePattern(t.s(), t.p(), t.o()));
  }

  /** The patterns whose erasure takes a stored triple. */
  public static List<TriplePattern> erasing(Triple stored) {
    List<TriplePattern> own = of(stored);
    return Correction.of(stored)
        .filter(correction -> correction.p() != null)
        .map(
            denial ->
                Stream.concat(own.stream(), Stream.of(Erasure.denialsOf(denial.o()))).toList())
        .orElse(own);
  }
}
