package io.triplesink.graph.internal.schema;

import io.triplesink.graph.internal.claim.WallClock;
import io.triplesink.graph.internal.engine.Layout;
import io.triplesink.graph.internal.toolkit.Bookkeeping;
import io.triplesink.graph.internal.toolkit.Notes;
import io.triplesink.graph.model.GraphException;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Moves a keyspace from one migration to the next, each in one conditional write. A keyspace is in
 * format 2 from when it has the fact {@link Fact#LAYOUTS} or {@link Fact#SEARCH}.
 */
public record Migrations(Schema schema) {
  static final String ONE = "1";
  static final String TWO = "2";
  private static final String FORMAT = Fact.FORMAT.key();
  private static final String LAYOUTS = Fact.LAYOUTS.key();
  private static final String CHANGED =
      "another program has meanwhile changed the keyspace's migration. Run: triplesink migrate status";

  /** Whether the keyspace has no other migration than this one, as of now. */
  public boolean isCurrent(Migration migration) {
    return facts().get(LAYOUTS).orElse("").equals(text(migration));
  }

  /** Throws unless the keyspace still has this migration. */
  public void requireCurrent(Migration migration) {
    if (!isCurrent(migration)) {
      throw new GraphException(CHANGED);
    }
  }

  /** Whether some facts show the same migration, and the word index as it was. */
  public static boolean routesAsBefore(Migration migration, Map<Fact, String> now) {
    return now.getOrDefault(Fact.LAYOUTS, "").equals(text(migration))
        && now.containsKey(Fact.SEARCH) == migration.has(Fact.SEARCH);
  }

  /** Creates the word index's tables, and has every writer keep them from now on. */
  public void beginSearch() {
    schema.create(Bookkeeping.SEARCH, Bookkeeping.SEARCH_FILE);
    String search = Fact.SEARCH.key();
    facts().setIf(Map.of(search, ""), Map.of(search, Instant.now().toString(), FORMAT, TWO));
    schema.current();
    schema.writable();
  }

  /** Gives a new keyspace its layout, unless another program has given it one. */
  void found(Migration first) {
    String phase = schema.facts(first).name(Fact.PHASE);
    facts()
        .setIf(
            Map.of(FORMAT, ""),
            Map.of(FORMAT, TWO, LAYOUTS, text(first), phase, Phase.FINISHED.name()));
  }

  /** Begins a migration in place of the keyspace's present one, unless that has changed. */
  public void begin(KeyspaceState state, Layout from, Layout to, Phase phase, Fact... facts) {
    Migration before = state.migration();
    long id = Math.max(before.id() + 1, WallClock.stamp());
    Migration next = new Migration(id, from, to, phase, 0, Map.of());
    Map<String, String> expected = new HashMap<>(Map.of(LAYOUTS, text(before)));
    Map<String, String> changes = new HashMap<>(Map.of(LAYOUTS, text(next), FORMAT, TWO));
    changes.put(schema.facts(next).name(Fact.PHASE), phase.name());
    Stream.of(facts)
        .forEach(fact -> changes.put(schema.facts(next).name(fact), Instant.now().toString()));
    if (state.stage() instanceof Stage.Moving) {
      String ended = schema.facts(before).name(Fact.PHASE);
      String behind = schema.facts(before).name(Fact.OLD_BEHIND);
      expected.putAll(Map.of(ended, Phase.MIGRATING.name(), behind, ""));
      changes.putAll(Map.of(ended, Phase.FINISHED.name(), behind, ""));
    }
    if (!facts().setIf(expected, changes)) {
      requireCurrent(next);
    }
  }

  private static String text(Migration move) {
    return move.isImplied() ? "" : move.id() + " " + move.from().name() + " " + move.to().name();
  }

  private Notes facts() {
    return new Facts(schema.keyspace(), 0).all();
  }
}
