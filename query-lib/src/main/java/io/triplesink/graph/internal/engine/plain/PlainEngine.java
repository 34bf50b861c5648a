package io.triplesink.graph.internal.engine.plain;

import io.triplesink.graph.internal.claim.ChangeSet;
import io.triplesink.graph.internal.claim.Inserts;
import io.triplesink.graph.internal.claim.StoredClaim;
import io.triplesink.graph.internal.engine.IndexDeletion;
import io.triplesink.graph.internal.engine.Layout;
import io.triplesink.graph.internal.engine.TableEngine;
import io.triplesink.graph.internal.toolkit.Keyspace;
import io.triplesink.graph.internal.toolkit.Mutation;
import io.triplesink.graph.internal.toolkit.rows.Table;
import io.triplesink.graph.internal.toolkit.rows.TableRow;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;

/**
 * Writes and deletes so that no index row is ever left without its manifest row.
 *
 * <p>Every row and tombstone is written at its change's <em>stamp</em>, which is its Cassandra
 * timestamp, so the later change wins whichever lands first. But a deletion finds a collection's
 * index partitions only through the manifest. So each collection has a <em>fence</em>: the stamp of
 * its last deletion.
 *
 * <ul>
 *   <li>A writer writes the manifest, then reads the fence, then writes the indexes.
 *   <li>A deletion raises the fence, then reads the manifest, then deletes from the indexes.
 * </ul>
 *
 * <p>Each step waits for a quorum. So either the writer sees the fence and stops, or the deletion
 * sees the manifest row. Whatever is taken away leaves the manifest last, so that a step which was
 * interrupted can be run again.
 */
public final class PlainEngine extends TableEngine {

  public PlainEngine(Keyspace keyspace, Layout layout) {
    super(keyspace, layout);
  }

  @Override
  public Map<StoredClaim, Long> apply(ChangeSet changes) {
    Map<StoredClaim, Long> removals = changes.taken();
    Inserts inserts = catalog.aboveKnownFence(changes.inserts());
    List<Mutation> first = mutations.inserts(inserts, this::manifestRows);
    first.addAll(catalog.listings(inserts.highest()));
    first.addAll(mutations.removals(removals, this::indexRows));
    keyspace.send(first);

    // A deletion that has raised the fence since may have read the manifest too early.
    inserts = catalog.aboveFreshFence(inserts);

    List<Mutation> second = mutations.inserts(inserts, this::indexRows);
    second.addAll(mutations.removals(removals, this::manifestRows));
    keyspace.send(second);
    return inserts;
  }

  /**
   * The caller has raised the fence, and calls this again after a crash. It deletes each index
   * partition that the manifest names, and then the manifest's own. It takes whole partitions,
   * since a tombstone for each row would slow every later read. Rows that are newer than the stamp
   * outlive those tombstones.
   */
  @Override
  public void delete(String collection, long stamp, LongConsumer progress) {
    new IndexDeletion(keyspace, layout, stamp).deleteListedIn(this, collection, progress);
    keyspace.delete(layout.partitions(collection), stamp);
  }

  private List<TableRow> manifestRows(StoredClaim claim) {
    return layout.rows(claim, table -> !table.isIndex());
  }

  private List<TableRow> indexRows(StoredClaim claim) {
    return layout.rows(claim, Table::isIndex);
  }
}
