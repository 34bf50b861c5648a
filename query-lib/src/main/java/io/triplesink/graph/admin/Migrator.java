package io.triplesink.graph.admin;

import io.triplesink.graph.settings.LayoutKind;
import java.time.Duration;
import java.util.function.LongConsumer;

/** The steps of a migration. Each checks that it is safe, and can be run again after a crash. */
public interface Migrator {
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

  /** Throws if a lookup on the old layout answers and finds nothing. */
  SmokeTest smokeTest();

  /** Before a cutover, drops the new layout. Names what went. */
  String abandon();

  /** Throws unless the keyspace is cut over or a finish was interrupted. Names what would go. */
  String checkMayFinish();

  /** Verifies, stops the writes to the old layout, waits for that to be noticed, and drops it. */
  void finish(LongConsumer progress);
}
