package io.triplesink.graph.internal.delete;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import io.triplesink.graph.internal.api.change.ChangeSet;
import io.triplesink.graph.internal.api.change.SourceName;
import io.triplesink.graph.internal.api.change.TripleRow;
import io.triplesink.graph.internal.fence.Heartbeat;
import io.triplesink.graph.internal.fence.SourceFences;
import io.triplesink.graph.internal.layout.Layout;
import io.triplesink.graph.internal.layout.Plan;
import io.triplesink.graph.internal.layout.SourcedLayout;
import io.triplesink.graph.internal.schema.Formats;
import io.triplesink.graph.internal.schema.Keyspace;
import io.triplesink.graph.internal.schema.KeyspaceState;
import io.triplesink.graph.internal.schema.Migration;
import io.triplesink.graph.internal.table.Table;
import io.triplesink.graph.internal.table.TableRow;
import io.triplesink.graph.internal.write.Copies;
import io.triplesink.graph.internal.write.Mutation;
import io.triplesink.graph.internal.write.Mutations;
import io.triplesink.graph.internal.write.Sender;
import io.triplesink.graph.internal.write.SourceMarks;
import io.triplesink.graph.internal.write.Writer;
import io.triplesink.graph.model.GraphException;
import io.triplesink.graph.model.GraphListener;
import io.triplesink.graph.model.TriplePattern;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Takes back all that some sources claimed at or before a stamp, beside live writers. It is a
 * deletion in small: it raises each source's fence, and removes the claims that are listed under
 * it. A claim's listing goes last, so a retraction that was interrupted can be run again.
 */
public final class Retractor {
  private final Keyspace keyspace;
  private final SourceMarks marks;
  private final Writer writer;
  private final Mutations mutations;
  private final Sender sender;

  public Retractor(Keyspace keyspace) {
    GraphListener quiet = new GraphListener() {};
    this.keyspace = keyspace;
    this.marks = new SourceMarks(keyspace);
    this.writer = new Writer(keyspace, quiet);
    this.mutations = new Mutations(keyspace);
    this.sender = new Sender(keyspace, quiet);
  }

  /** Retracts each source at its stamp. */
  public void retract(Map<SourceName, Long> stamps) {
    if (stamps.isEmpty()) {
      return;
    }
    KeyspaceState recent = keyspace.writable();

    List<Mutation> raising = marks.raise(stamps);
    raising.addAll(writer.clock().marks(ChangeSet.highest(stamps, SourceName::collection)));
    sender.send(raising);

    // The backfill of a migration that begins after this look finds the fences raised.
    KeyspaceState state =
        new Formats(keyspace).isCurrent(recent.migration()) ? recent : keyspace.current();
    try {
      sweep(state, stamps);
    } catch (GraphException e) {
      // A long sweep can last longer than a migration, whose end drops one of the layouts.
      KeyspaceState now = keyspace.current();
      if (state.migration().layouts().both().stream().filter(state::has).allMatch(now::has)) {
        throw e;
      }
      sweep(now, stamps);
    }
    sender.send(marks.finish(stamps));
  }

  /** Finishes the unfinished retractions in the chosen collections. */
  public void finishUnfinished(Predicate<String> chosen) {
    KeyspaceState state = keyspace.writable();
    retract(new SourceFences(keyspace).unfinished(state, chosen));
  }

  private void sweep(KeyspaceState state, Map<SourceName, Long> stamps) {
    boolean keepsOld = state.isDual() || state.isFinishing();
    if (keepsOld && state.migration().from() instanceof SourcedLayout old) {
      sweepBoth(state, old, stamps);
    } else {
      SourcedLayout.among(state.inUse()).forEach(layout -> sweep(layout, stamps, writer::write));
    }
  }

  private void sweepBoth(KeyspaceState state, SourcedLayout old, Map<SourceName, Long> stamps) {
    Migration migration = state.migration();
    Map<SourceName, Long> late = new HashMap<>(stamps);
    late.values().removeIf(stamp -> stamp > migration.lateUntil());
    sweep(old, state.isDual() ? stamps : late, writer::write);
    copySurvivors(old, migration, late);
    // The survivors are now newer than the retraction, so the old layout need not judge the rest.
    // A copy that it spared would lose its listing, and no later retraction could find it.
    if (migration.to() instanceof SourcedLayout fresh) {
      sweep(fresh, stamps, writer::removeUnjudged);
    }
  }

  private void sweep(
      SourcedLayout layout, Map<SourceName, Long> stamps, Consumer<ChangeSet> remover) {
    Set<SourceName> shrunk = new HashSet<>();
    Heartbeat heartbeat = new Heartbeat(keyspace);
    if (layout.tables(Table.Role.SOURCES).isEmpty()) {
      // Lookups trust this listing, so a row that a failed writer leaves there has to be hidden.
      shrunk.addAll(stamps.keySet());
    }
    keyspace.scan(
        listings(layout, stamps.keySet().stream()),
        page -> {
          heartbeat.beat(stamps.keySet().stream().map(SourceName::collection).collect(toSet()));
          ChangeSet removals = new ChangeSet();
          for (TableRow row : page) {
            TripleRow claim = layout.decode(row);
            long stamp = requireNonNull(stamps.get(claim.sourceName()));
            // A claim that its source has made again is left as it is, with no tombstone.
            if (row.stamp() <= stamp) {
              removals.remove(claim, stamp);
              shrunk.add(claim.sourceName());
            }
          }
          if (removals.count() > 0) {
            remover.accept(removals);
          }
        });
    // One tombstone hides those of the rows, which the source's next retraction would have to pass.
    sender.send(
        shrunk.stream()
            .map(name -> mutations.deletion(layout.range(name), requireNonNull(stamps.get(name))))
            .toList());
  }

  /**
   * A late retraction spares newer claims in the old layout, but stops their low-stamped copies.
   */
  private void copySurvivors(SourcedLayout old, Migration migration, Map<SourceName, Long> stamps) {
    Copies copies = new Copies(keyspace, old);
    Layout to = migration.to();
    keyspace.scan(
        listings(old, stamps.keySet().stream()),
        page -> {
          ChangeSet survivors =
              copies.into(to, page, claim -> requireNonNull(stamps.get(claim.sourceName())));
          // A later claim was written to both, and a later retraction may have left the old alone.
          survivors.inserts().values().removeIf(stamp -> stamp - 1 > migration.lateUntil());
          writer.copy(survivors, List.of(to));
        });
  }

  private static Stream<Plan> listings(SourcedLayout layout, Stream<SourceName> sources) {
    return sources.map(source -> layout.bySource(source, TriplePattern.ANY));
  }
}
