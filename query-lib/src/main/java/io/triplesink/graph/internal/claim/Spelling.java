package io.triplesink.graph.internal.claim;

import io.triplesink.graph.text.Term;

/**
 * How a claim's terms were written, where that is more than its cells say. Most layouts ignore it.
 */
public interface Spelling {
  /** About how many bytes it takes. */
  int size();

  /** The terms of a record, such as a literal with its datatype {@code xsd:string} written out. */
  record Terms(Term.Quoted terms) implements Spelling {
    @Override
    public int size() {
      return terms.spelling().length();
    }
  }
}
