package io.triplesink.benchmarks.data;

import java.util.List;

/** A count of rows and a sum of their hashes, which are the same in whatever order they come. */
public record Checksum(long rows, long sum) {
  public static final Checksum EMPTY = new Checksum(0, 0);

  private static final long ODD_MULTIPLIER = 0x9E3779B97F4A7C15L;

  public static Checksum of(StoredTriple row) {
    return of(row.cells());
  }

  public static Checksum of(List<String> cells) {
    long hash = 0;
    for (String cell : cells) {
      hash = (hash + cell.hashCode()) * ODD_MULTIPLIER;
      hash ^= hash >>> 29;
    }
    return new Checksum(1, hash);
  }

  public Checksum plus(Checksum other) {
    return new Checksum(rows + other.rows, sum + other.sum);
  }
}
