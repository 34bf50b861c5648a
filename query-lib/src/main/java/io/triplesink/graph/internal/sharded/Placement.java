package io.triplesink.graph.internal.sharded;

import com.github.benmanes.caffeine.cache.Caffeine;
import io.triplesink.graph.internal.claim.StoredClaim;
import io.triplesink.graph.internal.keyspace.Keyspace;
import io.triplesink.graph.internal.read.Plan;
import io.triplesink.graph.internal.table.Table;
import io.triplesink.graph.internal.table.TableRow;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.ObjLongConsumer;

/**
 * Chooses where each inserted row goes, among its home and its overflows. It keeps no counts: for a
 * sample of the rows it looks whether their prefix is crowded, and it remembers those that are.
 * What it gets wrong costs balance or a read, never a row, since a write carries the markers it
 * relies on.
 */
final class Placement {
  private static final int REMEMBERED_BYTES = 32 << 20;
  private static final int ENTRY_BYTES = 200;
  private static final int CLAIMS_OF_A_TRIPLE = 16;
  private static final BinaryOperator<Map.Entry<Overflow, Long>> LATEST =
      BinaryOperator.maxBy(Map.Entry.comparingByValue());

  private final Keyspace keyspace;
  private final ShardedLayout layout;
  private final Set<List<String>> hot =
      Collections.newSetFromMap(
          Caffeine.newBuilder()
              .maximumWeight(REMEMBERED_BYTES)
              .<List<String>, Boolean>weigher(
                  (prefix, present) -> ENTRY_BYTES + prefix.stream().mapToInt(String::length).sum())
              .executor(Runnable::run)
              .build()
              .asMap());

  Placement(Keyspace keyspace, ShardedLayout layout) {
    this.layout = layout;
    this.keyspace = keyspace;
  }

  /**
   * Passes on some rows of each claim, and their markers, with stamps.
   *
   * @param early takes the markers that have to land before the rows. A retraction spares a claim
   *     whose listing is newer, and would lose sight of it if it took an older marker over that.
   */
  void place(
      Map<StoredClaim, Long> claims,
      Function<StoredClaim, List<TableRow>> rows,
      ObjLongConsumer<TableRow> early,
      ObjLongConsumer<TableRow> out) {
    learn(claims.keySet(), rows);
    Map<List<String>, Map.Entry<Overflow, Long>> markers = new LinkedHashMap<>();
    claims.forEach(
        (claim, stamp) -> {
          for (TableRow home : rows.apply(claim)) {
            keyspace.longRows().notice(home);
            Overflow last = null;
            for (Overflow overflow : layout.overflows(home)) {
              List<String> prefix = overflow.prefix();
              if (!hot.contains(prefix)) {
                break;
              }
              // At its rows' highest stamp, so that no deletion takes it and leaves one of them.
              markers.merge(prefix, Map.entry(overflow, stamp), LATEST);
              last = overflow;
            }
            out.accept(last == null ? home : last.row(), stamp);
          }
        });
    for (Map.Entry<Overflow, Long> used : markers.values()) {
      TableRow marker = used.getKey().marker();
      (marker.table().role() == Table.Role.SOURCES ? early : out).accept(marker, used.getValue());
    }
  }

  /** Each crowd is sampled about once while it forms. */
  private void learn(Set<StoredClaim> claims, Function<StoredClaim, List<TableRow>> rows) {
    List<Overflow> any = layout.overflows(layout.rows(claims.iterator().next()).get(0));

    List<List<Overflow>> samples =
        claims.stream()
            .filter(claim -> ThreadLocalRandom.current().nextInt(any.get(0).limit()) == 0)
            .flatMap(claim -> rows.apply(claim).stream())
            .map(layout::overflows)
            .toList();
    for (int level = 0; level < any.size(); level++) {
      Map<List<String>, Overflow> unknown = new HashMap<>();
      for (List<Overflow> places : samples) {
        if ((level == 0 || hot.contains(places.get(level - 1).prefix()))
            && !hot.contains(places.get(level).prefix())) {
          unknown.put(places.get(level).prefix(), places.get(level));
        }
      }
      keyspace.cql().forEach(unknown.values(), this::probe);
    }
  }

  private CompletableFuture<Boolean> probe(Overflow place) {
    return first(Plan.of(place.crowd()), place.limit())
        .thenCompose(
            rows -> {
              boolean marked = rows.stream().limit(1).anyMatch(place.marker()::equals);
              return marked || rows.size() < place.limit()
                  ? CompletableFuture.completedFuture(marked)
                  : hasManyTriples(place);
            })
        .thenApply(crowded -> crowded && hot.add(place.prefix()));
  }

  /** The claims of one triple stay together, so to spread a few would only cost their readers. */
  private CompletableFuture<Boolean> hasManyTriples(Overflow place) {
    int enough = Math.max(1, place.limit() / CLAIMS_OF_A_TRIPLE);
    return first(place.triples(), enough).thenApply(rows -> rows.size() == enough);
  }

  private CompletableFuture<List<TableRow>> first(Plan plan, int limit) {
    return keyspace.first(plan, limit, true);
  }
}
