package io.triplesink.graph.internal.engine.sharded;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.triplesink.graph.internal.claim.Caches;
import io.triplesink.graph.internal.claim.StoredClaim;
import io.triplesink.graph.internal.toolkit.Keyspace;
import io.triplesink.graph.internal.toolkit.rows.Table;
import io.triplesink.graph.internal.toolkit.rows.TableRow;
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
  private static final int CLAIMS_OF_A_TRIPLE = 16;
  private static final BinaryOperator<Map.Entry<Overflow, Long>> LATEST =
      BinaryOperator.maxBy(Map.Entry.comparingByValue());

  private final Keyspace keyspace;
  private final ShardedLayout layout;
  private final Set<List<String>> hot =
      Collections.newSetFromMap(
          Caches.ofMebibytes(32, Placement::length).<List<String>, Boolean>build().asMap());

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
    for (Map.Entry<StoredClaim, Long> claim : claims.entrySet()) {
      for (TableRow home : rows.apply(claim.getKey())) {
        keyspace.longRows().notice(home);
        Overflow last = null;
        for (Overflow overflow : layout.overflows(home)) {
          List<String> prefix = overflow.prefix();
          if (!hot.contains(prefix)) {
            break;
          }
          // At its rows' highest stamp, so that no deletion takes it and leaves one of them.
          markers.merge(prefix, Map.entry(overflow, claim.getValue()), LATEST);
          last = overflow;
        }
        out.accept(last == null ? home : last.row(), claim.getValue());
      }
    }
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
    return keyspace
        .first(place.crowd(), place.limit(), false)
        .thenCompose(rows -> isCrowded(place, rows))
        .handle((crowded, failure) -> failure == null && crowded && hot.add(place.prefix()));
  }

  /** The claims of one triple stay together, so to spread a few would only cost their readers. */
  private CompletableFuture<Boolean> isCrowded(Overflow place, List<TableRow> rows) {
    boolean marked = rows.stream().limit(1).anyMatch(place.marker()::equals);
    if (marked || rows.size() < place.limit()) {
      return completedFuture(marked);
    }
    int enough = Math.max(1, place.limit() / CLAIMS_OF_A_TRIPLE);
    return keyspace
        .first(place.triples(), enough, false)
        .thenApply(found -> found.size() == enough);
  }

  private static int length(List<String> prefix) {
    return prefix.stream().mapToInt(String::length).sum();
  }
}
