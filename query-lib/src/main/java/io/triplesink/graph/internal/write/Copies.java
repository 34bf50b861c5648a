package io.triplesink.graph.internal.write;

import io.triplesink.graph.internal.api.change.ChangeSet;
import io.triplesink.graph.internal.api.change.TripleRow;
import io.triplesink.graph.internal.fence.SourceFences;
import io.triplesink.graph.internal.layout.Layout;
import io.triplesink.graph.internal.read.StoredClaims;
import io.triplesink.graph.internal.schema.Keyspace;
import io.triplesink.graph.internal.table.Table;
import io.triplesink.graph.internal.table.TableRow;
import io.triplesink.graph.model.GraphListener;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/**
 * Stamps the copies of rows that were read from one layout. A copy must lose to every change that
 * its row loses to, and pass every fence that its row has passed.
 */
public record Copies(Keyspace keyspace, Layout from) {
  /**
   * The claims of some rows, each at its row's own stamp. Where the table keeps none, that is the
   * lowest which the row can have.
   *
   * @param survived a stamp at which each claim was removed before its row was read
   */
  public Map<TripleRow, Long> of(
      List<TableRow> rows,
      Function<TableRow, TripleRow> decode,
      ToLongFunction<TripleRow> survived) {
    Map<TripleRow, Long> erased =
        finishErasures(rows.stream().filter(row -> row.stamp() == 0).map(decode).toList());
    Map<TripleRow, Long> copies = new LinkedHashMap<>();
    List<TripleRow> unsure = new ArrayList<>();
    for (TableRow row : rows) {
      TripleRow claim = decode.apply(row);
      if (erased.containsKey(claim) && !from.tables().contains(row.table())) {
        // No removal reaches an older release's table, whose rows are older than any erasure.
        continue;
      }
      if (row.table().role() == Table.Role.SOURCES
          || (row.stamp() == 0 && claim.hasSource())
          || erased.containsKey(claim)) {
        unsure.add(claim);
      } else {
        copies.put(claim, row.stamp() > 0 ? row.stamp() : survived.applyAsLong(claim) + 1);
      }
    }
    if (!unsure.isEmpty()) {
      // The fence first: a row that is still there afterwards is newer than it.
      ToLongFunction<TripleRow> retracted = new SourceFences(keyspace).finished(unsure);
      Map<TripleRow, Long> stored = new StoredClaims(keyspace, from).stamps(unsure);
      stored.forEach(
          (claim, stamp) -> {
            long fenced = Math.max(survived.applyAsLong(claim), retracted.applyAsLong(claim));
            copies.put(
                claim, stamp > 0 ? stamp : Math.max(fenced, erased.getOrDefault(claim, 0L)) + 1);
          });
    }
    return copies;
  }

  /**
   * Any erasure may have been interrupted. Once it is applied again, a row that is left is newer.
   */
  private Map<TripleRow, Long> finishErasures(List<TripleRow> claims) {
    Map<TripleRow, Long> erased = new Erasures(keyspace).covering(claims);
    if (!erased.isEmpty() && keyspace.writable().has(from)) {
      Mutations mutations = new Mutations(keyspace);
      Sender sender = new Sender(keyspace, new GraphListener() {});
      sender.send(mutations.removals(erased, List.of(from), Step.FOLLOWING));
      sender.send(mutations.removals(erased, List.of(from), Step.LEADING));
    }
    return erased;
  }

  /** The inserts that copy into another layout those of the rows that it can hold. */
  public ChangeSet into(Layout to, List<TableRow> rows, ToLongFunction<TripleRow> survived) {
    Map<TripleRow, Long> copies = of(rows, from::decode, survived);
    copies.keySet().removeIf(claim -> !to.holds(claim));
    ChangeSet inserts = new ChangeSet();
    copies.forEach(inserts::insert);
    return inserts;
  }
}
