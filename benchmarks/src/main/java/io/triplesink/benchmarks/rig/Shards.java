package io.triplesink.benchmarks.rig;

import io.triplesink.benchmarks.data.Checksum;
import io.triplesink.benchmarks.data.Dataset;
import io.triplesink.benchmarks.data.StoredTriple;
import io.triplesink.graph.KnowledgeGraph;
import io.triplesink.graph.model.Repair;
import io.triplesink.graph.model.TriplePattern;
import io.triplesink.graph.model.Verification;
import java.util.HexFormat;

/** One collection in the sharded layout. */
public final class Shards {
  /** TripleSink's default. */
  public static final int COUNT = 256;

  private static final String COLLECTION = Dataset.collection(0);

  private Shards() {}

  /** The two hexadecimal digits of the shard that a hash falls in. */
  public static String code(int hash) {
    return HexFormat.of().toHexDigits((byte) Integer.remainderUnsigned(hash, COUNT));
  }

  /**
   * Throws unless the library, which follows the markers, reads exactly the data from the first
   * table, and finds that all agree.
   */
  public static void check(Site site, Dataset data) {
    try (KnowledgeGraph graph = site.graph()) {
      Checksum expected = data.checksum();
      Checksum found =
          graph
              .find(COLLECTION, TriplePattern.ANY)
              .map(triple -> Checksum.of(new StoredTriple(COLLECTION, triple)))
              .reduce(Checksum.EMPTY, Checksum::plus);
      if (!found.equals(expected)) {
        throw new IllegalStateException(
            "%s holds %s, expected %s".formatted(site.keyspace(), found, expected));
      }
      Verification verification = graph.verify(COLLECTION, Repair.NONE);
      if (!verification.isClean()) {
        throw new IllegalStateException(
            "the tables of %s differ: %s".formatted(site.keyspace(), verification));
      }
    }
  }
}
