package io.triplesink.graph.internal.fence;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import com.datastax.oss.driver.api.core.cql.Row;
import io.triplesink.graph.internal.cql.Cql;
import io.triplesink.graph.internal.keyspace.Bookkeeping;
import io.triplesink.graph.internal.keyspace.Keyspace;
import io.triplesink.graph.internal.read.Plan;
import io.triplesink.graph.internal.table.Table;
import io.triplesink.graph.internal.table.TableRow;
import io.triplesink.graph.internal.write.Mutation;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ObjLongConsumer;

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

  /** The fences of some things, as they are now. */
  public Function<K, Fence> read(Collection<K> sought) {
    Map<String, List<K>> byKey = sought.stream().distinct().collect(groupingBy(key));
    Map<K, Fence> fences = new HashMap<>();
    String query =
        "SELECT %1$s, raised, finished FROM %2$s WHERE %1$s IN ?"
            .formatted(table.columns().get(0).name(), keyspace.names().of(table));
    for (Row row : keyspace.cql().rowsIn(List.of(query), byKey.keySet())) {
      requireNonNull(byKey.get(Cql.text(row, 0)))
          .forEach(each -> fences.put(each, new Fence(row.getLong(1), row.getLong(2))));
    }
    return each -> fences.getOrDefault(each, Fence.NONE);
  }

  public Fence of(K one) {
    return read(List.of(one)).apply(one);
  }

  /** Passes on each row that is raised above where it is finished. It reads the whole table. */
  public void forEachUnfinished(ObjLongConsumer<TableRow> action) {
    keyspace
        .scan(Plan.whole(table))
        .forEach(
            row -> {
              if (row.values().get(1) instanceof Long raised
                  && !(row.values().get(2) instanceof Long finished && finished >= raised)) {
                action.accept(row, raised);
              }
            });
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
        (each, stamp) ->
            updates.add(
                keyspace
                    .mutations()
                    .update(
                        table,
                        key.apply(each),
                        stamp,
                        seconds,
                        Map.of(column, Optional.of(stamp)))));
    return updates;
  }
}
