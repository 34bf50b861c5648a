package io.triplesink.graph.internal.query;

import static io.triplesink.graph.failure.Failures.refusal;
import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import com.github.benmanes.caffeine.cache.Cache;
import io.triplesink.graph.change.Change;
import io.triplesink.graph.failure.Failures;
import io.triplesink.graph.failure.Futures;
import io.triplesink.graph.internal.claim.Caches;
import io.triplesink.graph.internal.engine.Layout;
import io.triplesink.graph.internal.toolkit.rows.Position;
import io.triplesink.graph.internal.toolkit.rows.Rows;
import io.triplesink.graph.internal.toolkit.rows.TableRow;
import io.triplesink.graph.internal.view.Corrections;
import io.triplesink.graph.model.Correction;
import io.triplesink.graph.model.Room;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.TriplePattern;
import io.triplesink.graph.text.Printable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The corrections of the collections that are being read. Writers know nothing of them, so they are
 * read again and again: ahead of time while in use, and never older than 4 s.
 */
public final class CorrectionCache {
  /** For what must not run on the driver's threads. */
  static final Executor THREADS =
      Executors.newCachedThreadPool(
          task -> {
            Thread thread = new Thread(task, "triplesink-corrections");
            thread.setDaemon(true);
            return thread;
          });

  private static final int MOST = 100_000;
  private static final long MOST_MIB = 16;

  /** Writers that check the limit at one time can pass it together, so a reader takes more. */
  private static final int LEEWAY = 3;

  private static final long FRESH_NANOS = Duration.ofSeconds(4).toNanos();
  private static final long MARGIN_NANOS = Duration.ofMillis(150).toNanos();
  private static final int PAGE = 5000;
  private static final long PAGE_BYTES = 1 << 20;

  private final Reader stored;
  private final Cache<String, Load> loads =
      Caches.ofEntries(10_000).expireAfterWrite(Duration.ofSeconds(10)).build();

  /** One reading of a collection's corrections. */
  private static final class Load {
    final long began = System.nanoTime();
    final CompletableFuture<Corrections> settled = new CompletableFuture<>();
    final Set<String> sources = ConcurrentHashMap.newKeySet();
    final AtomicLong count = new AtomicLong();
    final AtomicLong letters = new AtomicLong();

    /** Those that writers have been allowed to add since. */
    final Set<Correction> admitted = new HashSet<>();

    long admittedLetters;

    final AtomicReference<@Nullable Load> successor = new AtomicReference<>();
    volatile List<List<Correction>> found = List.of();
    volatile long dueAtAge = Long.MAX_VALUE;

    long age() {
      return System.nanoTime() - began;
    }

    /** One that was refused for its size is not tried again at once. */
    boolean isUsable() {
      return age() < FRESH_NANOS && (!settled.isCompletedExceptionally() || isTooLarge());
    }

    boolean isTooLarge() {
      return count.get() > LEEWAY * MOST || letters.get() > LEEWAY * (MOST_MIB << 20);
    }
  }

  CorrectionCache(Reader stored) {
    this.stored = stored;
  }

  CompletableFuture<Corrections> of(String collection) {
    return load(collection).settled;
  }

  /** Refuses a new correction that would take its collection past the limit. */
  public void admit(Change.Edit change) {
    if (change instanceof Change.Insert insert
        && Correction.isReserved(insert.triple())
        && stored.schema().isWritable()) {
      Correction.of(insert.triple()).ifPresent(correction -> admit(insert, correction));
    }
  }

  private void admit(Change.Insert insert, Correction correction) {
    Load load = load(insert.collection());
    Corrections known =
        Futures.await(
            load.settled.exceptionallyCompose(
                thrown -> load.isTooLarge() ? completedFuture(Corrections.NONE) : load.settled));
    synchronized (load) {
      if (!known.imply(correction) && !load.admitted.contains(correction)) {
        long letters = load.admittedLetters + letters(insert.triple());
        if (load.count.get() + load.admitted.size() >= MOST
            || load.letters.get() + letters > MOST_MIB << 20) {
          throw new IllegalArgumentException(
              "collection %s has reached the limit of %d corrections, or %d MiB of them: take some back"
                  .formatted(Printable.quoted(insert.collection()), MOST, MOST_MIB));
        }
        load.admitted.add(correction);
        load.admittedLetters = letters;
      }
    }
  }

  /** Has the next read see all that a collection holds by now. */
  public void forget(String collection) {
    loads.invalidate(collection);
  }

  /** The same, if a source that was retracted may have had corrections. */
  public void forget(String collection, String source) {
    loads
        .asMap()
        .computeIfPresent(
            collection,
            (same, load) -> load.settled.isDone() && !load.sources.contains(source) ? load : null);
  }

  private Load load(String collection) {
    Load known = loads.getIfPresent(collection);
    if (known != null && known.isUsable()) {
      if (known.age() > known.dueAtAge) {
        renew(collection, known);
      }
      return known;
    }
    Load own = new Load();
    Load chosen =
        requireNonNull(
            loads
                .asMap()
                .merge(
                    collection,
                    own,
                    (old, fresh) ->
                        Stream.concat(Stream.of(old), Stream.ofNullable(old.successor.get()))
                            .filter(Load::isUsable)
                            .findFirst()
                            .orElse(fresh)));
    if (chosen.equals(own)) {
      start(collection, own, null);
    }
    return chosen;
  }

  private void renew(String collection, Load known) {
    known.dueAtAge = Long.MAX_VALUE;
    Load next = new Load();
    if (known.successor.compareAndSet(null, next)) {
      var unused = next.settled.thenRun(() -> loads.asMap().replace(collection, known, next));
      start(collection, next, known);
    }
  }

  /**
   * No one waits for a renewal, so that reads one list at a time, and leaves more room for lookups.
   */
  private void start(String collection, Load load, @Nullable Load before) {
    var unused =
        completedFuture(collection)
            .thenCompose(
                same -> {
                  CompletableFuture<List<Correction>> merges =
                      read(collection, Correction.ALIAS_OF, load);
                  return Futures.all(
                      List.of(
                          merges,
                          (before == null ? completedFuture(List.<Correction>of()) : merges)
                              .thenCompose(done -> read(collection, Correction.DENIES, load))));
                })
            .thenApplyAsync(both -> settle(collection, both, load, before), THREADS)
            .whenComplete(
                (corrections, thrown) -> {
                  if (thrown == null) {
                    load.dueAtAge =
                        Math.max(FRESH_NANOS / 4, FRESH_NANOS - MARGIN_NANOS - load.age() * 5 / 4);
                    load.settled.complete(corrections);
                  } else {
                    load.settled.completeExceptionally(Failures.explain(thrown));
                  }
                });
  }

  private static Corrections settle(
      String collection, List<List<Correction>> both, Load load, @Nullable Load before) {
    if (load.isTooLarge()) {
      throw refusal(
          "collection %s has far more than the limit of %d corrections, or %d MiB of them, so only a raw read can show it. Retract a source that has many",
          Printable.quoted(collection), MOST, MOST_MIB);
    }
    if (before != null && before.found.equals(both)) {
      load.found = before.found;
      return before.settled.join();
    }
    load.found = both;
    return load.count.get() == 0
        ? Corrections.NONE
        : new Corrections(both.stream().flatMap(List::stream).toList());
  }

  private CompletableFuture<List<Correction>> read(String collection, String predicate, Load load) {
    TriplePattern pattern = new TriplePattern(null, predicate, null);
    return stored.unreported(
        collection,
        pattern,
        lookup -> {
          Layout layout = lookup.layout();
          List<Correction> found = new ArrayList<>();
          Consumer<List<TableRow>> keep =
              page ->
                  layout
                      .matches(page, pattern)
                      .forEach(
                          claim -> {
                            load.sources.add(claim.source());
                            load.count.incrementAndGet();
                            load.letters.addAndGet(letters(claim.triple()));
                            Correction.of(claim.triple()).ifPresent(found::add);
                          });
          return lookup.mayMatch(pattern)
              ? pass(stored.lookUp(layout.claims(collection, pattern), Position.START), keep, load)
                  .thenApply(done -> found)
              : completedFuture(found);
        });
  }

  private static CompletableFuture<Rows> pass(Rows rows, Consumer<List<TableRow>> keep, Load load) {
    return rows.isDone() || load.isTooLarge()
        ? completedFuture(rows)
        : rows.take(PAGE, new Room(PAGE_BYTES))
            .thenAcceptAsync(keep, THREADS)
            .thenCompose(done -> pass(rows, keep, load));
  }

  private static long letters(Triple stored) {
    return (long) stored.s().length() + stored.o().length();
  }
}
