package io.triplesink.graph.internal.toolkit;

import io.triplesink.graph.internal.toolkit.rows.Key;
import io.triplesink.graph.internal.toolkit.rows.Table;
import java.util.List;

/** The tables that every layout has beside it. */
public final class Bookkeeping {
  public static final Table METADATA =
      table("collection_metadata", "collection, created_at timestamp", "collection", "");
  public static final Table STATE =
      table("triplesink_state", "scope, name, value", "scope", "name");
  public static final Table FENCES =
      table("triplesink_fences", "collection, raised bigint, finished bigint", "collection", "");

  /** Rows only ever expire, after 90 days, so none is kept as a tombstone, to slow the reads. */
  public static final Table CHECKPOINTS =
      table(
              "triplesink_checkpoints",
              "topic, partition int, offset bigint, clock bigint, refused bigint",
              "topic, partition int",
              "offset bigint")
          .withOptions(" WITH default_time_to_live = 7776000 AND gc_grace_seconds = 0");

  /** The fences of retracted sources and of erased triples. */
  public static final Table SOURCE_FENCES =
      table(
          "triplesink_source_fences",
          "digest, raised bigint, finished bigint, collection, source",
          "digest",
          "");

  /** The longest name of a collection leaves three bytes of the key for the shard. */
  public static final Table WORDS =
      table(
          "triplesink_words",
          "collection, shard varint, term, cell, predicate, object",
          "collection, shard varint",
          "term, cell, predicate, object");

  public static final Table WORD_FENCES =
      table(
          "triplesink_word_fences",
          "collection, raised bigint, segments bigint, filled bigint",
          "collection",
          "");

  /** Only a keyspace with the word index has these. */
  public static final List<Table> SEARCH = List.of(WORDS, WORD_FENCES);

  /** The file in {@code config} that creates those. */
  public static final String SEARCH_FILE = "schema-search.cql";

  public static final List<Table> ALL =
      List.of(STATE, FENCES, SOURCE_FENCES, CHECKPOINTS, METADATA);

  private Bookkeeping() {}

  private static Table table(String name, String columns, String partition, String clustering) {
    return new Table(name, Table.Role.BOOKKEEPING, columns, Key.of(partition, clustering));
  }
}
