package io.triplesink.graph.internal.verify;

import io.triplesink.graph.internal.claim.StoredClaim;
import io.triplesink.graph.internal.engine.TableEngine;
import io.triplesink.graph.internal.table.Table;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The tables that hold a claim now, where a lookup would find it.
 *
 * @param stamp the highest that any of them has for it, or 0
 */
record Holders(List<Table> tables, long stamp) {
  private static final Holders NONE = new Holders(List.of(), 0);

  /** Those of some claims that any table of some engines holds. */
  static Map<StoredClaim, Holders> of(List<TableEngine> engines, Collection<StoredClaim> claims) {
    Map<StoredClaim, Holders> holders = new LinkedHashMap<>();
    for (TableEngine engine : engines) {
      for (Table table : engine.layout().tables()) {
        in(engine, table, claims)
            .forEach(
                (claim, stamp) ->
                    holders.put(claim, holders.getOrDefault(claim, NONE).and(table, stamp)));
      }
    }
    return holders;
  }

  /** Those that one table holds. A row that reads as another triple is not theirs. */
  static Map<StoredClaim, Long> in(
      TableEngine engine, Table table, Collection<StoredClaim> claims) {
    return engine.stamps(
        table,
        claims.stream()
            .filter(claim -> engine.layout().asRead(claim).equals(claim.cellsOnly()))
            .toList());
  }

  /** Those that some tables hold and others lack. */
  static Map<StoredClaim, Holders> differing(
      List<TableEngine> engines, Collection<StoredClaim> claims) {
    Map<StoredClaim, Holders> differing = of(engines, claims);
    differing
        .entrySet()
        .removeIf(
            e ->
                e.getValue().isStale()
                    || engines.stream()
                        .allMatch(engine -> e.getValue().isWholeIn(engine, e.getKey())));
    for (TableEngine engine : engines.size() > 1 ? engines : List.<TableEngine>of()) {
      // One layout may hold whole, in a spelling of its own, what is whole in the other.
      Set<StoredClaim> spelled = new HashSet<>();
      engine.forEachClaim(
          differing.keySet(),
          page ->
              page.keySet().stream()
                  .filter(claim -> claim.spelling() != null)
                  .forEach(spelled::add));
      of(List.of(engine), spelled)
          .forEach(
              (other, held) ->
                  differing.computeIfPresent(
                      other.cellsOnly(),
                      (claim, own) ->
                          held.isWholeIn(engine, other)
                                  && Collections.disjoint(own.tables, engine.layout().tables())
                                  && engines.stream().anyMatch(each -> own.isWholeIn(each, claim))
                              ? null
                              : own));
    }
    return differing;
  }

  /** Whether it is only listed under its source, which proves nothing. */
  boolean isStale() {
    return tables.stream().allMatch(table -> table.role() == Table.Role.SOURCES);
  }

  private boolean isWholeIn(TableEngine engine, StoredClaim claim) {
    return engine.layout().tables().stream()
        .filter(table -> table.takes(claim))
        .allMatch(tables::contains);
  }

  private Holders and(Table table, long written) {
    long highest = table.role() == Table.Role.SOURCES ? stamp : Math.max(stamp, written);
    return new Holders(Stream.concat(tables.stream(), Stream.of(table)).toList(), highest);
  }
}
