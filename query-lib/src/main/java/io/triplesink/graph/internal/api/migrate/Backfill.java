package io.triplesink.graph.internal.api.migrate;

import com.datastax.oss.driver.api.core.data.ByteUtils;
import io.triplesink.graph.internal.api.change.BulkWriter;
import io.triplesink.graph.internal.api.change.TripleRow;
import io.triplesink.graph.internal.api.failure.Futures;
import io.triplesink.graph.internal.api.text.Printable;
import io.triplesink.graph.internal.cql.Position;
import io.triplesink.graph.internal.cql.Rows;
import io.triplesink.graph.internal.delete.Deleter;
import io.triplesink.graph.internal.delete.Retractor;
import io.triplesink.graph.internal.fence.Fence;
import io.triplesink.graph.internal.fence.Fences;
import io.triplesink.graph.internal.layout.Layout;
import io.triplesink.graph.internal.read.CollectionList;
import io.triplesink.graph.internal.schema.Evidence;
import io.triplesink.graph.internal.schema.Fact;
import io.triplesink.graph.internal.schema.Formats;
import io.triplesink.graph.internal.schema.Keyspace;
import io.triplesink.graph.internal.schema.KeyspaceState;
import io.triplesink.graph.internal.schema.Report;
import io.triplesink.graph.internal.schema.StateTable;
import io.triplesink.graph.internal.table.Partition;
import io.triplesink.graph.internal.table.TableRow;
import io.triplesink.graph.internal.write.Copies;
import io.triplesink.graph.internal.write.Writer;
import io.triplesink.graph.model.GraphException;
import io.triplesink.graph.model.GraphListener;
import io.triplesink.graph.model.Lookup;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Copies an older layout into the new one, through the one write path.
 *
 * <p>A copy takes its row's stamp or, where none is kept, the lowest that survives its fences. So
 * any removal or deletion made since wins over it, whenever it lands. Stamping it "now" would bring
 * back what is deleted while the backfill runs.
 */
public final class Backfill {
  private static final Duration SAVE_INTERVAL = Duration.ofSeconds(3);
  private static final String DONE = "done";
  private static final HexFormat HEX = HexFormat.of();

  /**
   * What to copy, and how.
   *
   * @param collection the only collection to copy, or null for all
   * @param rate the most triples a second, or 0 for no limit
   * @param dryRun whether only to read and count
   * @param threads how many collections, or parts of a sharded one, are copied at a time
   */
  public record Options(@Nullable String collection, int rate, boolean dryRun, int threads) {
    public Options(@Nullable String collection, int rate, boolean dryRun) {
      this(collection, rate, dryRun, 1);
    }
  }

  /**
   * What this run read, from which layout if there was one, and whether it went on from another
   * run.
   */
  public record Result(Optional<String> origin, long triples, boolean resumed) {}

  private final Keyspace keyspace;
  private final GraphListener listener;
  private final Options options;
  private final LongConsumer progress;
  private final long start = System.nanoTime();
  private final KeyspaceState state;
  private final StateTable facts;
  private final AtomicLong triples = new AtomicLong();
  private volatile boolean resumed;

  Backfill(Keyspace keyspace, GraphListener listener, Options options, LongConsumer progress) {
    this.keyspace = keyspace;
    this.listener = listener;
    this.options = options;
    this.progress = progress;
    this.state = keyspace.current();
    this.facts = keyspace.stateTable(state.migration());
  }

  Result run() {
    List<Origin> found = Origin.in(state, options.collection());
    for (Origin origin : found) {
      if (origin.isUnnamed() && options.collection() == null) {
        throw new GraphException(
            "table %s.%s has no collections: name the one to copy it into, with --collection"
                .formatted(keyspace.name(), origin.plan().table().name()));
      }
    }
    Layout from = state.migration().from();
    Map<String, List<Partition>> held =
        state.isDual()
            ? CollectionList.partitions(keyspace, from, from.serving(Lookup.ALL))
            : new HashMap<>();
    Set<String> collections = held.keySet();
    collections.removeIf(collection -> !isChosen(collection));
    // The positions of format 1 are those of whole tables, as release 0.1.0 saved them.
    List<Origin> origins = state.migration().isFormatOne() ? found : Origin.split(from, held);
    if (options.dryRun()) {
      inParallel(origins, origin -> keyspace.scan(origin.plan()).forEach(row -> take(origin, row)));
    } else if (!found.isEmpty()) {
      copy(found.get(0), origins, collections);
    }
    return new Result(found.stream().map(Origin::description).findFirst(), triples.get(), resumed);
  }

  private void copy(Origin whole, List<Origin> origins, Set<String> collections) {
    new Deleter(keyspace, listener).finishUnfinished(this::isChosen);
    new Retractor(keyspace).finishUnfinished(this::isChosen);
    // A table that deletions never reached may hold what any fence has deleted.
    Map<String, Fence> fences = new Fences(keyspace).all(keyspace.writable());
    // A run that resumes vouches for no more than the run that it goes on from.
    long began = facts.begin(whole.name());
    Runnable stillWanted =
        () -> {
          new Formats(keyspace).requireCurrent(state.migration());
          facts.requireBegun(whole.name(), began);
        };

    Writer writer = new Writer(keyspace, listener);
    Layout to = state.migration().to();
    inParallel(
        origins,
        origin -> {
          try (BulkWriter out =
              new BulkWriter(
                  changes -> writer.copy(changes, List.of(to)),
                  writer.clock(),
                  writer::check,
                  keyspace.settings())) {
            copy(origin, out, origin.older() == null ? fences : Map.of(), stillWanted);
          }
        });
    stillWanted.run();

    new Evidence(keyspace, state.migration()).record(to, collections, began);
    if (whole.older() == null) {
      facts.record(Fact.OLDER_ABANDONED);
    }
    String only = options.collection();
    if (only != null && !whole.isUnnamed()) {
      note(Report.Outcome.COLLECTION, Printable.quoted(only) + " copied ");
    } else {
      if (state.manifestMissing()) {
        facts.forget(Fact.MANIFEST_MISSING);
      }
      note(Report.Outcome.COMPLETE, "");
    }
    inParallel(origins, origin -> facts.forgetPosition(origin.name()));
    facts.end(whole.name());
  }

  private void copy(
      Origin origin, BulkWriter out, Map<String, Fence> fences, Runnable stillWanted) {
    Optional<String> saved = facts.position(origin.name());
    if (saved.isPresent()) {
      resumed = true;
    }
    if (saved.equals(Optional.of(DONE))) {
      return;
    }
    Position from =
        saved
            .map(text -> Position.parse(text, hex -> ByteBuffer.wrap(HEX.parseHex(hex))))
            .orElse(Position.START);
    Copies copies =
        new Copies(
            keyspace,
            state.migration().from().tables().contains(origin.plan().table())
                ? state.migration().from()
                : state.migration().to().withoutManifest());
    ToLongFunction<TripleRow> deleted =
        row -> fences.getOrDefault(row.collection(), Fence.NONE).finished();
    AtomicLong savedAt = new AtomicLong(System.nanoTime());
    // A page is written and its end saved as a whole, so under a rate it holds one second's rows.
    int pageRows = options.rate() > 0 ? options.rate() : Integer.MAX_VALUE;
    Rows scan = keyspace.scan(origin.plan(), from);
    scan.forEachPage(
        pageRows,
        page -> {
          List<TableRow> chosen = page.stream().filter(row -> take(origin, row)).toList();
          copies.of(chosen, origin.decode(), deleted).forEach(out::insert);
          Position next = scan.position();
          if (next == null || System.nanoTime() - savedAt.get() > SAVE_INTERVAL.toNanos()) {
            out.flush();
            stillWanted.run();
            facts.savePosition(
                origin.name(),
                next == null ? DONE : next.text(bytes -> HEX.formatHex(ByteUtils.getArray(bytes))));
            note(Report.Outcome.UNFINISHED, "");
            savedAt.set(System.nanoTime());
          }
          if (options.rate() > 0) {
            out.flush();
          }
        });
  }

  /** Whether a row is to be copied. One that is, is checked, counted and held to the rate. */
  private boolean take(Origin origin, TableRow stored) {
    TripleRow row = origin.decode().apply(stored);
    if (!isChosen(row.collection())) {
      return false;
    }
    try {
      state.migration().to().checkCopy(row);
    } catch (IllegalArgumentException e) {
      throw new GraphException(
          "%s in collection %s cannot be copied: %s. %s, then run the backfill again."
              .formatted(
                  Printable.quoted(row.triple()),
                  Printable.quoted(row.collection()),
                  e.getMessage(),
                  remedy(origin, row)),
          e,
          false);
    }
    long count = triples.incrementAndGet();
    synchronized (this) {
      progress.accept(1);
    }
    if (options.rate() > 0) {
      Futures.sleep(
          Duration.ofSeconds(count)
              .dividedBy(options.rate())
              .minusNanos(System.nanoTime() - start));
    }
    return true;
  }

  /** Format 1 copies from one table. Any other layout has the triple in several. */
  private String remedy(Origin origin, TripleRow row) {
    if (state.migration().isFormatOne()) {
      return "Shorten or delete it in table " + origin.plan().table().name();
    }
    return state.migration().to().canName(row)
        ? "Abandon the migration, or remove it with triplesink delete"
        : "Retract that source";
  }

  /** The first failure ends them all. */
  private void inParallel(List<Origin> origins, Consumer<Origin> action) {
    ExecutorService threads = Executors.newFixedThreadPool(options.threads());
    try {
      CompletionService<Origin> done = new ExecutorCompletionService<>(threads);
      List<Future<Origin>> all =
          origins.stream().map(origin -> done.submit(() -> action.accept(origin), origin)).toList();
      for (int i = 0; i < all.size(); i++) {
        Futures.await(Futures.take(done));
      }
    } finally {
      threads.shutdownNow();
    }
  }

  private boolean isChosen(String collection) {
    return options.collection() == null || options.collection().equals(collection);
  }

  private void note(Report.Outcome outcome, String what) {
    Instant now = Instant.now().truncatedTo(ChronoUnit.SECONDS);
    String note =
        String.format(
            Locale.ROOT,
            "%sat %s, %,d triple%s read in that run",
            what,
            now,
            triples.get(),
            triples.get() == 1 ? "" : "s");
    facts.record(Fact.BACKFILL, new Report(outcome, note));
  }
}
