package io.triplesink.graph.internal.sharded;

import io.triplesink.graph.internal.claim.ChangeSet;
import io.triplesink.graph.internal.claim.StoredClaim;
import io.triplesink.graph.internal.engine.KeyLookup;
import io.triplesink.graph.internal.engine.SourcedEngine;
import io.triplesink.graph.internal.keyspace.Keyspace;
import io.triplesink.graph.internal.table.Table;
import io.triplesink.graph.internal.table.TableRow;
import io.triplesink.graph.internal.write.Mutation;
import io.triplesink.graph.internal.write.Mutations;
import io.triplesink.graph.model.TriplePattern;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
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

  private final ShardedLayout layout;
  private final Placement placement;

  ShardedEngine(Keyspace keyspace, ShardedLayout layout) {
    super(keyspace);
    this.layout = layout;
    this.placement = new Placement(keyspace, layout);
  }

  @Override
  public ShardedLayout layout() {
    return layout;
  }

  @Override
  public Map<StoredClaim, Long> apply(ChangeSet changes) {
    Map<StoredClaim, Long> removals = new HashMap<>(changes.removals());
    Map<StoredClaim, Long> triples = new HashMap<>();
    changes
        .erasures()
        .forEach(
            (claim, stamp) ->
                (claim.hasSource() ? removals : triples).merge(claim, stamp, Math::max));
    erase(triples);
    return write(changes.inserts(), removals);
  }

  /** One tombstone covers a triple's claims, but their rows by source have to be found first. */
  private void erase(Map<StoredClaim, Long> triples) {
    forEachClaim(
        triples.keySet(),
        claims -> {
          claims
              .entrySet()
              .removeIf(
                  e ->
                      !e.getKey().hasSource()
                          || e.getValue() > ChangeSet.erasedAt(triples, e.getKey()));
          claims.replaceAll((claim, written) -> ChangeSet.erasedAt(triples, claim));
          remove(claims, gone -> {});
        });
    keyspace.send(
        mutations.removals(triples, triple -> everywhere(layout.rows(triple)), KEY_OF_TRIPLE));
  }

  @Override
  public void delete(String collection, long stamp, LongConsumer progress) {
    progress.accept(keyspace.findsAny(layout.plan(collection, TriplePattern.ANY)) ? 1 : 0);
    keyspace.send(mutations.deletions(layout.partitions(collection), stamp));
  }

  /** A row in the table by source can be stale, so it is confirmed against the table by subject. */
  @Override
  public List<StoredClaim> asserted(Table table, List<StoredClaim> listed) {
    return table.role() == Table.Role.SOURCES
        ? listed.stream().filter(stamps(listed)::containsKey).toList()
        : listed;
  }

  /** Looks for each row at home, and then behind each of its markers that is there. */
  @Override
  public Map<StoredClaim, Long> stamps(Table table, Collection<StoredClaim> claims) {
    Map<StoredClaim, List<TableRow>> ahead = new LinkedHashMap<>();
    rowsIn(table, claims)
        .forEach(
            (claim, home) ->
                ahead.put(
                    claim,
                    Stream.concat(
                            Stream.of(home),
                            layout.overflows(home).stream()
                                .flatMap(place -> Stream.of(place.marker(), place.row())))
                        .toList()));
    Map<StoredClaim, Long> found = new LinkedHashMap<>();
    while (!ahead.isEmpty()) {
      Function<TableRow, @Nullable Long> stored =
          new KeyLookup(keyspace, table)
              .stamps(ahead.values().stream().flatMap(rows -> rows.stream().limit(2)).toList());
      ahead.forEach(
          (claim, rows) ->
              Optional.ofNullable(stored.apply(rows.get(0)))
                  .ifPresent(stamp -> found.merge(claim, stamp, Math::max)));
      ahead.values().removeIf(rows -> rows.size() == 1 || stored.apply(rows.get(1)) == null);
      ahead.replaceAll((claim, rows) -> rows.subList(2, rows.size()));
    }
    return found;
  }

  /** The markers that have to land before these rows are sent now. */
  @Override
  protected List<Mutation> inserts(Map<StoredClaim, Long> claims, Step step) {
    Mutations.Batch early = mutations.inserts();
    Mutations.Batch rows = mutations.inserts();
    if (!claims.isEmpty()) {
      placement.place(claims, claim -> rows(claim, step), early, rows);
      keyspace.send(early.mutations());
    }
    return rows.mutations();
  }

  @Override
  protected List<Mutation> removals(Map<StoredClaim, Long> claims, Step step) {
    return mutations.removals(claims, claim -> everywhere(rows(claim, step)));
  }

  @Override
  protected List<Mutation> insertion(StoredClaim claim, long stamp) {
    return inserts(Map.of(claim, stamp), Step.LEADING);
  }

  @Override
  protected List<Mutation> removal(StoredClaim claim, long stamp) {
    List<Mutation> removal = removals(Map.of(claim, stamp), Step.FOLLOWING);
    Collections.reverse(removal);
    removal.addAll(removals(Map.of(claim, stamp), Step.LEADING));
    return removal;
  }

  /** Nothing has to find a claim with no source, so all its rows go in the first step. */
  private List<TableRow> rows(StoredClaim claim, Step step) {
    if (!claim.hasSource()) {
      return step == Step.LEADING ? layout.rows(claim) : List.of();
    }
    return layout.rows(claim).stream()
        .filter(row -> (row.table().role() == Table.Role.SOURCES) == (step == Step.LEADING))
        .toList();
  }

  /** A removal covers every place of a row, since an older insert may yet go to any. */
  private List<TableRow> everywhere(List<TableRow> rows) {
    return rows.stream()
        .flatMap(
            row -> Stream.concat(Stream.of(row), layout.overflows(row).stream().map(Overflow::row)))
        .toList();
  }
}
