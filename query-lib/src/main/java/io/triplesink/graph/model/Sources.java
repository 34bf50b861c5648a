package io.triplesink.graph.model;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Who asserts the triples of one collection. A source is a document or a named graph, and a triple
 * is in the collection while any source asserts it. Triples with no source have the empty one.
 *
 * <p>Where the keyspace's layout keeps no sources, reads find no named one, and a write that names
 * one throws {@link IllegalArgumentException}. Do not implement this: a release may add to it.
 */
public interface Sources {
  /** Whether the keyspace keeps the sources of new triples. */
  boolean areKept();

  /** Whether it keeps the properties of new claims. If not, a write that has any is refused. */
  boolean arePropertiesKept();

  /**
   * Adds to what a source asserts, in bounded memory. If a triple is refused, those before it are
   * stored and the exception gives its position.
   */
  void insertAll(String source, Iterable<Triple> triples);

  /** The same with each claim's properties, which take the place of any that it had. */
  void insertAll(String source, Map<Triple, ClaimProperties> claims);

  /**
   * Makes these triples all that a source asserts. A reader never misses one that it asserted
   * before too. If a triple is refused, nothing is taken away, and the exception gives its
   * position.
   */
  void replace(String source, Iterable<Triple> triples);

  /** The same with each claim's properties. */
  void replace(String source, Map<Triple, ClaimProperties> claims);

  /** Takes back all that a source asserts. An unknown source is no error. */
  void retract(String source);

  /** Takes back one triple of a source's. With the empty source, it goes whoever asserts it. */
  void remove(String source, Triple triple);

  /**
   * Stores a source's denial or merge. This graph's reads follow it at once, and any other's within
   * 4 s. A collection takes up to 100,000.
   */
  void correct(String source, Correction correction);

  /** Takes back a source's correction, or with the empty source, anyone's. */
  void undo(String source, Correction correction);

  /** The merges and then the denials, each once for every source that the view shows. */
  Stream<Correction.Made> corrections();

  /** Gives the name that a subject or an object reads as, by the merges that hold now. */
  UnaryOperator<String> mainNames();

  /** Every match that a source asserts, read a few pages ahead of its use. */
  Stream<Triple> find(String source, TriplePattern pattern);

  /**
   * One page of those.
   *
   * @param size the most triples in the page, up to 10,000
   * @param cursor null for the first page, and then the cursor of the page before
   */
  Page findPage(String source, TriplePattern pattern, int size, @Nullable String cursor);

  /** Every match, once for each source that asserts it. The claims of a triple come together. */
  Stream<Claim> claims(TriplePattern pattern);

  /** Up to {@code limit} named sources of each triple, in order of name. */
  Map<Triple, List<String>> of(Collection<Triple> triples, int limit);

  /**
   * Up to {@code limit} claims of each triple, in order of source. It refuses to hold over 8 MiB of
   * properties, as {@link #claims} need not.
   */
  Map<Triple, List<Claim>> claimsOf(Collection<Triple> triples, int limit);

  /** Every named source that asserts a triple, in no particular order. */
  Stream<String> names();

  /** One page of those, of up to 10,000. */
  SourcePage namesPage(int size, @Nullable String cursor);
}
