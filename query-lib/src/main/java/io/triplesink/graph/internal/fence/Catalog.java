package io.triplesink.graph.internal.fence;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import com.datastax.oss.driver.api.core.cql.Row;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.triplesink.graph.internal.claim.ChangeSet;
import io.triplesink.graph.internal.claim.StoredClaim;
import io.triplesink.graph.internal.cql.Cql;
import io.triplesink.graph.internal.keyspace.Bookkeeping;
import io.triplesink.graph.internal.keyspace.Keyspace;
import io.triplesink.graph.internal.table.TableRow;
import io.triplesink.graph.internal.write.Mutation;
import io.triplesink.graph.text.Printable;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What a writer knows of the collections that it has just written: their fences, and the dates in
 * {@code collection_metadata}, which each write carries forward.
 */
public final class Catalog {
  private static final Logger LOG = LoggerFactory.getLogger(Catalog.class);

  private record Known(long raised, Instant created) {}

  private final Keyspace keyspace;
  private final Cache<String, Known> known =
      Caffeine.newBuilder()
          .maximumSize(50_000)
          .expireAfterWrite(Duration.ofSeconds(10))
          .executor(Runnable::run)
          .build();

  public Catalog(Keyspace keyspace) {
    this.keyspace = keyspace;
  }

  /** The inserts that are newer than their collection's last deletion, as of some seconds ago. */
  public Map<StoredClaim, Long> dropDeleted(Map<StoredClaim, Long> inserts) {
    Map<String, Known> recent = known.getAll(StoredClaim.collections(inserts.keySet()), this::read);
    return drop(
        inserts,
        claim -> requireNonNull(recent.get(claim.collection())).raised(),
        "the deletion of");
  }

  /** The same, by the fences as they are now. */
  public Map<StoredClaim, Long> dropDeletedNow(Map<StoredClaim, Long> inserts) {
    Function<String, Fence> now =
        Fences.ofCollections(keyspace).read(StoredClaim.collections(inserts.keySet()));
    Map<StoredClaim, Long> kept =
        drop(inserts, claim -> now.apply(claim.collection()).raised(), "the deletion of");
    if (kept.size() < inserts.size()) {
      known.invalidateAll(StoredClaim.collections(inserts.keySet()));
    }
    return kept;
  }

  /** The inserts that are above their fences. The others are counted and logged, with the cause. */
  public Map<StoredClaim, Long> drop(
      Map<StoredClaim, Long> inserts, ToLongFunction<StoredClaim> raised, String cause) {
    Predicate<Map.Entry<StoredClaim, Long>> fenced =
        insert -> insert.getValue() <= raised.applyAsLong(insert.getKey());
    Map<String, Long> dropped =
        inserts.entrySet().stream()
            .filter(fenced)
            .collect(groupingBy(insert -> insert.getKey().collection(), Collectors.counting()));
    if (dropped.isEmpty()) {
      return inserts;
    }
    dropped.forEach(
        (collection, count) -> {
          keyspace.listener().droppedAtFence(count.intValue());
          LOG.info(
              "Dropped {} inserts that are older than {} collection {} in keyspace {}",
              count,
              cause,
              Printable.quoted(collection),
              keyspace.name());
        });
    Map<StoredClaim, Long> kept = new LinkedHashMap<>(inserts);
    kept.entrySet().removeIf(fenced);
    return kept;
  }

  /** The rows that list the collections of some inserts, until a deletion at or after those. */
  public List<Mutation> listings(Map<StoredClaim, Long> inserts) {
    Map<String, Long> highest = ChangeSet.highest(inserts, StoredClaim::collection);
    Map<String, Known> recent = known.getAll(highest.keySet(), this::read);
    return keyspace
        .mutations()
        .inserts(
            highest,
            name ->
                List.of(
                    new TableRow(
                        Bookkeeping.METADATA,
                        List.of(name, requireNonNull(recent.get(name)).created()))));
  }

  private Map<String, Known> read(Set<? extends String> names) {
    List<String> collections = List.copyOf(names);
    Map<String, Instant> created = new HashMap<>();
    String select =
        "SELECT collection, created_at FROM %s WHERE collection IN ?"
            .formatted(keyspace.names().of(Bookkeeping.METADATA));
    for (Row row : keyspace.cql().rowsIn(List.of(select), collections)) {
      created.put(Cql.text(row, 0), requireNonNullElse(row.getInstant(1), Instant.now()));
    }
    Function<String, Fence> fences = Fences.ofCollections(keyspace).read(collections);
    return collections.stream()
        .collect(
            toMap(
                name -> name,
                name ->
                    new Known(
                        fences.apply(name).raised(), created.getOrDefault(name, Instant.now()))));
  }
}
