package io.triplesink.benchmarks.data;

import io.triplesink.graph.model.Triple;
import java.util.List;

/** A triple in its collection. */
public record StoredTriple(String collection, Triple triple) {
  /** The collection, the subject, the predicate and the object. */
  public List<String> cells() {
    return List.of(collection, triple.s(), triple.p(), triple.o());
  }
}
