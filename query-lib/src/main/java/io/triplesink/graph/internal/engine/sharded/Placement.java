package io.triplesink.graph.internal.engine.sharded;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.triplesink.graph.internal.claim.Caches;
import io.triplesink.graph.internal.claim.Inserts;
import io.triplesink.graph.internal.claim.StoredClaim;
import io.triplesink.graph.internal.toolkit.Keyspace;
import io.triplesink.graph.internal.toolkit.rows.Plan;
import io.triplesink.graph.internal.toolkit.rows.Table;
import io.triplesink.graph.internal.toolkit.rows.TableRow;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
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

  private final Keyspace keyspace;
  private final ShardedLayout layout;
  private final Set<Overflow.Prefix> hot =
      Collections.newSetFromMap(
          Caches.ofMebibytes(32, Overflow.Prefix::length)
              .<Overflow.Prefix, Boolean>build()
              .asMap());

  /** A marker that some rows rely on. */
  private static final class Marker {
    final TableRow row;

    /** Their highest stamp, so that no deletion takes it and leaves one of them. */
    long stamp;

    Marker(TableRow row) {
      this.row = row;
    }
  }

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
      Inserts claims,
      Function<StoredClaim, List<TableRow>> rows,
      ObjLongConsumer<TableRow> early,
      ObjLongConsumer<TableRow> out) {
    learn(claims, rows);
    Map<Overflow.Prefix, Marker> markers = new LinkedHashMap<>();
    claims.forEach(
        (claim, stamp) -> {
          for (TableRow home : rows.apply(claim)) {
            keyspace.longRows().notice(home);
            out.accept(placed(home, stamp, markers), stamp);
          }
        });
    for (Marker marker : markers.values()) {
      (marker.row.table().role() == Table.Role.SOURCES ? early : out)
          .accept(marker.row, marker.stamp);
    }
  }

  private TableRow placed(TableRow home, long stamp, Map<Overflow.Prefix, Marker> markers) {
    Overflow first = new Overflow(layout, home, false);
    if (!use(first, stamp, markers)) {
      return home;
    }
    Overflow pair = new Overflow(layout, home, true);
    return (use(pair, stamp, markers) ? pair : first).row();
  }

  /** Tells whether a place is in use, and if so notes its marker. */
  private boolean use(Overflow place, long stamp, Map<Overflow.Prefix, Marker> markers) {
    Overflow.Prefix prefix = place.prefix();
    Marker marker = markers.get(prefix);
    if (marker == null) {
      if (!hot.contains(prefix)) {
        return false;
      }
      marker = new Marker(place.marker());
      markers.put(prefix, marker);
    }
    marker.stamp = Math.max(marker.stamp, stamp);
    return true;
  }

  /** Each crowd is sampled about once while it forms. */
  private void learn(Inserts claims, Function<StoredClaim, List<TableRow>> rows) {
    List<List<Overflow>> samples =
        claims.sample(Overflow.limit(layout.shards())).stream()
            .flatMap(claim -> rows.apply(claim).stream())
            .map(layout::overflows)
            .toList();
    for (int level = 0; level < Overflow.LEVELS; level++) {
      Map<Overflow.Prefix, Overflow> unknown = new HashMap<>();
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
        .first(place.crowd(), 1, false)
        .thenCompose(
            first -> first.contains(place.marker()) ? completedFuture(true) : isCrowded(place))
        .handle((crowded, failure) -> failure == null && crowded && hot.add(place.prefix()));
  }

  /** The claims of one triple stay together, so to spread a few would only cost their readers. */
  private CompletableFuture<Boolean> isCrowded(Overflow place) {
    int triples = Math.max(1, place.limit() / CLAIMS_OF_A_TRIPLE);
    return hasRows(place.triples(), triples)
        .thenCompose(
            enough -> enough ? hasRows(place.crowd(), place.limit()) : completedFuture(false));
  }

  private CompletableFuture<Boolean> hasRows(Plan plan, int count) {
    return keyspace.first(plan, count, false).thenApply(found -> found.size() == count);
  }
}
