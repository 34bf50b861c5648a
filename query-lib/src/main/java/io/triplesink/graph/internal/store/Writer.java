package io.triplesink.graph.internal.store;

import static io.triplesink.graph.failure.Failures.refusal;

import io.triplesink.graph.change.Change;
import io.triplesink.graph.change.Erasure;
import io.triplesink.graph.change.Keys;
import io.triplesink.graph.failure.Futures;
import io.triplesink.graph.internal.claim.ChangeSet;
import io.triplesink.graph.internal.claim.Inserts;
import io.triplesink.graph.internal.claim.SourceName;
import io.triplesink.graph.internal.claim.Stamps;
import io.triplesink.graph.internal.claim.StoredClaim;
import io.triplesink.graph.internal.engine.Engine;
import io.triplesink.graph.internal.engine.Layout;
import io.triplesink.graph.internal.engine.SourcedLayout;
import io.triplesink.graph.internal.schema.Evidence;
import io.triplesink.graph.internal.schema.Fact;
import io.triplesink.graph.internal.schema.KeyspaceState;
import io.triplesink.graph.internal.schema.Schema;
import io.triplesink.graph.internal.schema.Stage;
import io.triplesink.graph.internal.toolkit.Keyspace;
import io.triplesink.graph.internal.toolkit.fence.Heartbeat;
import io.triplesink.graph.internal.toolkit.fence.Retractions;
import io.triplesink.graph.text.Printable;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;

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
    if (change instanceof Change.Insert insert
        && !insert.properties().isEmpty()
        && !Futures.await(schema.recent()).stage().holdsProperties()) {
      throw new IllegalArgumentException(
          "keyspace %s does not keep properties. Only the sharded layout does, once any migration to it has ended"
              .formatted(keyspace.name()));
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
    edit(changes.withoutRetracted());
    retract(changes.retractions());
  }

  private void edit(ChangeSet changes) {
    Map<StoredClaim, Long> taken = changes.taken();
    if (!changes.inserts().isEmpty() || !taken.isEmpty()) {
      KeyspaceState state = engines.writable();
      clock.mark(Stamps.highest(taken, StoredClaim::collection));
      record(engines.erasures(state.stage()).ofTriples(changes.erasures()));
      // As removals, they also take what an earlier try has written.
      ChangeSet left =
          changes.removingInstead(erased(changes.inserts(), state.migration().facts()));
      apply(left, engine -> engine.apply(left).size());
    }
  }

  /** Inserts one triple at the present, into all its tables or none if it can. */
  public void insert(Change.Insert insert) {
    check(insert);
    StoredClaim claim = StoredClaim.of(insert);
    long stamp = clock.stamp(claim.collection());
    ChangeSet alone = ChangeSet.inserting(Map.of(claim, stamp));
    apply(alone, engine -> engine.insertAtomically(claim, stamp) ? 1 : engine.apply(alone).size());
  }

  /** Records erasures, before they take anything. */
  void record(Map<Erasure, Long> erasures) {
    if (!erasures.isEmpty()) {
      KeyspaceState state = engines.writable();
      keyspace.send(engines.erasures(state.stage()).recording(erasures));
      schema.facts(state.migration()).raise(Fact.ERASED_UNTIL, Collections.max(erasures.values()));
    }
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
   * it has landed, so one meets the other. A look before spares readers what is known to be erased.
   */
  private void apply(ChangeSet changes, ToIntFunction<Engine> write) {
    Map<Fact, String> now = engines.run(state -> apply(state, changes, write));
    Map<StoredClaim, Long> overtaken = erased(changes.inserts(), now);
    if (!overtaken.isEmpty()) {
      engines.run(state -> engines.writing(state, List.of()).apply(ChangeSet.removing(overtaken)));
    }
  }

  private Map<StoredClaim, Long> erased(Inserts inserts, Map<Fact, String> facts) {
    long until = Long.parseLong(facts.getOrDefault(Fact.ERASED_UNTIL, "0"));
    Map<StoredClaim, Long> older = inserts.until(collection -> until);
    return older.isEmpty() ? older : engines.erasures(engines.writable().stage()).covering(older);
  }

  private void apply(KeyspaceState state, ChangeSet changes, ToIntFunction<Engine> write) {
    Inserts claims = changes.inserts();
    List<Layout> targets = engines.inserting(state.stage());
    Engine engine = engines.writing(state, targets);
    checkHeld(engine, state.stage(), claims);
    // Before the write, lest it crash, and after it, lest a backfill or a verification has begun.
    noteLeftOut(state, targets, claims);
    int stood = write.applyAsInt(engine);
    noteLeftOut(state, targets, claims);
    keyspace.listener().wroteBatch(stood + changes.removals().size() + changes.erasures().size());
    var unused = sizes.measureIfDue(state.stage());
  }

  private void noteLeftOut(KeyspaceState state, List<Layout> targets, Inserts claims) {
    for (Layout layout : state.stage().inUse()) {
      if (!targets.contains(layout) && !claims.isEmpty()) {
        new Evidence(schema, state.migration()).withdraw(layout, claims.collections());
      }
    }
  }

  /** A claim that passed {@link #check} can have been overtaken by a migration. */
  private void checkHeld(Engine engine, Stage stage, Inserts claims) {
    boolean sourced = stage.holdsSources();
    boolean described = stage.holdsProperties();
    if (claims.fitEveryLayout()
        && (sourced || !claims.haveSources())
        && (described || !claims.haveProperties())) {
      return;
    }
    for (StoredClaim claim : claims.keySet()) {
      try {
        if ((claim.hasSource() && !sourced)
            || (claim.hasProperties() && !described)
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
