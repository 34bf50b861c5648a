package io.triplesink.graph.internal.schema;

import static io.triplesink.graph.failure.Failures.refusal;

import io.triplesink.graph.internal.claim.SourceName;
import io.triplesink.graph.internal.claim.Stamps;
import io.triplesink.graph.internal.engine.Layout;
import io.triplesink.graph.internal.engine.SourcedLayout;
import io.triplesink.graph.internal.engine.importer.Importer;
import io.triplesink.graph.internal.toolkit.Bookkeeping;
import io.triplesink.graph.internal.toolkit.Keyspace;
import io.triplesink.graph.internal.toolkit.fence.Fences;
import io.triplesink.graph.internal.toolkit.fence.Retractions;
import io.triplesink.graph.internal.toolkit.rows.Key;
import io.triplesink.graph.internal.toolkit.rows.Table;
import io.triplesink.graph.internal.toolkit.rows.TableRow;
import io.triplesink.graph.model.GraphException;
import io.triplesink.graph.text.Printable;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;

/**
 * A keyspace as it was a moment ago. Where the phase or a missing manifest is not recorded yet,
 * this holds what a writer would record, so that reads need no bookkeeping.
 *
 * @param keys the primary key of every table, by name
 */
public record KeyspaceState(
    String keyspace, boolean exists, Map<String, Key> keys, Migration migration, Stage stage) {
  /** Whether the table exists with its own key. Another table of that name is not it. */
  public boolean has(Table table) {
    return table.key().equals(keys.get(table.name()));
  }

  public boolean has(Layout layout) {
    return layout.tables().stream().allMatch(this::has);
  }

  /** Whether the indexes hold triples that the manifest has not been given. */
  public boolean manifestMissing() {
    return stage.layout().equals(Importer.INDEXES_ONLY);
  }

  /** The collections whose deletion is running or was interrupted, in order, with its stamp. */
  public Map<String, Long> unfinishedDeletions(Keyspace in) {
    Map<TableRow, Long> rows =
        has(Bookkeeping.FENCES) ? Fences.ofCollections(in).unfinished(any -> true) : Map.of();
    return new TreeMap<>(Stamps.highest(rows, row -> row.text("collection")));
  }

  /** The same for retractions. */
  public Map<SourceName, Long> unfinishedRetractions(Keyspace in) {
    boolean possible =
        has(Bookkeeping.SOURCE_FENCES)
            && migration.layouts().stream().anyMatch(SourcedLayout.class::isInstance);
    return possible ? new Retractions(in).unfinished() : new HashMap<>();
  }

  /** Throws, with the fix, unless the table exists with its own key. */
  public void require(Table table) {
    if (!has(table)) {
      throw problemWith(
          table,
          migration.has(Fact.FORMAT)
              ? "Run: triplesink status"
              : "Nothing has been written there; or run: triplesink migrate status");
    }
  }

  public void requireKeyspace() {
    if (!exists) {
      throw new GraphException("keyspace " + keyspace + " does not exist");
    }
  }

  /** Why a table cannot be used. */
  GraphException problemWith(Table table, String ifMissing) {
    requireKeyspace();
    Key found = keys.get(table.name());
    if (found == null) {
      return refusal("keyspace %s has no table %s. %s", keyspace, table.name(), ifMissing);
    }
    return refusal(
        "table %s.%s has the key %s, not %s. Use another keyspace, or run: triplesink migrate status",
        keyspace, table.name(), Printable.of(found.toString()), table.key());
  }
}
