package io.triplesink.graph.internal.store;

import static java.util.stream.Collectors.toSet;

import io.triplesink.graph.change.Erasure;
import io.triplesink.graph.failure.Futures;
import io.triplesink.graph.internal.claim.Digests;
import io.triplesink.graph.internal.claim.WallClock;
import io.triplesink.graph.internal.engine.Engine;
import io.triplesink.graph.internal.engine.TableEngine;
import io.triplesink.graph.internal.engine.words.Indexed;
import io.triplesink.graph.internal.engine.words.WordFences;
import io.triplesink.graph.internal.engine.words.WordWriter;
import io.triplesink.graph.internal.engine.words.WrittenNames;
import io.triplesink.graph.internal.query.Reader;
import io.triplesink.graph.internal.schema.Fact;
import io.triplesink.graph.internal.schema.KeyspaceState;
import io.triplesink.graph.internal.schema.Migrations;
import io.triplesink.graph.internal.schema.Schema;
import io.triplesink.graph.internal.toolkit.Notes;
import io.triplesink.graph.internal.toolkit.fence.Erasures;
import io.triplesink.graph.model.CollectionInfo;
import io.triplesink.graph.settings.StoreSettings;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Semaphore;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Turns the word index on, and puts it over an engine. While it is off, it costs a write no
 * request.
 */
public final class WordIndex {
  private final Schema schema;
  private final Reader reader;
  private final int fullRows;
  private final boolean wanted;
  private final WrittenNames written = new WrittenNames();
  private final Semaphore turningOn = new Semaphore(1);

  public WordIndex(Schema schema, Reader reader, int fullRows) {
    this.schema = schema;
    this.reader = reader;
    this.fullRows = fullRows;
    this.wanted = schema.settings().get(StoreSettings.SEARCH_INDEX);
  }

  /** Turns the index on, and indexes one collection, or all if it is null. */
  public void build(@Nullable String collection, LongConsumer progress) {
    turnOn();
    Set<String> chosen = new TreeSet<>(collection == null ? stored() : Set.of(collection));
    if (collection == null) {
      chosen.addAll(new WordFences(schema.keyspace()).unfilled());
    }
    for (String each : chosen) {
      words(writable()).rebuild(each, 0, progress);
    }
  }

  /**
   * Runs a removal by lookup. After a crash it no longer finds the triples that it took last, whose
   * words may be left. So a note shows that it has begun, and a second run indexes the collection
   * anew.
   */
  void following(List<Erasure> erasures, Runnable removal) {
    if (!writable().migration().has(Fact.SEARCH)) {
      removal.run();
      return;
    }
    Notes begun = new Notes(schema.keyspace(), "erasing");
    List<String> texts =
        erasures.stream().flatMap(each -> Erasures.texts(each).stream()).sorted().toList();
    String name = HexFormat.of().formatHex(Digests.of(Digests.named("SHA-256"), texts));
    boolean interrupted = begun.get(name).isPresent();
    begun.put(name, "");
    removal.run();
    if (interrupted) {
      words(writable()).rebuild(erasures.get(0).collection(), 0, rows -> {});
    }
    begun.delete(name);
  }

  /** The keyspace's writable state, with the index on if the settings ask for it. */
  KeyspaceState writable() {
    KeyspaceState state = schema.writable();
    return wanted && !state.migration().has(Fact.SEARCH_READY) ? turnOn() : state;
  }

  Engine over(KeyspaceState state, Engine engine) {
    return state.migration().has(Fact.SEARCH) ? new Indexed(engine, words(state)) : engine;
  }

  private WordWriter words(KeyspaceState state) {
    List<TableEngine> sides = schema.engines(state.stage().inUse());
    return new WordWriter(schema.keyspace(), sides, written, fullRows);
  }

  /** Has every writer keep the index from now on. Each step can be run again. */
  private KeyspaceState turnOn() {
    schema.writable();
    Futures.acquire(turningOn);
    try {
      KeyspaceState state = schema.current();
      if (!state.migration().has(Fact.SEARCH_READY)) {
        new Migrations(schema).beginSearch();
        written.forget();
        markStored();
        schema.facts(state.migration()).record(Fact.SEARCH_READY);
      }
      return schema.current();
    } finally {
      turningOn.release();
    }
  }

  /** Any of these may have had a removal, which a replayed insert must not undo in the index. */
  private void markStored() {
    Set<String> stored = stored();
    // Another writer that got here first may since have begun collections, which lack nothing.
    if (!schema.current().migration().has(Fact.SEARCH_READY)) {
      Map<String, Long> highest = new PresentClock(schema).highest(stored);
      stored.forEach(collection -> highest.merge(collection, WallClock.stamp(), Math::max));
      WordFences fences = new WordFences(schema.keyspace());
      fences.raise(highest);
      fences.markUnfilled(stored);
    }
  }

  private Set<String> stored() {
    return reader.collections().stream().map(CollectionInfo::name).collect(toSet());
  }
}
