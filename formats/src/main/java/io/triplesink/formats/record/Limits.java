package io.triplesink.formats.record;

import io.triplesink.graph.text.Term;

/** The bounds that keep one record from exhausting a worker. */
public final class Limits {
  /** The size of a record. */
  public static final int RECORD_BYTES = 16 << 20;

  /** The nesting of brackets, elements or triple terms. */
  public static final int DEPTH = Term.DEPTH;

  /** The triples in a record. */
  public static final int TRIPLES = 500_000;

  /** The cells of a record together, which prefixes and entities can make far longer than it. */
  public static final int CELL_CHARS = 64 << 20;

  /** The values in a JSON object that a mapping is applied to, for which it is held whole. */
  public static final int MAPPED_VALUES = 1_000_000;

  /** The uses of XML entities in a document, whose expansions are bounded as a record is. */
  public static final int ENTITY_USES = 2_000_000;

  /** The keys that a GraphML document declares. */
  public static final int GRAPHML_KEYS = 1_000;

  /** The bad triples of a record that are described one by one. */
  public static final int PROBLEMS = 100;

  /** Why a record is over {@link #RECORD_BYTES}. */
  public static final String TOO_LARGE =
      "the record is over the limit of " + (RECORD_BYTES >> 20) + " MiB: split it";

  /** Why a file that is read as a stream cannot be read on. */
  public static final String TOO_LONG =
      "the next term or row is over the limit of " + (RECORD_BYTES >> 20) + " MiB";

  /** Why a record is over {@link #DEPTH}. */
  public static final String TOO_DEEP = "nesting is over the limit of " + DEPTH + " levels";

  private Limits() {}
}
