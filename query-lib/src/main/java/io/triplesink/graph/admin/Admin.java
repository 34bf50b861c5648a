package io.triplesink.graph.admin;

import io.triplesink.graph.model.Repair;
import io.triplesink.graph.model.Verification;
import io.triplesink.graph.model.View;
import java.util.List;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Looks after one keyspace. A null collection stands for all, and {@code progress} hears of the
 * rows read.
 */
public interface Admin {
  /**
   * How a keyspace stands, in words.
   *
   * @param problems what is unfinished or wrong, each with its fix
   */
  record Health(String layout, String migration, String search, List<String> problems) {}

  /** Throws unless the keyspace exists. */
  void requireKeyspace();

  Health health();

  /**
   * Compares the tables. {@code trusted} names the layout whose manifest is trusted, or is empty.
   */
  Verification verify(
      @Nullable String collection, Repair repair, String trusted, LongConsumer progress);

  /**
   * How many triples a repair would remove. It changes none, and refuses what that would refuse.
   */
  long lossesOf(@Nullable String collection, Repair repair, String trusted, LongConsumer progress);

  /** Turns the word index on, and indexes what is stored. */
  void index(@Nullable String collection, LongConsumer progress);

  /** Counts all that a view shows of a collection. */
  Tally tally(String collection, View view, LongConsumer progress);

  Exporter exporter();

  /**
   * Gets the keyspace ready for an export's claims.
   *
   * @param export what tells that export from all others, if the keyspace is to take up its
   *     history. Only one that nothing else has written to can. With null, the claims are new
   *     changes.
   */
  Restorer restorer(@Nullable String export);

  Migrator migrator();
}
