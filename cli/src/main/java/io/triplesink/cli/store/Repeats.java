package io.triplesink.cli.store;

import io.triplesink.graph.change.Change;

/** Counts the triples of a load that came before, by 64-bit hashes of the first distinct ones. */
final class Repeats {
  /** They take 32 MiB. */
  static final int REMEMBERED = 3_000_000;

  private static final long ODD = 0x9E3779B97F4A7C15L;

  private long[] slots = new long[1 << 10];
  private int held;
  private long count;
  private boolean forgot;

  void see(Change.Insert insert) {
    long hash = hash(ODD, insert.collection());
    hash = hash(hash(hash(hash, insert.triple().s()), insert.triple().p()), insert.triple().o());
    hash = hash == 0 ? 1 : hash;
    int slot = slotOf(hash);
    if (slots[slot] == hash) {
      count++;
    } else if (held == REMEMBERED) {
      forgot = true;
    } else {
      slots[slot] = hash;
      if (++held > slots.length / 4 * 3) {
        grow();
      }
    }
  }

  long count() {
    return count;
  }

  /** Whether there may be more than were counted. */
  boolean isPartial() {
    return forgot;
  }

  private void grow() {
    long[] old = slots;
    slots = new long[2 * old.length];
    for (long hash : old) {
      if (hash != 0) {
        slots[slotOf(hash)] = hash;
      }
    }
  }

  private int slotOf(long hash) {
    int slot = (int) hash & (slots.length - 1);
    while (slots[slot] != 0 && slots[slot] != hash) {
      slot = (slot + 1) & (slots.length - 1);
    }
    return slot;
  }

  private static long hash(long start, String text) {
    long hash = mix(start + text.length());
    for (int i = 0; i < text.length(); i++) {
      hash = mix(hash + text.charAt(i));
    }
    return hash;
  }

  private static long mix(long value) {
    long product = value * ODD;
    return product ^ (product >>> 32);
  }
}
