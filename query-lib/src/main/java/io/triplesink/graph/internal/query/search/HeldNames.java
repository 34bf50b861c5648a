package io.triplesink.graph.internal.query.search;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.triplesink.graph.internal.engine.words.Name;
import io.triplesink.graph.internal.query.Reader;
import io.triplesink.graph.internal.view.Corrections;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.TriplePattern;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;

/** Tells whether a name that the index suggests is one that a reader sees, and for which cell. */
public record HeldNames(Reader reader, Corrections known, Predicate<Triple> shown) {
  private static final int MOST_PROSE = 1000;

  public static HeldNames of(Reader reader, String collection) {
    Corrections known = reader.corrections(collection);
    return new HeldNames(reader, known, reader.shown(known));
  }

  /** The cell that a name leads to, which for an alias is the main name. */
  public String cellOf(Name name) {
    return known.main(name.cell());
  }

  public boolean isAlias(Name name) {
    return !cellOf(name).equals(name.cell());
  }

  public CompletableFuture<Boolean> isHeld(Name name) {
    return name.isHeld(
        pattern ->
            reader.view().isWhole()
                ? reader.first(name.collection(), pattern, 1)
                : naming(name, pattern));
  }

  /**
   * A text that a view shows only as prose is no name there, whatever hidden triples make it. Nor
   * is an alias that only those have.
   */
  private CompletableFuture<List<Triple>> naming(Name name, TriplePattern pattern) {
    Reader from = isAlias(name) ? reader.stored() : reader;
    Predicate<Triple> brings = shown.and(name::isBroughtBy);
    return from.first(name.collection(), pattern, 1)
        .thenCompose(
            first ->
                first.stream().allMatch(brings)
                    ? completedFuture(first)
                    : from.first(name.collection(), pattern, MOST_PROSE)
                        .thenApply(more -> more.stream().filter(brings).toList()));
  }
}
