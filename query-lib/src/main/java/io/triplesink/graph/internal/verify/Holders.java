package io.triplesink.graph.internal.verify;

import io.triplesink.graph.internal.claim.StoredClaim;
import io.triplesink.graph.internal.engine.TableEngine;
import io.triplesink.graph.internal.toolkit.rows.Filter;
import io.triplesink.graph.internal.toolkit.rows.Table;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The tables that hold a claim now, where a lookup would find it.
 *
 * @param stamp the highest that any of them has for it, or 0
 * @param properties those that were written last
 * @param outdated those of the tables that have others
 */
record Holders(List<Table> tables, long stamp, String properties, List<Table> outdated) {
  private static final Holders NONE = new Holders(List.of(), 0, "", List.of());

  /** Those of some claims that any table of some engines holds. */
  static Map<StoredClaim, Holders> of(List<TableEngine> engines, Collection<StoredClaim> claims) {
    Map<StoredClaim, Holders> holders = new LinkedHashMap<>();
    for (TableEngine engine : engines) {
      for (Table table : engine.layout().tables()) {
        Map<StoredClaim, Long> held = in(engine, table, claims);
        held.forEach(
            (claim, at) ->
                holders.put(
                    claim, holders.getOrDefault(claim, NONE).and(table, at, claim.properties())));
      }
    }
    return holders;
  }

  /** Those that one table holds. A row that reads as another triple is not theirs. */
  static Map<StoredClaim, Long> in(
      TableEngine engine, Table table, Collection<StoredClaim> claims) {
    return engine.stamps(table, claims.stream().filter(engine.layout()::readsAsGiven).toList());
  }

  /** Those that some tables hold and others lack. */
  static Map<StoredClaim, Holders> differing(
      List<TableEngine> engines, Collection<StoredClaim> claims) {
    Map<StoredClaim, Holders> differing = of(engines, claims);
    differing.values().removeIf(Holders::isStale);
    differing.entrySet().removeIf(e -> e.getValue().wholeIn(engines, e.getKey()) == engines.size());
    for (TableEngine engine : engines.size() > 1 ? engines : List.<TableEngine>of()) {
      // One layout may hold whole, in a spelling of its own, what is whole in the other.
      Set<StoredClaim> spelled = new HashSet<>();
      engine.forEachClaim(differing.keySet(), page -> spelled.addAll(page.keySet()));
      spelled.removeIf(claim -> claim.spelling() == null);
      for (Map.Entry<StoredClaim, Holders> other : of(List.of(engine), spelled).entrySet()) {
        StoredClaim claim = other.getKey().cellsOnly();
        Holders own = differing.getOrDefault(claim, NONE);
        if (other.getValue().wholeIn(List.of(engine), other.getKey()) > 0
            && Collections.disjoint(own.tables, engine.layout().tables())
            && own.wholeIn(engines, claim) > 0) {
          differing.remove(claim);
        }
      }
    }
    return differing;
  }

  /** Whether a table has the claim, with its latest properties. */
  boolean isCurrentIn(Table table) {
    return tables.contains(table) && !outdated.contains(table);
  }

  /** Whether it is only listed under its source, which proves nothing. */
  boolean isStale() {
    return tables.stream().allMatch(table -> table.role() == Table.Role.SOURCES);
  }

  /** How many of some engines have the claim in every table that takes it. */
  private long wholeIn(List<TableEngine> engines, StoredClaim claim) {
    Predicate<Table> lacks = table -> table.takes(claim) && !isCurrentIn(table);
    return engines.stream()
        .filter(each -> each.layout().tables().stream().noneMatch(lacks))
        .count();
  }

  private Holders and(Table table, long written, String own) {
    List<Table> all = Stream.concat(tables.stream(), Stream.of(table)).toList();
    if (table.role() == Table.Role.SOURCES) {
      return new Holders(all, stamp, properties, outdated);
    }
    long highest = Math.max(stamp, written);
    if (own.equals(properties)) {
      return new Holders(all, highest, properties, outdated);
    }
    if (written > stamp || (written == stamp && Filter.compare(own, properties) > 0)) {
      return new Holders(
          all,
          highest,
          own,
          tables.stream().filter(each -> each.role() != Table.Role.SOURCES).toList());
    }
    return new Holders(
        all, highest, properties, Stream.concat(outdated.stream(), Stream.of(table)).toList());
  }
}
