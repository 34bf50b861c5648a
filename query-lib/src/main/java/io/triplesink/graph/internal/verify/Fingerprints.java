package io.triplesink.graph.internal.verify;

import io.triplesink.graph.internal.claim.Digests;
import io.triplesink.graph.internal.claim.StoredClaim;
import io.triplesink.graph.internal.toolkit.rows.Table;
import io.triplesink.graph.model.Triple;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/**
 * Narrows any number of rows down to those that may differ between the tables, in 16 MiB.
 *
 * <p>Each triple falls in one bucket. Every table after the first has its own 64 bits of the
 * triple's hash, which it XORs into the bucket; the first table XORs in all of those. So a triple
 * that is in every table which takes it leaves no trace, and any other does, but for a chance of
 * 2^-64.
 */
final class Fingerprints {
  private static final int BUCKETS = 1 << 21;

  private final long[] buckets = new long[BUCKETS];
  private final List<Table> tables;
  private final MessageDigest digest = Digests.named("SHA-512");

  Fingerprints(List<Table> tables) {
    this.tables = tables;
  }

  void add(Table table, StoredClaim row) {
    ByteBuffer hash = hash(row, "");

    // A claim's bucket does not depend on its properties, which the table by source lacks.
    ByteBuffer described = row.hasProperties() ? hash(row, row.properties()) : hash;
    int own = tables.indexOf(table);
    for (int other = 1; other < tables.size(); other++) {
      if (own == other || (own == 0 && tables.get(other).takes(row))) {
        buckets[bucket(hash)] ^=
            word(tables.get(other).role() == Table.Role.SOURCES ? hash : described, other);
      }
    }
  }

  boolean isClean() {
    return Arrays.stream(buckets).allMatch(bucket -> bucket == 0);
  }

  boolean mayDiffer(StoredClaim row) {
    return buckets[bucket(hash(row, ""))] != 0;
  }

  /** The first word chooses the bucket. Past the last, they are used again, rotated. */
  private static long word(ByteBuffer hash, int table) {
    int words = hash.limit() / Long.BYTES - 1;
    return Long.rotateLeft(hash.getLong((1 + table % words) * Long.BYTES), table / words);
  }

  private static int bucket(ByteBuffer hash) {
    return hash.getInt(0) & (BUCKETS - 1);
  }

  private ByteBuffer hash(StoredClaim claim, String properties) {
    Triple t = claim.triple();
    String spelling = Objects.toString(claim.spelling(), "");
    return ByteBuffer.wrap(
        Digests.of(
            digest,
            List.of(
                claim.collection(), t.s(), t.p(), t.o(), claim.source(), spelling, properties)));
  }
}
