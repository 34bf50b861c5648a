package io.triplesink.graph.internal.write;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.datastax.oss.driver.api.core.cql.Row;
import io.triplesink.graph.internal.cql.Cql;
import io.triplesink.graph.internal.fence.Fence;
import io.triplesink.graph.internal.fence.Fences;
import io.triplesink.graph.internal.schema.Bookkeeping;
import io.triplesink.graph.internal.schema.Keyspace;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/**
 * What a writer knows of the collections that it has just written: their fences, and the dates in
 * {@code collection_metadata}, which each write carries forward.
 */
final class Catalog {
  private static final long MAX_AGE_NANOS = Duration.ofSeconds(10).toNanos();
  private static final int MOST_ENTRIES = 50_000;

  /** A date with its own stamp and expiry, as Cassandra counts it. */
  private static final int DATE_CELL_BYTES = 28;

  /** One collection, as read at a {@link System#nanoTime}. */
  record Known(long raised, Instant created, long readAt) {}

  private final Cql cql;
  private final Fences fences;
  private final String metadata;
  private final Map<String, Known> known = new ConcurrentHashMap<>();

  Catalog(Keyspace keyspace, Fences fences) {
    this.cql = keyspace.cql();
    this.fences = fences;
    this.metadata = keyspace.names().of(Bookkeeping.METADATA);
  }

  /** What was true of each collection within the last seconds. */
  Function<String, Known> recent(Set<String> collections) {
    long now = System.nanoTime();
    Map<String, Known> found = new HashMap<>();
    Set<String> stale = new HashSet<>();
    for (String collection : collections) {
      Known entry = known.get(collection);
      if (entry == null || now - entry.readAt() > MAX_AGE_NANOS) {
        stale.add(collection);
      } else {
        found.put(collection, entry);
      }
    }
    if (!stale.isEmpty()) {
      found.putAll(read(stale, now));
    }
    return collection -> requireNonNull(found.get(collection));
  }

  /** Each collection's raised stamp as it is now. */
  ToLongFunction<String> raisedNow(Set<String> collections) {
    Map<String, Fence> now = fences.read(collections);
    now.forEach(
        (name, fence) ->
            known.computeIfPresent(name, (c, old) -> old.raised() < fence.raised() ? null : old));
    return collection -> requireNonNull(now.get(collection)).raised();
  }

  /** The row that lists a collection until a deletion at or after this stamp. */
  Mutation listing(String collection, Instant created, long stamp) {
    PreparedStatement insert =
        cql.prepare(
            "INSERT INTO "
                + metadata
                + " (collection, created_at) VALUES (?, ?) USING TIMESTAMP ?");
    return new Mutation(
        Bookkeeping.METADATA.name(),
        List.of(collection),
        DATE_CELL_BYTES,
        () -> insert.bind(collection, created, stamp));
  }

  private Map<String, Known> read(Set<String> collections, long now) {
    Map<String, Instant> created = new HashMap<>();
    for (Row row :
        cql.rowsIn(
            List.of("SELECT collection, created_at FROM " + metadata + " WHERE collection IN ?"),
            collections)) {
      created.put(Cql.text(row, 0), requireNonNullElse(row.getInstant(1), Instant.now()));
    }
    Map<String, Known> read = new HashMap<>();
    for (Map.Entry<String, Fence> fence : fences.read(collections).entrySet()) {
      Instant date = created.getOrDefault(fence.getKey(), Instant.now());
      read.put(fence.getKey(), new Known(fence.getValue().raised(), date, now));
    }
    if (known.size() > MOST_ENTRIES) {
      known.clear();
    }
    known.putAll(read);
    return read;
  }
}
