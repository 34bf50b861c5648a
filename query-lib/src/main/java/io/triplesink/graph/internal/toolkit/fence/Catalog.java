package io.triplesink.graph.internal.toolkit.fence;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.datastax.oss.driver.api.core.cql.Row;
import com.github.benmanes.caffeine.cache.Cache;
import io.triplesink.graph.internal.claim.Caches;
import io.triplesink.graph.internal.claim.Inserts;
import io.triplesink.graph.internal.claim.StoredClaim;
import io.triplesink.graph.internal.toolkit.Bookkeeping;
import io.triplesink.graph.internal.toolkit.Keyspace;
import io.triplesink.graph.internal.toolkit.Mutation;
import io.triplesink.graph.internal.toolkit.cql.Cql;
import io.triplesink.graph.internal.toolkit.rows.TableRow;
import io.triplesink.graph.text.Printable;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What a writer knows of the collections that it has just written: their fences, and the dates in
 * {@code collection_metadata}, which each write carries forward.
 */
public final class Catalog {
  private static final Logger LOG = LoggerFactory.getLogger(Catalog.class);

  private static final String DELETION = "the deletion of";

  private record Known(long raised, Instant created) {}

  private final Keyspace keyspace;
  private final Cache<String, Known> known =
      Caches.ofEntries(50_000).expireAfterWrite(Duration.ofSeconds(10)).build();

  public Catalog(Keyspace keyspace) {
    this.keyspace = keyspace;
  }

  /** The inserts that are newer than their collection's last deletion, as of some seconds ago. */
  public Inserts aboveKnownFence(Inserts inserts) {
    Map<String, Known> recent = known.getAll(inserts.collections(), this::read);
    return drop(
        inserts, inserts.until(name -> requireNonNull(recent.get(name)).raised()), DELETION);
  }

  /** The same, by the fences as they are now. */
  public Inserts aboveFreshFence(Inserts inserts) {
    Function<String, Fence> now = Fences.ofCollections(keyspace).read(inserts.collections());
    Map<StoredClaim, Long> late = inserts.until(name -> now.apply(name).raised());
    known.invalidateAll(StoredClaim.collections(late.keySet()));
    return drop(inserts, late, DELETION);
  }

  /**
   * The inserts without some that a fence has stopped, which are counted and logged with a cause.
   */
  public Inserts drop(Inserts inserts, Map<StoredClaim, Long> late, String cause) {
    Map<String, Integer> dropped = new HashMap<>();
    late.keySet().forEach(claim -> dropped.merge(claim.collection(), 1, Integer::sum));
    dropped.forEach(
        (collection, count) -> {
          keyspace.listener().droppedAtFence(count);
          String where = Printable.quoted(collection) + " in keyspace " + keyspace.name();
          LOG.info("Dropped {} inserts that are older than {} collection {}", count, cause, where);
        });
    return inserts.without(late.keySet());
  }

  /** The rows that list some collections, each until a deletion at or after its stamp. */
  public List<Mutation> listings(Map<String, Long> highest) {
    Map<String, Known> recent = known.getAll(highest.keySet(), this::read);
    Function<String, List<Object>> cells =
        name -> List.of(name, requireNonNull(recent.get(name)).created());
    return keyspace
        .mutations()
        .inserts(highest, name -> List.of(new TableRow(Bookkeeping.METADATA, cells.apply(name))));
  }

  private Map<String, Known> read(Set<? extends String> names) {
    List<String> collections = List.copyOf(names);
    Map<String, Instant> created = new HashMap<>();
    String select =
        "SELECT collection, created_at FROM %s WHERE collection IN ?"
            .formatted(keyspace.nameOf(Bookkeeping.METADATA));
    for (Row row : keyspace.cql().rowsIn(List.of(select), collections)) {
      created.put(Cql.text(row, 0), requireNonNullElse(row.getInstant(1), Instant.now()));
    }
    Function<String, Fence> fences = Fences.ofCollections(keyspace).read(collections);
    Map<String, Known> read = new HashMap<>();
    for (String name : collections) {
      Instant since = created.getOrDefault(name, Instant.now());
      read.put(name, new Known(fences.apply(name).raised(), since));
    }
    return read;
  }
}
