package io.triplesink.formats.internal.rdf;

import io.triplesink.formats.record.BadRecordException;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.Triple;
import org.jspecify.annotations.Nullable;

/** Receives what a parser finds. N-Triples and N-Quads only ever give triples. */
public interface Statements {
  /**
   * Takes a triple.
   *
   * @param graph its graph's name, or null in the default graph
   * @param line where it is, or less than 1 if the syntax does not tell
   */
  void accept(Triple triple, @Nullable Node graph, long line);

  /**
   * Takes a bad triple that need not end the parse.
   *
   * @param jsonLd a document of that triple alone
   * @param fault the rest of a sentence that begins "triple 3"
   */
  default void reject(String jsonLd, String fault) {
    throw new BadRecordException("a triple " + fault);
  }

  /** Hears of something that the syntax's own rules leave out. */
  default void warn(String warning) {
    throw BadRecordException.at(0, 0, warning);
  }
}
