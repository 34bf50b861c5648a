package io.triplesink.graph.internal.store;

import static io.triplesink.graph.failure.Failures.refusal;

import io.triplesink.graph.internal.engine.Engine;
import io.triplesink.graph.internal.engine.Layout;
import io.triplesink.graph.internal.engine.TableEngine;
import io.triplesink.graph.internal.engine.migrating.Migrating;
import io.triplesink.graph.internal.schema.Fact;
import io.triplesink.graph.internal.schema.KeyspaceState;
import io.triplesink.graph.internal.schema.Migrations;
import io.triplesink.graph.internal.schema.Schema;
import io.triplesink.graph.internal.schema.Stage;
import io.triplesink.graph.internal.toolkit.Keyspace;
import io.triplesink.graph.internal.toolkit.fence.Erasures;
import io.triplesink.graph.model.GraphException;
import io.triplesink.graph.settings.StoreSettings;
import io.triplesink.graph.settings.WriteMode;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Builds the engine that a keyspace's state calls for, and follows that as it changes. */
public final class Engines {
  private static final Logger LOG = LoggerFactory.getLogger(Engines.class);

  private final Schema schema;
  private final Keyspace keyspace;
  private final WriteMode mode;
  private final WordIndex words;
  private final AtomicBoolean warned = new AtomicBoolean();

  public Engines(Schema schema, WordIndex words) {
    this.schema = schema;
    this.keyspace = schema.keyspace();
    this.mode = schema.settings().get(StoreSettings.WRITE_MODE);
    this.words = words;
  }

  /** A recent state, once the keyspace has all that the settings ask for. */
  public KeyspaceState writable() {
    return words.writable();
  }

  WordIndex words() {
    return words;
  }

  /** The engine of one layout by itself, with the word index if that is on. */
  public Engine of(KeyspaceState state, Layout layout) {
    return words.over(state, schema.engine(layout));
  }

  /** The engine for the whole keyspace's writes, whose inserts go to some of its layouts. */
  Engine writing(KeyspaceState state, List<Layout> inserting) {
    Stage stage = state.stage();
    return stage instanceof Stage.Moving moving
        ? both(state, moving.from(), moving.lateUntil(), inserting)
        : of(state, stage.layout());
  }

  /**
   * That for retractions and deletions. Until the old tables are dropped, a late one needs them, to
   * copy what it spares.
   */
  Engine removing(KeyspaceState state) {
    return state.stage() instanceof Stage.Finishing ending
        ? both(state, ending.from(), ending.lateUntil(), List.of())
        : writing(state, List.of());
  }

  private Engine both(KeyspaceState state, Layout from, long lateUntil, List<Layout> inserting) {
    TableEngine fresh = schema.engine(state.stage().layout());
    return words.over(
        state,
        new Migrating(keyspace, schema.engine(from), fresh, lateUntil, schema.engines(inserting)));
  }

  /** The erasures. During a migration, the old layout says which cells are one triple. */
  public Erasures erasures(Stage stage) {
    Layout judge = stage instanceof Stage.Moving moving ? moving.from() : stage.layout();
    return new Erasures(keyspace, judge::asRead);
  }

  /**
   * Makes a change, and makes it again if a migration or the word index has begun meanwhile, whose
   * scan may have missed it, or if a migration has ended, and dropped a table under it. Returns the
   * facts that it read afterwards.
   */
  Map<Fact, String> run(Consumer<KeyspaceState> change) {
    for (KeyspaceState state = writable(); ; state = writable()) {
      try {
        change.accept(state);
        Map<Fact, String> now =
            schema.facts(state.migration()).get(Fact.LAYOUTS, Fact.SEARCH, Fact.ERASED_UNTIL);
        if (Migrations.routesAsBefore(state.migration(), now)) {
          return now;
        }
        schema.current();
      } catch (GraphException e) {
        if (!e.isRetriable() || !hasLostTables(state)) {
          throw e;
        }
      }
    }
  }

  private boolean hasLostTables(KeyspaceState before) {
    KeyspaceState now = schema.current();
    return !before.migration().layouts().stream().filter(before::has).allMatch(now::has);
  }

  /** The layouts that inserts go to, by the write mode. */
  List<Layout> inserting(Stage stage) {
    if (mode == WriteMode.DUAL && stage.inUse().size() == 1 && !warned.getAndSet(true)) {
      LOG.warn(
          "write.mode is dual, but keyspace {} has finished its migration: writing only {}",
          keyspace.name(),
          stage.layout());
    }
    if (mode == WriteMode.AUTO || mode == WriteMode.DUAL) {
      return stage.inUse();
    }
    String word = mode.name().toLowerCase(Locale.ROOT);
    List<Layout> named =
        stage.inUse().stream().filter(layout -> layout.name().equals(word)).toList();
    if (named.isEmpty() || !stage.isPlain()) {
      String why =
          stage.isPlain() ? "has finished its migration" : "is on or moving to " + stage.layout();
      throw refusal("write.mode is %s, but keyspace %s %s. Use auto.", word, keyspace.name(), why);
    }
    return named;
  }
}
