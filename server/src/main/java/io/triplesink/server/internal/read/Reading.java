package io.triplesink.server.internal.read;

import io.triplesink.graph.model.Room;
import io.triplesink.server.internal.limit.Limits;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The reads of one query, on one thread. It keeps the latest matches, up to a number of bytes, so
 * that a lookup can be begun before it is needed, and is not made twice.
 */
public final class Reading {
  private static final long ROOM = Limits.DEFAULT.heapBytes() / 8;
  static final long MOST_FOR_ONE = ROOM / 3;
  private static final int MOST_AHEAD = 64;
  private static final long MOST_AHEAD_BYTES = MOST_FOR_ONE / 3;

  private final Phrases phrases;
  private final Statistics statistics;
  private final Reads otherReads = new Reads();
  private final Map<Asked, Matches> kept = new LinkedHashMap<>(64, .75f, true);
  private long bytes;
  private long heaviestLookup = 1;
  private Room roomAhead = new Room(MOST_AHEAD_BYTES);

  public Reading(Phrases phrases, Statistics statistics) {
    this.phrases = phrases;
    this.statistics = statistics;
  }

  public Phrases phrases() {
    return phrases;
  }

  /** Those that belong to no pattern of a join. */
  public Reads otherReads() {
    return otherReads;
  }

  /** How many lookups may be under way, if they weigh what the heaviest so far did. */
  public int lookupsAhead() {
    return (int) Math.max(1, Math.min(MOST_AHEAD, MOST_FOR_ONE / heaviestLookup));
  }

  /** What the lookups that are begun before their turn may hold together. */
  Room roomAhead() {
    return roomAhead;
  }

  /** Notes that one of those has had its turn. */
  void settled() {
    if (roomAhead.isSpent()) {
      roomAhead = new Room(MOST_AHEAD_BYTES);
    }
  }

  Statistics statistics() {
    return statistics;
  }

  @Nullable Matches find(Asked asked) {
    return kept.get(asked);
  }

  Matches open(Lookups lookups, Asked asked) {
    Matches matches = kept.get(asked);
    if (matches == null) {
      matches = new Matches(lookups, asked, this);
      kept.put(asked, matches);
      grew(asked, matches, matches.bytes());
    }
    return matches;
  }

  @SuppressWarnings("ReferenceEquality") // One that was dropped may have a successor.
  void grew(Asked asked, Matches matches, long added) {
    if (asked.cells().s() != null || asked.cells().o() != null) {
      heaviestLookup = Math.max(heaviestLookup, added);
    }
    bytes += kept.get(asked) == matches ? added : 0;
    for (Iterator<Matches> oldest = kept.values().iterator(); bytes > ROOM; oldest.remove()) {
      bytes -= oldest.next().bytes();
    }
  }
}
