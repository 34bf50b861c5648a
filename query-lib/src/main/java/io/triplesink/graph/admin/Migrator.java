package io.triplesink.graph.admin;

import io.triplesink.graph.settings.LayoutKind;
import java.time.Duration;
import java.util.Optional;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** The steps of a migration. Each checks that it is safe, and can be run again after a crash. */
public interface Migrator {
  /**
   * What a backfill is to copy, and how.
   *
   * @param collection the only collection to copy, or null for all
   * @param rate the most triples a second, or 0 for no limit
   * @param dryRun whether only to read and count
   * @param threads how many collections, or parts of a sharded one, are copied at a time
   */
  record BackfillOptions(@Nullable String collection, int rate, boolean dryRun, int threads) {
    public boolean covers(String name) {
      return collection == null || collection.equals(name);
    }
  }

  /**
   * Where a keyspace stands in its migration.
   *
   * @param layout what was found, in words
   * @param next the arguments of the command to run next, or null if nothing is left to do
   */
  record Status(
      String layout, String phase, String backfill, String verification, @Nullable String next) {
    /** The phase after a migration was given up. */
    public static final String ABANDONED = "abandoned";

    /** The phase of a keyspace that has only ever had one layout. */
    public static final String NOT_BEGUN = "no migration has begun";
  }

  /**
   * What a backfill read, from which layout if there was one, and whether it went on from another
   * run.
   */
  record BackfillResult(Optional<String> origin, long triples, boolean resumed) {}

  /** The keyspace's old and new layouts, in words. */
  record Sides(String from, String to) {}

  Sides sides();

  Status status();

  /** Creates a layout's tables, and has every writer write them too. */
  void start(LayoutKind kind, int shards);

  /** Takes it that every finish or abandon which has not ended was killed. */
  void forgetDrops();

  BackfillResult backfill(BackfillOptions options, LongConsumer progress);

  /** Sends reads to the new layout, if a verification was clean and the tables still agree. */
  void cutover(LongConsumer progress);

  /** Verifies, and sends reads to the new layout if there is an old one to leave. */
  void verifyAndCutover(LongConsumer progress);

  /** Sends reads back to the old layout, and returns how soon every reader follows. */
  Duration rollback();

  /** Before a cutover, drops the new layout. Names what went. */
  String abandon();

  /** Throws unless the keyspace is cut over or a finish was interrupted. Names what would go. */
  String checkMayFinish();

  /** Verifies, stops the writes to the old layout, waits for that to be noticed, and drops it. */
  void finish(LongConsumer progress);
}
