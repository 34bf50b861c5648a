package io.triplesink.graph.internal.schema;

import com.datastax.oss.driver.api.core.cql.BatchStatement;
import com.datastax.oss.driver.api.core.cql.BatchType;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import io.triplesink.graph.internal.claim.WallClock;
import io.triplesink.graph.internal.cql.Cql;
import io.triplesink.graph.internal.engine.Layout;
import io.triplesink.graph.internal.keyspace.Bookkeeping;
import io.triplesink.graph.model.GraphException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Moves a keyspace from one migration to the next, each in one conditional write. A keyspace is in
 * format 2 from when it has the fact {@link Fact#LAYOUTS} or {@link Fact#SEARCH}.
 */
public record Migrations(Schema schema) {
  static final String ONE = "1";
  static final String TWO = "2";
  private static final String CHANGED =
      "another program has meanwhile changed the keyspace's migration. Run: triplesink migrate status";

  /** Whether the keyspace has no other migration than this one, as of now. */
  public boolean isCurrent(Migration migration) {
    return Objects.equals(recordedLayouts(), text(migration));
  }

  private @Nullable String recordedLayouts() {
    return schema.stateTable(0).get(Fact.LAYOUTS).get(Fact.LAYOUTS);
  }

  /** The same, and whether the word index is as it was: all that decides where a write goes. */
  public boolean routesAsBefore(Migration migration) {
    Map<Fact, String> now = schema.stateTable(migration).get(Fact.LAYOUTS, Fact.SEARCH);
    return Objects.equals(now.get(Fact.LAYOUTS), text(migration))
        && now.containsKey(Fact.SEARCH) == migration.has(Fact.SEARCH);
  }

  /** Creates the word index's tables, and has every writer keep them from now on. */
  public void beginSearch() {
    schema.create(Bookkeeping.SEARCH, Bookkeeping.SEARCH_FILE);
    apply(
        List.of(
            setIf(Fact.SEARCH.key(), Instant.now().toString(), null), set(Fact.FORMAT.key(), TWO)));
    schema.current();
    schema.writable();
  }

  /** Gives a new keyspace its layout, unless another program has given it one. */
  void found(Migration first) {
    apply(
        List.of(
            setIf(Fact.FORMAT.key(), TWO, null),
            set(Fact.LAYOUTS.key(), text(first)),
            set(schema.stateTable(first).name(Fact.PHASE), Phase.FINISHED.name())));
  }

  /** Begins a migration in place of the keyspace's present one, unless that has changed. */
  public void begin(KeyspaceState state, Layout from, Layout to, Phase phase, Fact... facts) {
    Migration before = state.migration();
    long id = Math.max(before.id() + 1, WallClock.stamp());
    StateTable next = schema.stateTable(id);
    String text = text(id, from, to);
    List<SimpleStatement> changes =
        new ArrayList<>(
            List.of(
                setIf(Fact.LAYOUTS.key(), text, text(before)),
                set(Fact.FORMAT.key(), TWO),
                set(next.name(Fact.PHASE), phase.name())));
    Stream.of(facts).forEach(fact -> changes.add(set(next.name(fact), Instant.now().toString())));
    if (state.stage() instanceof Stage.Moving) {
      StateTable ended = schema.stateTable(before);
      changes.add(setIf(ended.name(Fact.PHASE), Phase.FINISHED.name(), Phase.MIGRATING.name()));
      changes.add(setIf(ended.name(Fact.OLD_BEHIND), null, null));
    }
    // A try that timed out may have been applied, and then its repetition is not.
    if (!apply(changes) && !text.equals(recordedLayouts())) {
      throw new GraphException(CHANGED);
    }
  }

  /** Throws unless the keyspace still has this migration. */
  public void requireCurrent(Migration migration) {
    if (!isCurrent(migration)) {
      throw new GraphException(CHANGED);
    }
  }

  private static @Nullable String text(Migration migration) {
    return migration.isImplied() ? null : text(migration.id(), migration.from(), migration.to());
  }

  private static String text(long id, Layout from, Layout to) {
    return id + " " + from.name() + " " + to.name();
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
    Cql cql = schema.keyspace().cql();
    String table = schema.keyspace().names().of(Bookkeeping.STATE);
    String where = " WHERE scope = ? AND name = ?" + condition;
    return value == null
        ? cql.statement("DELETE FROM " + table + where, StateTable.FACTS, name)
        : cql.statement(
            "UPDATE " + table + " SET value = ?" + where, value, StateTable.FACTS, name);
  }

  private boolean apply(List<SimpleStatement> changes) {
    Cql cql = schema.keyspace().cql();
    BatchStatement batch = cql.batch(BatchType.UNLOGGED, changes);
    return cql.execute(batch.setSerialConsistencyLevel(changes.get(0).getSerialConsistencyLevel()))
        .wasApplied();
  }
}
