package io.triplesink.graph.change;

import io.triplesink.graph.model.Correction;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.TriplePattern;
import java.util.List;
import java.util.Optional;

/**
 * The claims that a removal by cells takes: those of one triple, or of all that match a pattern.
 *
 * @param source whose claims they are, which may be the empty source. With none, everyone's.
 */
public record Erasure(String collection, Optional<String> source, TriplePattern pattern) {
  /** That of a source's claim, or with the empty source, of every claim of the triple. */
  public static Erasure of(String collection, Triple triple, String source) {
    return new Erasure(
        collection,
        Optional.of(source).filter(name -> !name.isEmpty()),
        new TriplePattern(triple.s(), triple.p(), triple.o()));
  }

  /** The patterns of a cell as a subject, as an object, and as the object of a denied fact. */
  public static List<TriplePattern> patternsOfEntity(String cell) {
    return List.of(
        new TriplePattern(cell, null, null), new TriplePattern(null, null, cell), denialsOf(cell));
  }

  /** A denial holds its fact's object within its own, where no lookup finds it. */
  public static TriplePattern denialsOf(String object) {
    return new TriplePattern(null, Correction.DENIES, object);
  }

  /** Whether it takes the denials of the facts that have some object. */
  public boolean isOfDenials() {
    return pattern.o() != null && pattern.equals(denialsOf(pattern.o()));
  }

  /** Whether it takes what a source claims of its triples. */
  public boolean takes(String claimant) {
    return source.map(claimant::equals).orElse(true);
  }
}
