package io.triplesink.graph.internal.toolkit.fence;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import com.datastax.oss.driver.api.core.cql.Row;
import io.triplesink.graph.internal.claim.Digests;
import io.triplesink.graph.internal.claim.Inserts;
import io.triplesink.graph.internal.claim.Stamps;
import io.triplesink.graph.internal.claim.StoredClaim;
import io.triplesink.graph.internal.toolkit.Bookkeeping;
import io.triplesink.graph.internal.toolkit.Keyspace;
import io.triplesink.graph.internal.toolkit.Mutation;
import io.triplesink.graph.internal.toolkit.cql.Cql;
import io.triplesink.graph.internal.toolkit.rows.Plan;
import io.triplesink.graph.internal.toolkit.rows.Table;
import io.triplesink.graph.internal.toolkit.rows.TableRow;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;

/**
 * The one kind of fence, for collections, sources and erased triples alike. A stamp is written at
 * its own value, so that the highest wins in whatever order they land.
 *
 * @param key a thing's row in the table
 */
public record Fences<K>(Keyspace keyspace, Table table, Function<K, String> key) {
  public static Fences<String> ofCollections(Keyspace keyspace) {
    return new Fences<>(keyspace, Bookkeeping.FENCES, collection -> collection);
  }

  /**
   * Fences under digests of some texts, so that a name which has been erased does not stay there.
   */
  public static <K> Fences<K> digested(Keyspace keyspace, Function<K, List<String>> texts) {
    return new Fences<>(keyspace, Bookkeeping.SOURCE_FENCES, texts.andThen(Fences::digest));
  }

  /**
   * For each collection, <em>raised</em> is the highest stamp of its retractions, and
   * <em>finished</em> that of its erasures. An insert above them need not look for either.
   */
  public static Fences<String> summaries(Keyspace keyspace) {
    return digested(keyspace, collection -> List.of(collection, ""));
  }

  public static String digest(List<String> texts) {
    return HexFormat.of().formatHex(Digests.of(Digests.named("SHA-256"), texts));
  }

  /** The fences of some things, as they are now. */
  public Function<K, Fence> read(Collection<K> sought) {
    Map<String, List<K>> byKey = sought.stream().distinct().collect(groupingBy(key));
    Map<K, Fence> fences = new HashMap<>();
    String name = table.columns().get(0).name();
    String query =
        "SELECT " + name + ", raised, finished FROM " + keyspace.nameOf(table) + " WHERE " + name;
    for (Row row : keyspace.cql().rowsIn(List.of(query + " IN ?"), byKey.keySet())) {
      Fence fence = new Fence(row.getLong(1), row.getLong(2));
      requireNonNull(byKey.get(Cql.text(row, 0))).forEach(each -> fences.put(each, fence));
    }
    return each -> fences.getOrDefault(each, Fence.NONE);
  }

  public Fence of(K one) {
    return read(List.of(one)).apply(one);
  }

  /** The stamp of each chosen row that is raised above where it is finished. It reads them all. */
  public Map<TableRow, Long> unfinished(Predicate<TableRow> chosen) {
    List<TableRow> rows = new ArrayList<>();
    for (List<TableRow> page : keyspace.pages(Plan.whole(table))) {
      page.stream().filter(chosen.and(row -> stamp(row, 1) > stamp(row, 2))).forEach(rows::add);
    }
    return Stamps.of(rows, row -> stamp(row, 1));
  }

  private static long stamp(TableRow row, int column) {
    return row.values().get(column) instanceof Long stamp ? stamp : 0;
  }

  public List<Mutation> raising(Map<K, Long> stamps) {
    return setting("raised", stamps, 0);
  }

  public List<Mutation> finishing(Map<K, Long> stamps) {
    return setting("finished", stamps, 0);
  }

  /** Raises a column for some seconds, or with 0 for good. */
  public List<Mutation> setting(String column, Map<K, Long> stamps, int seconds) {
    List<Mutation> updates = new ArrayList<>();
    stamps.forEach(
        (each, at) -> updates.add(row(each, at, seconds, Map.of(column, Optional.of(at)))));
    return updates;
  }

  Mutation row(K one, long stamp, int seconds, Map<String, Optional<?>> columns) {
    return keyspace.mutations().update(table, List.of(key.apply(one)), stamp, seconds, columns);
  }

  /**
   * Those of some claims that are not above the summary of their collection, by one of its stamps.
   */
  public static Map<StoredClaim, Long> below(
      Keyspace keyspace, Inserts claims, ToLongFunction<Fence> stamp) {
    Function<String, Fence> highest = summaries(keyspace).read(claims.collections());
    return claims.until(collection -> stamp.applyAsLong(highest.apply(collection)));
  }
}
