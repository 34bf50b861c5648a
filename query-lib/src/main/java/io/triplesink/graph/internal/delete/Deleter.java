package io.triplesink.graph.internal.delete;

import io.triplesink.graph.internal.api.change.ChangeSet;
import io.triplesink.graph.internal.api.change.TripleRow;
import io.triplesink.graph.internal.api.change.WallClock;
import io.triplesink.graph.internal.api.text.Printable;
import io.triplesink.graph.internal.cql.Rows;
import io.triplesink.graph.internal.fence.Fences;
import io.triplesink.graph.internal.fence.Heartbeat;
import io.triplesink.graph.internal.layout.Layout;
import io.triplesink.graph.internal.layout.Layouts;
import io.triplesink.graph.internal.schema.Bookkeeping;
import io.triplesink.graph.internal.schema.Keyspace;
import io.triplesink.graph.internal.schema.KeyspaceState;
import io.triplesink.graph.internal.schema.Migration;
import io.triplesink.graph.internal.table.Partition;
import io.triplesink.graph.internal.table.Table;
import io.triplesink.graph.internal.table.TableRow;
import io.triplesink.graph.internal.write.Copies;
import io.triplesink.graph.internal.write.Mutations;
import io.triplesink.graph.internal.write.Sender;
import io.triplesink.graph.internal.write.Writer;
import io.triplesink.graph.model.GraphException;
import io.triplesink.graph.model.GraphListener;
import io.triplesink.graph.model.TriplePattern;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Deletes everything in a collection at or before a stamp, beside live writers.
 *
 * <p>It deletes partitions, since a tombstone for each row would make reads fail. The manifest goes
 * last, so a deletion that was interrupted can be run again.
 */
public final class Deleter {
  private static final Logger LOG = LoggerFactory.getLogger(Deleter.class);

  /** The bytes spent on remembering deleted partitions. One that is forgotten is deleted twice. */
  private static final long REMEMBERED_BYTES = 24 << 20;

  private static final int ENTRY_BYTES = 160;

  private final Keyspace keyspace;
  private final Fences fences;
  private final Writer writer;
  private final Mutations mutations;
  private final Sender sender;
  private final GraphListener listener;

  public Deleter(Keyspace keyspace, GraphListener listener) {
    this.keyspace = keyspace;
    this.fences = new Fences(keyspace);
    this.writer = new Writer(keyspace, new GraphListener() {});
    this.mutations = new Mutations(keyspace);
    this.sender = new Sender(keyspace, new GraphListener() {});
    this.listener = listener;
  }

  /** Deletes all that a collection holds, and finishes any deletion with a later stamp. */
  public void deleteNow(String collection, LongConsumer progress) {
    long highest = writer.clock().highest(Set.of(collection)).getOrDefault(collection, 0L);
    long stamp = Math.max(WallClock.stamp(), fences.read(collection).raised());
    delete(collection, stamp, progress);
    if (highest > stamp) {
      removeAhead(collection, highest, progress);
    }
  }

  /**
   * Removes, one by one, the triples that are stamped ahead of the clock. A fence raised that far
   * would drop every insert from a producer whose clock is right, until that time.
   */
  private void removeAhead(String collection, long stamp, LongConsumer progress) {
    for (Layout layout : keyspace.current().inUse()) {
      manifest(layout, collection)
          .forEachPage(
              page -> {
                ChangeSet removals = new ChangeSet();
                page.forEach(row -> removals.withdraw(layout.decode(row).cellsOnly(), stamp));
                writer.write(removals);
                progress.accept(page.size());
              });
    }
    sender.send(writer.clock().marks(Map.of(collection, stamp)));
    sender.send(mutations.deletions(List.of(listing(collection)), stamp));
  }

  /** Finishes the unfinished deletions of the chosen collections. */
  public void finishUnfinished(Predicate<String> chosen) {
    for (String collection : fences.unfinished(keyspace.writable())) {
      if (chosen.test(collection)) {
        delete(collection, fences.read(collection).raised(), rows -> {});
      }
    }
  }

  /** Deletes at a stamp, telling {@code progress} how many rows each step has read. */
  public void delete(String collection, long stamp, LongConsumer progress) {
    keyspace.writable();
    if (keyspace.current().manifestMissing()) {
      throw new GraphException(
          "collection %s was not deleted: keyspace %s has triples that are not in %s, so a deletion would miss them. First run: triplesink migrate backfill"
              .formatted(
                  Printable.quoted(collection),
                  keyspace.name(),
                  keyspace.firstLayouts().to().tables(Table.Role.MANIFEST).get(0).name()));
    }
    if (fences.read(collection).finished() >= stamp) {
      return;
    }
    listener.deletionStarted();
    try {
      fences.raise(collection, stamp);
      String what =
          "collection " + Printable.quoted(collection) + " in keyspace " + keyspace.name();
      AtomicLong found = new AtomicLong();
      Heartbeat heartbeat = new Heartbeat(keyspace);
      sweep(
          collection,
          stamp,
          progress
              .andThen(rows -> heartbeat.beat(Set.of(collection)))
              .andThen(
                  rows -> {
                    if (found.getAndAdd(rows) == 0 && rows > 0) {
                      LOG.info("Deleting {}", what);
                    }
                  }));
      writer.words().afterDeletion(collection, stamp);
      fences.finish(collection, stamp);
      LOG.info(found.get() > 0 ? "Deleted {}" : "There were no triples to take from {}", what);
    } finally {
      listener.deletionEnded();
    }
  }

  /** Takes all that is at or before a stamp, to which the fence must have been raised. */
  public void sweep(String collection, long stamp, LongConsumer progress) {
    KeyspaceState state = keyspace.current();
    Migration migration = state.migration();
    List<Layout> layouts = state.isFinishing() ? migration.layouts().both() : state.inUse();
    boolean indexed = Layouts.tablesOf(layouts).stream().anyMatch(Table::isIndex);
    List<Partition> last = new ArrayList<>(List.of(listing(collection)));
    Remembered deleted = new Remembered();
    for (Layout layout : layouts) {
      if (indexed) {
        // One layout's manifest names the other's partitions too: TrustGraph's own migration fills
        // the new indexes from the old table alone.
        manifest(layout, collection)
            .forEachPage(
                page -> {
                  Stream<Partition> listed =
                      page.stream().flatMap(row -> indexPartitions(layouts, layout.decode(row)));
                  sender.send(mutations.deletions(listed.filter(deleted::add).toList(), stamp));
                  progress.accept(page.size());
                });
      } else {
        progress.accept(keyspace.findsAny(layout.plan(collection, TriplePattern.ANY)) ? 1 : 0);
      }
      last.addAll(layout.partitions(collection));
    }
    sender.send(mutations.deletions(last, stamp));
    if (layouts.size() > 1) {
      copySurvivors(migration, collection, stamp);
    }
  }

  private static Stream<Partition> indexPartitions(List<Layout> layouts, TripleRow claim) {
    return layouts.stream()
        .filter(layout -> layout.canName(claim))
        .flatMap(layout -> layout.rows(claim).stream())
        .filter(row -> row.table().isIndex() && row.fits())
        .map(TableRow::partition);
  }

  /** A late deletion spares newer triples in the old layout, but takes their low-stamped copies. */
  private void copySurvivors(Migration migration, String collection, long stamp) {
    Copies copies = new Copies(keyspace, migration.from());
    Layout to = migration.to();
    manifest(migration.from(), collection)
        .forEachPage(page -> writer.copy(copies.into(to, page, claim -> stamp), List.of(to)));
  }

  private Rows manifest(Layout layout, String collection) {
    return keyspace.scan(layout.claims(collection, TriplePattern.ANY));
  }

  private static Partition listing(String collection) {
    return new Partition(Bookkeeping.METADATA, List.of(collection));
  }

  /** The partitions deleted lately, in bounded memory. */
  private static final class Remembered {
    private final Map<List<Object>, Integer> sizes = new LinkedHashMap<>(16, 0.75f, true);
    private long bytes;

    /** Whether the partition is new. */
    boolean add(Partition partition) {
      int size = ENTRY_BYTES + partition.key().toString().length();
      if (sizes.put(List.of(partition.table().name(), partition.key()), size) != null) {
        return false;
      }
      bytes += size;
      for (Iterator<Integer> oldest = sizes.values().iterator(); bytes > REMEMBERED_BYTES; ) {
        bytes -= oldest.next();
        oldest.remove();
      }
      return true;
    }
  }
}
