package io.triplesink.graph.internal.api.change;

import io.triplesink.graph.internal.api.failure.Futures;
import io.triplesink.graph.internal.api.settings.Settings;
import io.triplesink.graph.internal.api.settings.StoreSettings;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;

/**
 * Gathers a stream of changes into writes, and runs those while the caller reads on. It is for one
 * thread. Nothing is sure to be stored until {@link #flush} returns.
 */
public final class BulkWriter implements AutoCloseable {
  /** Enough that the server has work while one write waits for its fence. */
  public static final int CONCURRENT_WRITES = 3;

  private final Consumer<ChangeSet> write;
  private final Clock clock;
  private final Consumer<Change.Edit> check;
  private final int batchSize;
  private final int batchBytes;
  private final ExecutorService threads = Executors.newFixedThreadPool(CONCURRENT_WRITES);
  private final Deque<Future<?>> running = new ArrayDeque<>();
  private final List<List<? extends Change.Edit>> unstamped = new ArrayList<>();
  private final Map<String, Long> ahead = new HashMap<>();
  private final Map<SourceName, Long> replaced = new LinkedHashMap<>();
  private int unstampedCount;
  private long unstampedBytes;
  private ChangeSet gathered = new ChangeSet();

  /** What stamps a keyspace already holds. */
  public interface Clock {
    /** The highest in each of some collections that has any. */
    Map<String, Long> highest(Set<String> collections);

    /** A stamp above all that a collection holds, which no other caller gets. */
    long stamp(String collection);
  }

  public BulkWriter(
      Consumer<ChangeSet> write, Clock clock, Consumer<Change.Edit> check, Settings settings) {
    this.check = check;
    this.clock = clock;
    this.write = write;
    this.batchSize = settings.get(StoreSettings.BATCH_SIZE);
    this.batchBytes = settings.get(StoreSettings.BATCH_BYTES);
  }

  /** Adds a change, which will be stamped above all that its collection holds. */
  public void add(Change.Edit change) {
    addAll(List.of(change));
  }

  /** Adds the changes of one record, which share a stamp. If one is refused, none is added. */
  public void addAll(List<? extends Change.Edit> changes) {
    changes.forEach(check);
    unstamped.add(List.copyOf(changes));
    unstampedCount += changes.size();
    for (Change.Edit change : changes) {
      unstampedBytes += change.size();
    }
    sendIfFull();
  }

  /**
   * Begins to replace a source, unless it has. All of its changes get one stamp from now on, so
   * that of two replacements at a time the later one is left whole.
   */
  public void replace(SourceName source) {
    if (!replaced.containsKey(source)) {
      check.accept(new Change.Retraction(source.collection(), source.source(), true));
      stamp();
      replaced.put(source, clock.stamp(source.collection()));
    }
  }

  /**
   * Stores all that was added, then takes away what the replaced sources had before, and names
   * them.
   */
  public Set<SourceName> finishReplacing() {
    flush();
    ChangeSet retractions = new ChangeSet();
    replaced.forEach(
        (name, stamp) ->
            retractions.add(new Change.Retraction(name.collection(), name.source(), true), stamp));
    write.accept(retractions);
    return replaced.keySet();
  }

  public void insert(TripleRow row, long stamp) {
    gathered.insert(row, stamp);
    sendIfFull();
  }

  /** Returns when everything added so far is durable. */
  public void flush() {
    if (gathered.count() + unstampedCount > 0) {
      send();
    }
    while (!running.isEmpty()) {
      Futures.await(running.remove());
    }
  }

  /** Drops what was not yet sent, and lets the running writes end. */
  @Override
  public void close() {
    threads.shutdown();
  }

  private void sendIfFull() {
    if (gathered.count() + unstampedCount >= batchSize
        || gathered.bytes() + unstampedBytes >= batchBytes) {
      send();
    }
  }

  /**
   * Earlier writes may not have landed, so the stamps that they took ahead of the clock are kept.
   */
  private void stamp() {
    long now = WallClock.stamp();
    ahead.values().removeIf(stamp -> stamp < now);
    Set<String> collections = new HashSet<>();
    unstamped.forEach(changes -> changes.forEach(change -> collections.add(change.collection())));
    clock
        .highest(collections)
        .forEach((collection, stamp) -> ahead.merge(collection, stamp, Math::max));
    Map<String, Long> shared = new HashMap<>();
    for (List<? extends Change.Edit> changes : unstamped) {
      shared.clear();
      for (Change.Edit change : changes) {
        Long replacing =
            replaced.isEmpty()
                ? null
                : replaced.get(new SourceName(change.collection(), change.source()));
        gathered.add(
            change,
            replacing != null
                ? replacing
                : shared.computeIfAbsent(change.collection(), c -> WallClock.stampAbove(ahead, c)));
      }
    }
    unstamped.clear();
    unstampedCount = 0;
    unstampedBytes = 0;
  }

  private void send() {
    stamp();
    if (running.size() == CONCURRENT_WRITES) {
      Futures.await(running.remove());
    }
    ChangeSet changes = gathered;
    gathered = new ChangeSet();
    running.add(threads.submit(() -> write.accept(changes)));
  }
}
