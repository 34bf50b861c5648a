package io.triplesink.graph.internal.engine.sharded;

import io.triplesink.graph.internal.claim.ChangeSet;
import io.triplesink.graph.internal.claim.Inserts;
import io.triplesink.graph.internal.claim.Stamps;
import io.triplesink.graph.internal.claim.StoredClaim;
import io.triplesink.graph.internal.engine.SourcedEngine;
import io.triplesink.graph.internal.toolkit.Keyspace;
import io.triplesink.graph.internal.toolkit.Mutation;
import io.triplesink.graph.internal.toolkit.Mutations;
import io.triplesink.graph.internal.toolkit.rows.Table;
import io.triplesink.graph.internal.toolkit.rows.TableRow;
import io.triplesink.graph.model.TriplePattern;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Writes the sharded layout. A named source's claim is led by its row in the table by source. A
 * deletion knows all of a collection's partitions, and their tombstones hide an older write
 * whenever it lands.
 */
final class ShardedEngine extends SourcedEngine {
  /**
   * The collection, the shard and three cells: the columns that all the claims of a triple share.
   */
  private static final int KEY_OF_TRIPLE = 5;

  private final ShardedLayout shards;
  private final Placement placement;

  ShardedEngine(Keyspace keyspace, ShardedLayout layout) {
    super(keyspace, layout);
    this.shards = layout;
    this.placement = new Placement(keyspace, layout);
  }

  @Override
  public Map<StoredClaim, Long> apply(ChangeSet changes) {
    BiPredicate<StoredClaim, Long> named = (claim, stamp) -> claim.hasSource();
    erase(Stamps.where(changes.erasures(), named.negate()));
    return write(
        changes.inserts(),
        Stamps.both(changes.removals(), Stamps.where(changes.erasures(), named)));
  }

  /** One tombstone covers a triple's claims, but their rows by source have to be found first. */
  private void erase(Map<StoredClaim, Long> triples) {
    ToLongFunction<StoredClaim> at = claim -> ChangeSet.erasedAt(triples, claim);
    BiPredicate<StoredClaim, Long> listed =
        (claim, written) -> claim.hasSource() && written <= at.applyAsLong(claim);
    forEachClaim(
        triples.keySet(), page -> remove(Stamps.of(Stamps.where(page, listed).keySet(), at)));
    keyspace.send(
        mutations.removals(triples, triple -> everywhere(layout.rows(triple)), KEY_OF_TRIPLE));
  }

  @Override
  public void delete(String collection, long stamp, LongConsumer progress) {
    progress.accept(keyspace.findsAny(layout.plan(collection, TriplePattern.ANY)) ? 1 : 0);
    keyspace.delete(layout.partitions(collection), stamp);
  }

  /** A row in the table by source can be stale, so it is confirmed against the table by subject. */
  @Override
  public List<StoredClaim> asserted(Table table, List<StoredClaim> listed) {
    return table.role() == Table.Role.SOURCES ? List.copyOf(stamps(listed).keySet()) : listed;
  }

  /** Looks for each row at home, and then behind each of its markers that is there. */
  @Override
  protected Function<TableRow, @Nullable TableRow> find(Table table, Collection<TableRow> homes) {
    Map<TableRow, List<TableRow>> ahead = new LinkedHashMap<>();
    homes.forEach(home -> ahead.put(home, withMarkers(home)));
    Map<TableRow, TableRow> found = new HashMap<>();
    while (!ahead.isEmpty()) {
      List<TableRow> next =
          ahead.values().stream().flatMap(rows -> rows.stream().limit(2)).toList();
      Function<TableRow, @Nullable TableRow> stored = super.find(table, next);
      ahead.forEach(
          (home, rows) ->
              Optional.ofNullable(stored.apply(rows.get(0)))
                  .ifPresent(copy -> found.merge(home, copy, (a, b) -> b.supersedes(a) ? b : a)));
      ahead.values().removeIf(rows -> rows.size() == 1 || stored.apply(rows.get(1)) == null);
      ahead.replaceAll((home, rows) -> rows.subList(2, rows.size()));
    }
    return found::get;
  }

  private List<TableRow> withMarkers(TableRow home) {
    List<TableRow> rows = new ArrayList<>(List.of(home));
    shards.overflows(home).forEach(place -> Collections.addAll(rows, place.marker(), place.row()));
    return rows;
  }

  /** The markers that have to land before these rows are sent now. */
  @Override
  protected List<Mutation> inserts(Inserts claims, Step step) {
    Mutations.Batch early = mutations.inserts();
    Mutations.Batch rows = mutations.inserts();
    if (step == Step.LEADING || claims.haveSources()) {
      placement.place(claims, rows(step), early, rows);
      keyspace.send(early.mutations());
    }
    return rows.mutations();
  }

  @Override
  protected List<Mutation> removals(Map<StoredClaim, Long> claims, Step step) {
    return mutations.removals(claims, rows(step).andThen(this::everywhere));
  }

  @Override
  protected List<Mutation> insertion(StoredClaim claim, long stamp) {
    return inserts(Inserts.of(Map.of(claim, stamp)), Step.LEADING);
  }

  @Override
  protected List<Mutation> removal(StoredClaim claim, long stamp) {
    List<Mutation> removal = removals(Map.of(claim, stamp), Step.FOLLOWING);
    Collections.reverse(removal);
    removal.addAll(removals(Map.of(claim, stamp), Step.LEADING));
    return removal;
  }

  /** Nothing has to find a claim with no source, so all its rows go in the first step. */
  private Function<StoredClaim, List<TableRow>> rows(Step step) {
    Function<String, ShardedLayout.Keyed> keys = new RecentTexts<>(shards::keyed);
    boolean leading = step == Step.LEADING;
    Predicate<Table> ofStep = table -> (table.role() == Table.Role.SOURCES) == leading;
    return claim -> {
      if (claim.hasSource()) {
        return shards.rows(claim, ofStep, keys);
      }
      return leading ? shards.rows(claim, table -> true, keys) : List.of();
    };
  }

  /** A removal covers every place of a row, since an older insert may yet go to any. */
  private List<TableRow> everywhere(List<TableRow> rows) {
    List<TableRow> all = new ArrayList<>(rows);
    rows.forEach(row -> shards.overflows(row).forEach(place -> all.add(place.row())));
    return all;
  }
}
