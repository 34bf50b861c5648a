package io.triplesink.graph.internal.write;

import io.triplesink.graph.internal.api.change.Change;
import io.triplesink.graph.internal.api.change.ChangeSet;
import io.triplesink.graph.internal.api.change.Keys;
import io.triplesink.graph.internal.api.change.TripleRow;
import io.triplesink.graph.internal.api.failure.Futures;
import io.triplesink.graph.internal.api.settings.WriteMode;
import io.triplesink.graph.internal.api.text.Printable;
import io.triplesink.graph.internal.layout.Layout;
import io.triplesink.graph.internal.layout.SourcedLayout;
import io.triplesink.graph.internal.schema.Evidence;
import io.triplesink.graph.internal.schema.Formats;
import io.triplesink.graph.internal.schema.Keyspace;
import io.triplesink.graph.internal.schema.KeyspaceState;
import io.triplesink.graph.internal.schema.Migration;
import io.triplesink.graph.internal.schema.Phase;
import io.triplesink.graph.model.GraphException;
import io.triplesink.graph.model.GraphListener;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.ToIntBiFunction;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Sends each write to the layouts that the keyspace's migration and the write mode call for. */
public final class Writer {
  private static final Logger LOG = LoggerFactory.getLogger(Writer.class);

  private final Keyspace keyspace;
  private final Formats formats;
  private final PresentClock clock;
  private final WordIndex words;
  private final FencedWriter fenced;
  private final PartitionSizes sizes;
  private final GraphListener listener;
  private final AtomicBoolean warned = new AtomicBoolean();

  public Writer(Keyspace keyspace, GraphListener listener) {
    this.keyspace = keyspace;
    this.formats = new Formats(keyspace);
    this.clock = new PresentClock(keyspace);
    this.words = new WordIndex(keyspace, WordIndex.FULL_ROWS);
    this.fenced = new FencedWriter(keyspace, clock, words, listener);
    this.sizes = new PartitionSizes(keyspace, listener, PartitionSizes.LARGE_MEBIBYTES);
    this.listener = listener;
  }

  public PresentClock clock() {
    return clock;
  }

  public WordIndex words() {
    return words;
  }

  /**
   * Throws {@link IllegalArgumentException} for an insert that some layout in use cannot hold, and
   * for a removal that none can. Only for a source or an unusual triple does it have to ask
   * Cassandra.
   */
  public void check(Change.Edit change) {
    if (!change.source().isEmpty()) {
      checkSourcesKept(change);
    }
    if (change instanceof Change.OfTriple one && !Keys.fitsEveryLayout(one.row())) {
      TripleRow row = one.row();
      KeyspaceState state = Futures.await(keyspace.recent());
      List<Layout> layouts = state.inUse();
      if (change instanceof Change.Insert) {
        layouts.forEach(layout -> layout.checkInsert(row));
        if (state.isDual()) {
          state.migration().to().checkCopy(row);
        }
      }
      if (change instanceof Change.Insert
          || layouts.stream().noneMatch(layout -> layout.holds(row))) {
        layouts.forEach(layout -> layout.check(row));
      }
    }
  }

  /** What a layout that is being left holds can still be taken out of it. */
  private void checkSourcesKept(Change.Edit change) {
    KeyspaceState state = Futures.await(keyspace.recent());
    boolean leaving = state.isDual() && state.migration().from() instanceof SourcedLayout;
    if (!state.holdsSources() && (change instanceof Change.Insert || !leaving)) {
      throw new IllegalArgumentException(
          "keyspace %s does not keep sources, so it cannot tell what %s asserts. %s"
              .formatted(
                  keyspace.name(),
                  Printable.quoted(change.source()),
                  state.migration().to() instanceof SourcedLayout
                      ? "It will once its migration has ended: triplesink migrate finish"
                      : "Give a new keyspace schema.layout=sharded, or move this one: triplesink migrate start --to sharded"));
    }
  }

  /**
   * Inserts into the layouts of the write mode, and removes from all that are in use. Retractions
   * are left to the caller.
   */
  public void write(ChangeSet changes) {
    words.writable();
    Erasures erasures = new Erasures(keyspace);
    erasures.recordTriples(changes.byCells());
    changes.cancel(erasures.covering(changes.inserts()));
    apply(changes);
    // An erasure is recorded before it looks for its triples, so it has met these or is met now.
    ChangeSet overtaken = new ChangeSet();
    overtaken.cancel(erasures.covering(changes.inserts()));
    if (overtaken.count() > 0) {
      apply(overtaken);
    }
  }

  private void apply(ChangeSet changes) {
    route(changes, (state, targets) -> fenced.write(changes, targets, state.inUse()));
  }

  /** Writes what was read from the tables, as it is: inserts go to the given layouts alone. */
  public void copy(ChangeSet changes, List<Layout> targets) {
    listener.wroteBatch(fenced.write(changes, targets, keyspace.writable().inUse()));
  }

  /** Removes from every layout in use, with no {@link Mirror} to let the old one judge. */
  public void removeUnjudged(ChangeSet removals) {
    copy(removals, List.of());
  }

  /** Inserts one triple into all its tables or none, for a caller that has no log to replay. */
  public void insertAtomically(Change.Insert insert, long stamp) {
    ChangeSet one = new ChangeSet();
    one.add(insert, stamp);
    route(one, (state, targets) -> fenced.writeAtomically(one, targets));
  }

  /**
   * Removes each stored claim from all of a layout's tables or none, and from the layout that
   * serves lookups last. The usual write follows, for the inserts that are still on their way.
   */
  public void removeAtomically(ChangeSet removals, Layout serving) {
    for (Layout layout : keyspace.writable().inUse()) {
      if (!layout.name().equals(serving.name())) {
        fenced.eraser(layout).removeStored(removals.byCells());
      }
    }
    fenced.eraser(serving).removeStored(removals.byCells());
    write(removals);
  }

  /**
   * A migration or the word index may begin while a write is on its way, and its scan miss that. So
   * look again.
   */
  private void route(ChangeSet changes, ToIntBiFunction<KeyspaceState, List<Layout>> write) {
    while (true) {
      KeyspaceState state = words.writable();
      List<Layout> targets = targets(state);
      checkHeld(changes, targets);
      if (state.isDual()) {
        // What is one triple in the old layout can be in the new one under any of its aliases.
        changes.withdrawAliases(state.migration().from()::aliases);
      }
      noteLeftOut(state, targets, changes);
      Mirror mirror = new Mirror(keyspace, fenced, state.migration());
      int written =
          state.isDual() && mirror.isLate(changes)
              ? mirror.write(changes, targets)
              : write.applyAsInt(state, targets);
      noteLeftOut(state, targets, changes);
      if (formats.routesAsBefore(state.migration())) {
        listener.wroteBatch(written);
        var unused = sizes.measureIfDue(state);
        return;
      }
      keyspace.current();
    }
  }

  /**
   * Before a write, lest it crash, and after it, lest a backfill or a verification began between.
   */
  private void noteLeftOut(KeyspaceState state, List<Layout> targets, ChangeSet changes) {
    for (Layout layout : state.inUse()) {
      if (!targets.contains(layout) && !changes.inserts().isEmpty()) {
        new Evidence(keyspace, state.migration())
            .withdraw(layout, FencedWriter.collections(changes.inserts()));
      }
    }
  }

  /** A triple that passed {@link #check} can have been overtaken by a migration. */
  private void checkHeld(ChangeSet changes, List<Layout> targets) {
    for (TripleRow row : changes.inserts().keySet()) {
      for (Layout layout : targets) {
        if (!layout.canName(row) || (!Keys.fitsEveryLayout(row) && !layout.holds(row))) {
          throw new GraphException(
              "%s %s %s, which keyspace %s has just begun to move to. Run the write again, or restart the task, to have it judged by both layouts. Or run: triplesink migrate abandon"
                  .formatted(
                      Printable.quoted(row.triple()),
                      layout.canName(row) ? "is too long for" : "has a source, and none is kept in",
                      layout,
                      keyspace.name()));
        }
      }
    }
  }

  /** The layouts that inserts go to, by the write mode and the phase. */
  private List<Layout> targets(KeyspaceState state) {
    Migration migration = state.migration();
    WriteMode mode = keyspace.mode();
    if (!migration.isFormatOne() && (mode == WriteMode.LEGACY || mode == WriteMode.FOUR_TABLE)) {
      throw new GraphException(
          "write.mode is %s, but keyspace %s is on or moving to %s. Use auto."
              .formatted(mode.name().toLowerCase(Locale.ROOT), keyspace.name(), migration.to()));
    }
    boolean retired = migration.phase() == Phase.FINISHED;
    if (retired && mode == WriteMode.LEGACY) {
      throw new GraphException(
          "write.mode is legacy, but keyspace "
              + keyspace.name()
              + " has finished its migration. Use auto.");
    }
    if (retired && mode == WriteMode.DUAL && !warned.getAndSet(true)) {
      LOG.warn(
          "write.mode is dual, but keyspace {} has finished its migration: writing only {}",
          keyspace.name(),
          migration.to());
    }
    return switch (mode) {
      case AUTO, DUAL -> state.inUse();
      case FOUR_TABLE -> List.of(migration.to());
      case LEGACY -> List.of(migration.from());
    };
  }
}
