package io.triplesink.server.internal.read;

import static java.util.Objects.requireNonNullElse;

import io.triplesink.graph.model.TriplePattern;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.Triple;
import org.jspecify.annotations.Nullable;

/** A stored triple, each of whose cells is decoded when it is first needed. */
public final class Match {
  /** With its texts' headers, its terms, and its place in an index. */
  private static final int OVERHEAD = 250;

  private final String s;
  private final String p;
  private final String o;
  private final Phrases phrases;
  private final @Nullable Node[] terms = new Node[3];

  /** It shares the cells that were asked for, so that many matches hold each of them once. */
  public Match(io.triplesink.graph.model.Triple found, TriplePattern asked, Phrases phrases) {
    this.s = requireNonNullElse(asked.s(), found.s());
    this.p = requireNonNullElse(asked.p(), found.p());
    this.o = requireNonNullElse(asked.o(), found.o());
    this.phrases = phrases;
  }

  /** The subject at 0, the predicate at 1 and the object at 2. */
  public Node term(int position) {
    Node term = terms[position];
    if (term == null) {
      term = phrases.term(position == 0 ? s : position == 1 ? p : o);
      terms[position] = term;
    }
    return term;
  }

  public Triple triple() {
    return Triple.create(term(0), term(1), term(2));
  }

  boolean fits(TriplePattern cells) {
    return (cells.p() == null || p.equals(cells.p()))
        && (cells.o() == null || o.equals(cells.o()))
        && (cells.s() == null || s.equals(cells.s()));
  }

  /** Its own cells in the positions that a pattern fixes. */
  TriplePattern like(TriplePattern cells) {
    return new TriplePattern(
        cells.s() == null ? null : s, cells.p() == null ? null : p, cells.o() == null ? null : o);
  }

  /** Roughly the bytes that it holds, beside the cells that were asked for. */
  long weight(TriplePattern asked) {
    return OVERHEAD
        + (asked.s() == null ? s.length() : 0L)
        + (asked.p() == null ? p.length() : 0L)
        + (asked.o() == null ? o.length() : 0L);
  }
}
