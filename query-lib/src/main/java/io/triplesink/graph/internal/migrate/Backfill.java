package io.triplesink.graph.internal.migrate;

import static java.util.Objects.requireNonNullElse;

import com.datastax.oss.driver.api.core.data.ByteUtils;
import io.triplesink.graph.admin.BackfillOptions;
import io.triplesink.graph.admin.BackfillResult;
import io.triplesink.graph.failure.Futures;
import io.triplesink.graph.internal.claim.ChangeSet;
import io.triplesink.graph.internal.claim.StoredClaim;
import io.triplesink.graph.internal.engine.Engine;
import io.triplesink.graph.internal.engine.Layout;
import io.triplesink.graph.internal.engine.TableEngine;
import io.triplesink.graph.internal.fence.Fence;
import io.triplesink.graph.internal.fence.Fences;
import io.triplesink.graph.internal.keyspace.Keyspace;
import io.triplesink.graph.internal.lookup.CollectionList;
import io.triplesink.graph.internal.migrating.Copies;
import io.triplesink.graph.internal.migrating.Migrating;
import io.triplesink.graph.internal.read.Plan;
import io.triplesink.graph.internal.read.Position;
import io.triplesink.graph.internal.read.Rows;
import io.triplesink.graph.internal.schema.Evidence;
import io.triplesink.graph.internal.schema.Fact;
import io.triplesink.graph.internal.schema.KeyspaceState;
import io.triplesink.graph.internal.schema.Migrations;
import io.triplesink.graph.internal.schema.Report;
import io.triplesink.graph.internal.schema.Schema;
import io.triplesink.graph.internal.schema.StateTable;
import io.triplesink.graph.internal.store.Remover;
import io.triplesink.graph.internal.store.RunningWrites;
import io.triplesink.graph.internal.table.Partition;
import io.triplesink.graph.internal.table.Table;
import io.triplesink.graph.internal.table.TableRow;
import io.triplesink.graph.model.GraphException;
import io.triplesink.graph.model.Lookup;
import io.triplesink.graph.model.TriplePattern;
import io.triplesink.graph.settings.StoreSettings;
import io.triplesink.graph.text.Printable;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashMap;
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
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Copies an older layout into the new one, through that one's engine.
 *
 * <p>A copy takes its row's stamp or, where none is kept, the lowest that survives its fences. So
 * any removal or deletion made since wins over it, whenever it lands. Stamping it "now" would bring
 * back what is deleted while the backfill runs.
 */
final class Backfill {
  private static final Duration SAVE_INTERVAL = Duration.ofSeconds(3);
  private static final String DONE = "done";
  private static final HexFormat HEX = HexFormat.of();

  /**
   * What one thread reads.
   *
   * @param name what its position is saved under
   * @param copies stamps the claims of a page
   */
  private record Part(
      String name,
      Plan plan,
      Function<TableRow, StoredClaim> decode,
      UnaryOperator<Map<StoredClaim, Long>> copies) {}

  private final Remover remover;
  private final Schema schema;
  private final Keyspace keyspace;
  private final BackfillOptions options;
  private final LongConsumer progress;
  private final long start = System.nanoTime();
  private final KeyspaceState state;
  private final StateTable facts;
  private final AtomicLong triples = new AtomicLong();

  /** The collections that the old layout has. */
  private final Set<String> collections = new HashSet<>();

  private volatile boolean resumed;

  Backfill(Remover remover, BackfillOptions options, LongConsumer progress) {
    this.remover = remover;
    this.schema = remover.schema();
    this.keyspace = schema.keyspace();
    this.options = options;
    this.progress = progress;
    this.state = schema.current();
    this.facts = schema.stateTable(state.migration());
  }

  BackfillResult run() {
    List<Origin> origins = Origin.in(keyspace, state, options.collection());
    for (Origin origin : origins) {
      if (origin instanceof Origin.Older older
          && older.table().isUnnamed()
          && options.collection() == null) {
        throw new GraphException(
            "table %s.%s has no collections: name the one to copy it into, with --collection"
                .formatted(keyspace.name(), older.table().table().name()));
      }
    }
    if (options.dryRun()) {
      inParallel(
          parts(origins), part -> keyspace.scan(part.plan()).forEachPage(page -> take(part, page)));
    } else if (!origins.isEmpty()) {
      copy(origins);
    }
    return new BackfillResult(
        origins.stream().map(Origin::description).findFirst(), triples.get(), resumed);
  }

  private void copy(List<Origin> origins) {
    remover.finishUnfinished(this::isChosen);
    // A run that resumes vouches for no more than the run that it goes on from.
    String run =
        firstTable(origins.get(0)).name() + "/" + requireNonNullElse(options.collection(), "");
    long began = facts.begin(run);
    List<Part> parts = parts(origins);
    inParallel(parts, this::copy);
    new Migrations(schema).requireCurrent(state.migration());
    new Evidence(schema, state.migration()).record(state.migration().to(), collections, began);
    if (origins.get(0) instanceof Origin.Kept) {
      facts.record(Fact.OLDER_ABANDONED);
    }
    String only = options.collection();
    if (only != null
        && !(origins.get(0) instanceof Origin.Older older && older.table().isUnnamed())) {
      note(Report.Outcome.COLLECTION, Printable.quoted(only) + " copied ");
    } else {
      if (state.manifestMissing()) {
        facts.forget(Fact.MANIFEST_MISSING);
      }
      note(Report.Outcome.COMPLETE, "");
    }
    inParallel(parts, part -> facts.forgetPosition(part.name()));
    facts.end(run);
  }

  private static Table firstTable(Origin origin) {
    return origin instanceof Origin.Kept kept
        ? kept.layout().serving(Lookup.ALL)
        : ((Origin.Older) origin).table().table();
  }

  /** A table is one part, unless it can only be read by collection, or threads are to share it. */
  private List<Part> parts(List<Origin> origins) {
    List<Part> parts = new ArrayList<>();
    for (Origin origin : origins) {
      Table table = firstTable(origin);
      String whole = table.name() + "/" + requireNonNullElse(options.collection(), "");
      if (origin instanceof Origin.Older older) {
        parts.add(
            new Part(
                whole,
                Plan.whole(table),
                older.table()::decode,
                read -> older.importer().stamped(read.keySet())));
        continue;
      }
      Layout from = ((Origin.Kept) origin).layout();
      Map<String, List<Partition>> held = CollectionList.partitions(keyspace, from, table);
      held.keySet().removeIf(collection -> !isChosen(collection));
      collections.addAll(held.keySet());
      // The fences first: a row that is read after a deletion has finished is newer than it.
      Function<String, Fence> deleted =
          Fences.ofCollections(keyspace).read(options.dryRun() ? Set.of() : held.keySet());
      Copies copies = new Copies(keyspace, schema.engine(from));
      BiConsumer<String, Plan> add =
          (name, plan) ->
              parts.add(
                  new Part(
                      name,
                      plan,
                      from::decode,
                      read ->
                          copies.of(read, claim -> deleted.apply(claim.collection()).finished())));
      if (table.isIndex()
          || (from.scan(table).isPresent()
              && options.collection() == null
              && options.threads() == 1)) {
        add.accept(whole, from.scan(table).orElseThrow());
        continue;
      }
      held.forEach(
          (collection, partitions) -> {
            List<Plan> plans = from.claims(collection, TriplePattern.ANY).split();
            IntStream.range(0, plans.size())
                .filter(i -> !plans.get(i).within(partitions).parts().isEmpty())
                .forEach(i -> add.accept(i + "/" + collection, plans.get(i).within(partitions)));
          });
    }
    return parts;
  }

  private void copy(Part part) {
    Optional<String> saved = facts.position(part.name());
    if (saved.isPresent()) {
      resumed = true;
    }
    if (saved.equals(Optional.of(DONE))) {
      return;
    }
    Rows rows =
        keyspace.scan(
            part.plan(),
            saved
                .map(text -> Position.parse(text, hex -> ByteBuffer.wrap(HEX.parseHex(hex))))
                .orElse(Position.START));
    AtomicLong savedAt = new AtomicLong(System.nanoTime());
    try (RunningWrites running = new RunningWrites()) {
      // A page is written and its end saved as a whole, so under a rate it holds one second's rows.
      rows.forEachPage(
          options.rate() > 0 ? options.rate() : schema.settings().get(StoreSettings.BATCH_SIZE),
          page -> {
            Map<StoredClaim, Long> read = take(part, page);
            running.start(() -> write(part.copies().apply(read)));
            Position next = rows.position();
            if (next == null || System.nanoTime() - savedAt.get() > SAVE_INTERVAL.toNanos()) {
              running.awaitAll();
              new Migrations(schema).requireCurrent(state.migration());
              facts.savePosition(
                  part.name(),
                  next == null
                      ? DONE
                      : next.text(bytes -> HEX.formatHex(ByteUtils.getArray(bytes))));
              note(Report.Outcome.UNFINISHED, "");
              savedAt.set(System.nanoTime());
            } else if (options.rate() > 0) {
              running.awaitAll();
            }
          });
    }
  }

  private void write(Map<StoredClaim, Long> copies) {
    Engine to = remover.engines().of(remover.engines().writable(), state.migration().to());
    keyspace.listener().wroteBatch(to.apply(ChangeSet.inserting(copies)).size());
  }

  /** The claims of a page that are to be copied, each checked, counted and held to the rate. */
  private Map<StoredClaim, Long> take(Part part, List<TableRow> page) {
    TableEngine to = schema.engine(state.migration().to());
    Map<StoredClaim, Long> claims = new LinkedHashMap<>();
    for (TableRow row : page) {
      StoredClaim claim = part.decode().apply(row);
      if (isChosen(claim.collection())) {
        Migrating.requireCopy(to, claim);
        claims.put(claim, row.stamp());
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
      }
    }
    return claims;
  }

  /** The first failure ends them all. */
  private void inParallel(List<Part> parts, Consumer<Part> action) {
    ExecutorService threads = Executors.newFixedThreadPool(options.threads());
    try {
      CompletionService<Part> done = new ExecutorCompletionService<>(threads);
      List<Future<Part>> all =
          parts.stream().map(part -> done.submit(() -> action.accept(part), part)).toList();
      all.forEach(any -> Futures.await(Futures.take(done)));
    } finally {
      threads.shutdownNow();
    }
  }

  private boolean isChosen(String collection) {
    return options.collection() == null || options.collection().equals(collection);
  }

  private void note(Report.Outcome outcome, String what) {
    Instant now = Instant.now().truncatedTo(ChronoUnit.SECONDS);
    facts.record(
        Fact.BACKFILL,
        new Report(
            outcome,
            String.format(
                Locale.ROOT,
                "%sat %s, %,d triple%s read in that run",
                what,
                now,
                triples.get(),
                triples.get() == 1 ? "" : "s")));
  }
}
