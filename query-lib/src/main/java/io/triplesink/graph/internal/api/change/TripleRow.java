package io.triplesink.graph.internal.api.change;

import io.triplesink.graph.model.Triple;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A claim: a triple in its collection, as one source asserts it. It is one row of each table.
 *
 * @param source empty if no one is named
 * @param verbatim how TrustGraph 2.x stores it, if that is not what its cells imply
 */
public record TripleRow(
    String collection, Triple triple, String source, @Nullable Verbatim verbatim) {
  private static final int SPREAD = 0x9E3779B9;

  public TripleRow(String collection, Triple triple, String source) {
    this(collection, triple, source, null);
  }

  public TripleRow(String collection, Triple triple) {
    this(collection, triple, "");
  }

  public boolean hasSource() {
    return !source.isEmpty();
  }

  /** The same cells, with the empty source. */
  public TripleRow withoutSource() {
    return new TripleRow(collection, triple);
  }

  /** The same claim, as its cells spell it. */
  public TripleRow cellsOnly() {
    return verbatim == null ? this : new TripleRow(collection, triple, source);
  }

  public SourceName sourceName() {
    return new SourceName(collection, source);
  }

  /** A record's own hash multiplies by 31, as a string's does, so numbered cells would collide. */
  @Override
  public int hashCode() {
    int hash = collection.hashCode() * SPREAD + triple.s().hashCode();
    hash = (hash * SPREAD + triple.p().hashCode()) * SPREAD + triple.o().hashCode();
    return hash * SPREAD + source.hashCode();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof TripleRow row
        && triple.equals(row.triple)
        && collection.equals(row.collection)
        && source.equals(row.source)
        && Objects.equals(verbatim, row.verbatim);
  }

  /** About how many bytes the cells take. */
  public int size() {
    return collection.length()
        + triple.s().length()
        + triple.p().length()
        + triple.o().length()
        + source.length()
        + (verbatim == null ? 0 : verbatim.size());
  }
}
