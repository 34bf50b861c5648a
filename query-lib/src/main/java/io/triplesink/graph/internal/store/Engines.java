package io.triplesink.graph.internal.store;

import io.triplesink.graph.internal.engine.Engine;
import io.triplesink.graph.internal.engine.Layout;
import io.triplesink.graph.internal.engine.TableEngine;
import io.triplesink.graph.internal.fence.Erasures;
import io.triplesink.graph.internal.keyspace.Keyspace;
import io.triplesink.graph.internal.migrating.Finishing;
import io.triplesink.graph.internal.migrating.Migrating;
import io.triplesink.graph.internal.schema.KeyspaceState;
import io.triplesink.graph.internal.schema.Migrations;
import io.triplesink.graph.internal.schema.Schema;
import io.triplesink.graph.internal.schema.Stage;
import io.triplesink.graph.model.GraphException;
import io.triplesink.graph.settings.StoreSettings;
import io.triplesink.graph.settings.WriteMode;
import java.util.List;
import java.util.Locale;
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

  /** The engine of one layout by itself, with the word index if that is on. */
  public Engine of(KeyspaceState state, Layout layout) {
    return words.over(state, schema.engine(layout));
  }

  /** The engine of the whole keyspace, whose inserts go to some of its layouts. */
  Engine of(KeyspaceState state, List<Layout> inserting) {
    TableEngine fresh = schema.engine(state.stage().layout());
    Engine engine = fresh;
    if (state.stage() instanceof Stage.Moving moving) {
      engine =
          new Migrating(
              keyspace,
              schema.engine(moving.from()),
              fresh,
              moving.lateUntil(),
              schema.engines(inserting));
    } else if (state.stage() instanceof Stage.Finishing finishing) {
      engine =
          new Finishing(
              new Migrating(
                  keyspace,
                  schema.engine(finishing.from()),
                  fresh,
                  finishing.lateUntil(),
                  List.of()));
    }
    return words.over(state, engine);
  }

  /** The erasures. During a migration, the old layout says which cells are one triple. */
  public Erasures erasures(Stage stage) {
    return new Erasures(
        keyspace, (stage instanceof Stage.Moving moving ? moving.from() : stage.layout())::asRead);
  }

  /**
   * Makes a change, and makes it again if a migration or the word index has begun meanwhile, whose
   * scan may have missed it, or if a migration has ended, and dropped a table under it.
   */
  void run(Consumer<KeyspaceState> change) {
    for (KeyspaceState state = writable(); ; state = writable()) {
      try {
        change.accept(state);
        if (new Migrations(schema).routesAsBefore(state.migration())) {
          return;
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
      throw new GraphException(
          "write.mode is %s, but keyspace %s %s. Use auto."
              .formatted(
                  word,
                  keyspace.name(),
                  stage.isPlain()
                      ? "has finished its migration"
                      : "is on or moving to " + stage.layout()));
    }
    return named;
  }
}
