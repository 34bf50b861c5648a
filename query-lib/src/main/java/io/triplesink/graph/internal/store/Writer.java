package io.triplesink.graph.internal.store;

import static io.triplesink.graph.failure.Failures.refusal;

import io.triplesink.graph.change.Change;
import io.triplesink.graph.change.Keys;
import io.triplesink.graph.failure.Futures;
import io.triplesink.graph.internal.claim.ChangeSet;
import io.triplesink.graph.internal.claim.SourceName;
import io.triplesink.graph.internal.claim.Stamps;
import io.triplesink.graph.internal.claim.StoredClaim;
import io.triplesink.graph.internal.engine.Engine;
import io.triplesink.graph.internal.engine.Layout;
import io.triplesink.graph.internal.engine.SourcedLayout;
import io.triplesink.graph.internal.schema.Evidence;
import io.triplesink.graph.internal.schema.KeyspaceState;
import io.triplesink.graph.internal.schema.Schema;
import io.triplesink.graph.internal.schema.Stage;
import io.triplesink.graph.internal.toolkit.Keyspace;
import io.triplesink.graph.internal.toolkit.fence.Erasures;
import io.triplesink.graph.internal.toolkit.fence.Heartbeat;
import io.triplesink.graph.internal.toolkit.fence.Retractions;
import io.triplesink.graph.text.Printable;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * The one write path: checks edits, keeps them behind the erasures, and hands them to the engine.
 */
public final class Writer {
  private final Schema schema;
  private final Keyspace keyspace;
  private final Engines engines;
  private final PresentClock clock;
  private final PartitionSizes sizes;

  public Writer(Schema schema, Engines engines) {
    this.schema = schema;
    this.keyspace = schema.keyspace();
    this.engines = engines;
    this.clock = new PresentClock(schema);
    this.sizes = new PartitionSizes(keyspace, keyspace.listener(), PartitionSizes.LARGE_MEBIBYTES);
  }

  public PresentClock clock() {
    return clock;
  }

  /** Refuses an insert that some layout in use cannot hold, and any other edit that none can. */
  public void check(Change.Edit change) {
    if (!change.source().isEmpty()) {
      checkSourcesKept(change, Futures.await(schema.recent()).stage());
    }
    if (change instanceof Change.OfTriple one && !one.fitsEveryLayout()) {
      KeyspaceState state = Futures.await(schema.recent());
      StoredClaim claim = StoredClaim.of(one);
      if (change instanceof Change.Insert) {
        engines.writing(state, state.stage().inUse()).check(claim);
      } else if (state.stage().inUse().stream().noneMatch(layout -> layout.holds(claim))) {
        state.stage().layout().check(claim);
      }
    }
  }

  /**
   * Retractions come last, so that no reader misses a triple which a replaced source still asserts.
   */
  public void write(ChangeSet changes) {
    Map<StoredClaim, Long> inserts = changes.inserts();
    Map<SourceName, Long> retracted = changes.retractions();
    if (!retracted.isEmpty()) {
      inserts
          .entrySet()
          .removeIf(e -> e.getValue() <= retracted.getOrDefault(e.getKey().sourceName(), 0L));
    }
    if (!inserts.isEmpty() || !changes.taken().isEmpty()) {
      engines.run(state -> apply(state, changes));
    }
    retract(retracted);
  }

  /** Inserts one triple at the present, into all its tables or none if it can. */
  public void insert(Change.Insert insert) {
    check(insert);
    StoredClaim claim = StoredClaim.of(insert);
    long stamp = clock.stamp(claim.collection());
    ChangeSet alone = ChangeSet.inserting(Map.of(claim, stamp));
    Function<Engine, Map<StoredClaim, Long>> write =
        engine -> engine.insertAtomically(claim, stamp) ? alone.inserts() : engine.apply(alone);
    engines.run(state -> run(state, alone, write));
  }

  /** Raises each source's fence, takes its claims, and marks that finished. */
  public void retract(Map<SourceName, Long> stamps) {
    if (!stamps.isEmpty()) {
      engines.writable();

      Map<String, Long> collections = Stamps.highest(stamps, SourceName::collection);
      clock.mark(collections);
      keyspace.send(new Retractions(keyspace).raising(stamps));
      Heartbeat heartbeat = new Heartbeat(keyspace);
      Consumer<Map<StoredClaim, Long>> beat = gone -> heartbeat.beat(collections.keySet());
      engines.run(state -> engines.removing(state).retract(stamps, beat));
      keyspace.send(new Retractions(keyspace).finishing(stamps));
    }
  }

  /**
   * An erasure is recorded before it looks for its claims, and an insert looks for erasures after
   * it has landed, so one meets the other. The look before spares readers what is known to be
   * erased.
   */
  private void apply(KeyspaceState state, ChangeSet changes) {
    Erasures erasures = engines.erasures(state.stage());
    clock.mark(Stamps.highest(changes.taken(), StoredClaim::collection));
    keyspace.send(erasures.recordingTriples(changes.erasures()));
    // As removals, they also take what an earlier try has written.
    Map<StoredClaim, Long> erased = erasures.covering(changes.inserts());
    erased.keySet().forEach(changes.inserts()::remove);
    erased.forEach(changes::remove);
    run(state, changes, engine -> engine.apply(changes));
  }

  /** Runs a write of some changes, which returns the inserts that stood. */
  private void run(
      KeyspaceState state, ChangeSet changes, Function<Engine, Map<StoredClaim, Long>> write) {
    Set<StoredClaim> claims = changes.inserts().keySet();
    List<Layout> targets = engines.inserting(state.stage());
    Engine engine = engines.writing(state, targets);
    checkHeld(engine, state.stage(), claims);
    // Before the write, lest it crash, and after it, lest a backfill or a verification has begun.
    noteLeftOut(state, targets, claims);
    Map<StoredClaim, Long> stood = write.apply(engine);
    Map<StoredClaim, Long> overtaken = engines.erasures(state.stage()).covering(stood);
    if (!overtaken.isEmpty()) {
      engine.apply(ChangeSet.removing(overtaken));
    }
    noteLeftOut(state, targets, claims);
    keyspace
        .listener()
        .wroteBatch(stood.size() + changes.removals().size() + changes.erasures().size());
    var unused = sizes.measureIfDue(state.stage());
  }

  private void noteLeftOut(KeyspaceState state, List<Layout> targets, Set<StoredClaim> claims) {
    for (Layout layout : state.stage().inUse()) {
      if (!targets.contains(layout) && !claims.isEmpty()) {
        new Evidence(schema, state.migration()).withdraw(layout, StoredClaim.collections(claims));
      }
    }
  }

  /** A claim that passed {@link #check} can have been overtaken by a migration. */
  private void checkHeld(Engine engine, Stage stage, Set<StoredClaim> claims) {
    boolean sourced = stage.holdsSources();
    for (StoredClaim claim : claims) {
      try {
        if ((claim.hasSource() && !sourced)
            || !Keys.fitsEveryLayout(claim.size(), claim.triple())) {
          engine.check(claim);
        }
      } catch (IllegalArgumentException e) {
        throw refusal(
            "%s cannot be stored, since keyspace %s has just begun to move to %s: %s. Run the write again, or restart the task, to have it judged by both layouts. Or run: triplesink migrate abandon",
            Printable.quoted(claim.triple()), keyspace.name(), stage.layout(), e.getMessage());
      }
    }
  }

  /** What a layout that is being left holds can still be taken out of it. */
  private void checkSourcesKept(Change.Edit change, Stage stage) {
    boolean leaving =
        stage instanceof Stage.Moving moving && moving.from() instanceof SourcedLayout;
    if (!stage.holdsSources() && (change instanceof Change.Insert || !leaving)) {
      String fix =
          stage.layout() instanceof SourcedLayout
              ? "It will once its migration has ended: triplesink migrate finish"
              : "Give a new keyspace schema.layout=sharded, or move this one: triplesink migrate start --to sharded";
      throw new IllegalArgumentException(
          "keyspace %s does not keep sources, so it cannot tell what %s asserts. %s"
              .formatted(keyspace.name(), Printable.quoted(change.source()), fix));
    }
  }
}
