package io.triplesink.graph.admin;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Reads all that a keyspace stores, from the layout that served its lookups at the start. It is
 * safe for any number of threads, and each call may be repeated.
 */
public interface Exporter {
  /**
   * What a keyspace is like.
   *
   * @param layout as {@code schema.layout} or {@code write.mode} names it
   * @param shards 0 if it has none
   * @param table the id of the table that is read, which no other keyspace or cluster has
   */
  record Shape(String layout, int shards, boolean indexed, String table) {}

  /**
   * The next claims of a part.
   *
   * @param next where the part goes on, or null at its end
   */
  record Slice(List<Copy> copies, Digest digest, @Nullable String next) {}

  Shape shape();

  /** How many parts a collection is read in. They have no claim in common. */
  int parts(String collection);

  /** Reads a part from its start, or from where a slice ended. */
  void read(String collection, int part, @Nullable String from, Consumer<Slice> action);

  /**
   * Reads the marks, with the deletions of the chosen collections. Call it before any claim is
   * read, so that every claim has passed them.
   */
  void marks(Predicate<String> chosen, Consumer<Mark> action);
}
