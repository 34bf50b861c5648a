package io.triplesink.graph.internal.schema;

import com.datastax.oss.driver.api.core.cql.BatchStatement;
import com.datastax.oss.driver.api.core.cql.BatchType;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import io.triplesink.graph.internal.api.change.WallClock;
import io.triplesink.graph.internal.cql.Cql;
import io.triplesink.graph.internal.layout.Layouts;
import io.triplesink.graph.model.GraphException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Moves a keyspace from one migration to the next, each in one conditional write. Format 1 is what
 * release 0.1.0 understands. Format 2 has the fact {@link Fact#LAYOUTS} or {@link Fact#SEARCH}, and
 * that release refuses it.
 */
public record Formats(Keyspace keyspace) {
  static final String ONE = "1";
  static final String TWO = "2";

  /** Whether the keyspace has no other migration than this one, as of now. */
  public boolean isCurrent(Migration migration) {
    return Objects.equals(recordedLayouts(), text(migration));
  }

  private @Nullable String recordedLayouts() {
    return keyspace.stateTable(0).get(Fact.LAYOUTS).get(Fact.LAYOUTS);
  }

  /** The same, and whether the word index is as it was: all that decides where a write goes. */
  public boolean routesAsBefore(Migration migration) {
    Map<Fact, String> now = keyspace.stateTable(migration).get(Fact.LAYOUTS, Fact.SEARCH);
    return Objects.equals(now.get(Fact.LAYOUTS), text(migration))
        && now.containsKey(Fact.SEARCH) == migration.has(Fact.SEARCH);
  }

  /** Creates the word index's tables, and has every writer keep them from now on. */
  public void beginSearch() {
    keyspace.createSearchTables();
    apply(
        List.of(
            setIf(Fact.SEARCH.key(), Instant.now().toString(), null), set(Fact.FORMAT.key(), TWO)));
    keyspace.current();
    keyspace.writable();
  }

  /** Gives a new keyspace its layout, unless another program has given it one. */
  void found(Migration first) {
    apply(
        List.of(
            setIf(Fact.FORMAT.key(), TWO, null),
            set(Fact.LAYOUTS.key(), text(first)),
            set(keyspace.stateTable(first).name(Fact.PHASE), Phase.FINISHED.name())));
  }

  /** Begins a migration in place of the keyspace's present one, unless that has changed. */
  public void begin(KeyspaceState state, Layouts layouts, Phase phase, Fact... facts) {
    Migration before = state.migration();
    long id = Math.max(before.id() + 1, WallClock.stamp());
    StateTable next = keyspace.stateTable(id);
    String text = text(id, layouts);
    List<SimpleStatement> changes =
        new ArrayList<>(
            List.of(
                setIf(Fact.LAYOUTS.key(), text, text(before)),
                set(Fact.FORMAT.key(), TWO),
                set(next.name(Fact.PHASE), phase.name())));
    Stream.of(facts).forEach(fact -> changes.add(set(next.name(fact), Instant.now().toString())));
    if (state.isDual()) {
      StateTable ended = keyspace.stateTable(before);
      changes.add(setIf(ended.name(Fact.PHASE), Phase.FINISHED.name(), Phase.MIGRATING.name()));
      changes.add(setIf(ended.name(Fact.OLD_BEHIND), null, null));
    }
    // A try that timed out may have been applied, and then its repetition is not.
    if (!apply(changes) && !text.equals(recordedLayouts())) {
      throw changed();
    }
  }

  /** Throws unless the keyspace still has this migration. */
  public void requireCurrent(Migration migration) {
    if (!isCurrent(migration)) {
      throw changed();
    }
  }

  static GraphException changed() {
    return new GraphException(
        "another program has meanwhile changed the keyspace's migration. Run: triplesink migrate status");
  }

  /**
   * Returns a keyspace to format 1, if it has ended on a layout that release 0.1.0 knows and has no
   * word index.
   */
  public void settle(Migration ended) {
    Layouts first = keyspace.firstLayouts();
    if (ended.isFormatOne() || !first.both().contains(ended.to())) {
      return;
    }
    StateTable facts = keyspace.stateTable(0);
    List<SimpleStatement> changes =
        new ArrayList<>(List.of(setIf(Fact.LAYOUTS.key(), null, text(ended))));
    if (ended.to().equals(first.from())) {
      facts.forgetPositions();
      first.both().forEach(layout -> facts.forgetScope(Evidence.scope(layout)));
      Stream.of(Fact.values())
          .filter(fact -> !fact.isShared())
          .forEach(fact -> changes.add(set(facts.name(fact), null)));
    } else if (!ended.has(Fact.ABANDONED)) {
      // Or a legacy table that was left behind long ago would be taken to be in use.
      changes.add(set(facts.name(Fact.PHASE), Phase.FINISHED.name()));
    }
    List<SimpleStatement> unlessIndexed = new ArrayList<>(changes);
    unlessIndexed.add(setIf(Fact.SEARCH.key(), null, null));
    unlessIndexed.add(set(Fact.FORMAT.key(), ONE));
    if (!apply(unlessIndexed)) {
      apply(changes);
    }
  }

  private static @Nullable String text(Migration migration) {
    return migration.isFormatOne() ? null : text(migration.id(), migration.layouts());
  }

  private static String text(long id, Layouts layouts) {
    return id + " " + layouts.from().name() + " " + layouts.to().name();
  }

  /** A null value removes the fact. */
  private SimpleStatement set(String name, @Nullable String value) {
    return statement(name, value, "");
  }

  private SimpleStatement setIf(String name, @Nullable String value, @Nullable String expected) {
    return statement(
        name, value, " IF value = " + (expected == null ? "null" : "'" + expected + "'"));
  }

  private SimpleStatement statement(String name, @Nullable String value, String condition) {
    Cql cql = keyspace.cql();
    String table = keyspace.names().of(Bookkeeping.STATE);
    String where = " WHERE scope = ? AND name = ?" + condition;
    return value == null
        ? cql.statement("DELETE FROM " + table + where, StateTable.FACTS, name)
        : cql.statement(
            "UPDATE " + table + " SET value = ?" + where, value, StateTable.FACTS, name);
  }

  private boolean apply(List<SimpleStatement> changes) {
    Cql cql = keyspace.cql();
    BatchStatement batch = cql.batch(BatchType.UNLOGGED, changes);
    return cql.execute(batch.setSerialConsistencyLevel(changes.get(0).getSerialConsistencyLevel()))
        .wasApplied();
  }
}
