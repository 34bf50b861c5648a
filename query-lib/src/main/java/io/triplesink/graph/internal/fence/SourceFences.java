package io.triplesink.graph.internal.fence;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import com.datastax.oss.driver.api.core.cql.Row;
import io.triplesink.graph.internal.api.change.SourceName;
import io.triplesink.graph.internal.api.change.TripleRow;
import io.triplesink.graph.internal.cql.Cql;
import io.triplesink.graph.internal.cql.Rows;
import io.triplesink.graph.internal.layout.Plan;
import io.triplesink.graph.internal.layout.SourcedLayout;
import io.triplesink.graph.internal.schema.Bookkeeping;
import io.triplesink.graph.internal.schema.Keyspace;
import io.triplesink.graph.internal.schema.KeyspaceState;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Collection;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;

/**
 * Reads {@code triplesink_source_fences}, whose rows are keyed by digests, so that a name which has
 * been erased does not stay there. It has three kinds of row:
 *
 * <ul>
 *   <li>a source's fence, with its names for as long as a retraction is unfinished;
 *   <li>that of a collection's empty source, raised to the highest of all its retractions, and
 *       finished at its last removal that writers have to look for;
 *   <li>a triple's, which expires, finished at the last removal of all its claims, and the same for
 *       all the spellings of one claim.
 * </ul>
 */
public record SourceFences(Keyspace keyspace) {
  /** The fence of each source that has one, as it is now. */
  public Map<SourceName, Fence> read(Set<SourceName> sources) {
    return read(sources, SourceFences::key);
  }

  /** The fences that are kept under the keys of some things. */
  public <K> Map<K, Fence> read(Set<K> sought, Function<K, String> key) {
    Map<String, K> byKey = sought.stream().collect(toMap(key, each -> each));
    Map<K, Fence> fences = new HashMap<>();
    String table = keyspace.names().of(Bookkeeping.SOURCE_FENCES);
    String query = "SELECT digest, raised, finished FROM " + table + " WHERE digest IN ?";
    for (Row row : keyspace.cql().rowsIn(List.of(query), byKey.keySet())) {
      fences.put(
          requireNonNull(byKey.get(Cql.text(row, 0))), new Fence(row.getLong(1), row.getLong(2)));
    }
    return fences;
  }

  /** The stamp up to which each claim's source has been wholly retracted, or 0. */
  public ToLongFunction<TripleRow> finished(Collection<TripleRow> claims) {
    Map<SourceName, Fence> fences =
        read(
            claims.stream()
                .filter(TripleRow::hasSource)
                .map(TripleRow::sourceName)
                .collect(toSet()));
    return claim -> fences.getOrDefault(claim.sourceName(), Fence.NONE).finished();
  }

  /**
   * Those of some inserts that a retraction has overtaken, as of now, each with its stamp. Inserts
   * above all of their collection's retractions cost one read between them.
   */
  public Map<TripleRow, Long> retracted(Map<TripleRow, Long> inserts) {
    Map<SourceName, Long> lowest = new HashMap<>();
    inserts.forEach(
        (claim, stamp) -> {
          if (claim.hasSource()) {
            lowest.merge(claim.sourceName(), stamp, Math::min);
          }
        });
    Set<String> collections = lowest.keySet().stream().map(SourceName::collection).collect(toSet());
    Map<String, Fence> highest = read(collections, SourceFences::key);
    lowest
        .entrySet()
        .removeIf(
            e -> e.getValue() > highest.getOrDefault(e.getKey().collection(), Fence.NONE).raised());
    if (lowest.isEmpty()) {
      return Map.of();
    }
    Map<SourceName, Fence> fences = read(lowest.keySet());
    Map<TripleRow, Long> retracted = new HashMap<>();
    inserts.forEach(
        (claim, stamp) -> {
          Fence fence = fences.get(claim.sourceName());
          if (fence != null && stamp <= fence.raised()) {
            retracted.put(claim, fence.raised());
          }
        });
    return retracted;
  }

  /** Those of some claims whose triple was lately removed, whoever asserted it, with that stamp. */
  public Map<TripleRow, Long> erased(Set<TripleRow> claims) {
    Map<TripleRow, Long> triples =
        marks(claims.stream().map(TripleRow::withoutSource).collect(toSet()));
    Map<TripleRow, Long> erased = new HashMap<>();
    for (TripleRow claim : claims) {
      erased.compute(claim, (same, none) -> triples.get(claim.withoutSource()));
    }
    return erased;
  }

  /** The stamp of the last removal of each of these triples or claims that is marked. */
  public Map<TripleRow, Long> marks(Set<TripleRow> removed) {
    Map<TripleRow, Long> marks = new HashMap<>();
    read(removed, SourceFences::key).forEach((row, fence) -> marks.put(row, fence.finished()));
    return marks;
  }

  /** The highest of those in each collection, where writers have to look for them. */
  public Map<String, Long> lastErased(Set<String> collections) {
    Map<String, Long> last = new HashMap<>();
    read(collections, SourceFences::key).forEach((name, fence) -> last.put(name, fence.finished()));
    return last;
  }

  /** The stamp of each retraction that is running or was interrupted. It reads every fence. */
  public Map<SourceName, Long> unfinished(KeyspaceState state, Predicate<String> collections) {
    Map<SourceName, Long> unfinished = new HashMap<>();
    if (state.has(Bookkeeping.SOURCE_FENCES)
        && !SourcedLayout.among(state.migration().layouts().both()).isEmpty()) {
      Rows fences = keyspace.scan(Plan.whole(Bookkeeping.SOURCE_FENCES));
      fences.forEach(
          row -> {
            if (!row.text(4).isEmpty() && collections.test(row.text(3))) {
              unfinished.put(new SourceName(row.text(3), row.text(4)), (Long) row.values().get(1));
            }
          });
    }
    return unfinished;
  }

  /** The key of the fence that is raised with that of any source in a collection. */
  public static String key(String collection) {
    return digest(collection, "");
  }

  public static String key(SourceName source) {
    return digest(source.collection(), source.source());
  }

  public static String key(TripleRow row) {
    String triple = digest(row.collection(), row.triple().s(), row.triple().p(), row.triple().o());
    return row.hasSource() ? digest(row.collection(), row.source(), triple) : triple;
  }

  public static String digest(String... texts) {
    try {
      MessageDigest digest = MessageDigest.getInstance("SHA-256");
      for (String text : texts) {
        digest.update(text.getBytes(UTF_8));
        digest.update((byte) 0xFF); // No UTF-8 holds this byte.
      }
      return HexFormat.of().formatHex(digest.digest());
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }
}
