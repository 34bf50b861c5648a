package io.triplesink.graph.internal.migrate;

import static io.triplesink.graph.failure.Failures.refusal;

import io.triplesink.graph.admin.Migrator.BackfillOptions;
import io.triplesink.graph.admin.Migrator.BackfillResult;
import io.triplesink.graph.change.ChangeWriter;
import io.triplesink.graph.failure.Futures;
import io.triplesink.graph.failure.Tasks;
import io.triplesink.graph.internal.claim.ChangeSet;
import io.triplesink.graph.internal.claim.StoredClaim;
import io.triplesink.graph.internal.claim.WallClock;
import io.triplesink.graph.internal.engine.Engine;
import io.triplesink.graph.internal.engine.TableEngine;
import io.triplesink.graph.internal.engine.migrating.Migrating;
import io.triplesink.graph.internal.engine.plain.PlainLayout;
import io.triplesink.graph.internal.schema.Evidence;
import io.triplesink.graph.internal.schema.Fact;
import io.triplesink.graph.internal.schema.Facts;
import io.triplesink.graph.internal.schema.KeyspaceState;
import io.triplesink.graph.internal.schema.Migrations;
import io.triplesink.graph.internal.schema.Report;
import io.triplesink.graph.internal.schema.Schema;
import io.triplesink.graph.internal.store.Remover;
import io.triplesink.graph.internal.toolkit.Keyspace;
import io.triplesink.graph.internal.toolkit.Notes;
import io.triplesink.graph.internal.toolkit.rows.Position;
import io.triplesink.graph.internal.toolkit.rows.Rows;
import io.triplesink.graph.internal.toolkit.rows.TableRow;
import io.triplesink.graph.settings.StoreSettings;
import io.triplesink.graph.text.Printable;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.LongConsumer;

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

  private final Remover remover;
  private final Schema schema;
  private final Keyspace keyspace;
  private final BackfillOptions options;
  private final LongConsumer progress;
  private final long start = System.nanoTime();
  private final KeyspaceState state;
  private final Facts facts;
  private final Notes positions;
  private final AtomicLong triples = new AtomicLong();
  private final AtomicBoolean resumed = new AtomicBoolean();

  /** The collections that the old layout has. */
  private final Set<String> collections = new HashSet<>();

  Backfill(Remover remover, BackfillOptions options, LongConsumer progress) {
    this.remover = remover;
    this.schema = remover.schema();
    this.keyspace = schema.keyspace();
    this.options = options;
    this.progress = progress;
    this.state = schema.current();
    this.facts = schema.facts(state.migration());
    this.positions = facts.notes("backfill");
  }

  BackfillResult run() {
    List<Origin> origins = Origin.in(keyspace, state, options.collection());
    if (options.collection() == null && origins.stream().anyMatch(Origin::isUnnamed)) {
      throw refusal(
          "table %s.%s has no collections: name the one to copy it into, with --collection",
          keyspace.name(), PlainLayout.LEGACY.listing().name());
    }
    if (options.dryRun()) {
      inParallel(
          parts(origins), part -> keyspace.pages(part.plan()).forEach(page -> take(part, page)));
    } else if (!origins.isEmpty()) {
      copy(origins);
    }
    return new BackfillResult(
        origins.stream().map(Origin::description).findFirst(), triples.get(), resumed.get());
  }

  private void copy(List<Origin> origins) {
    remover.finishUnfinished(options::covers);
    // A run that resumes vouches for no more than the run that it goes on from.
    String run = Part.nameOf(origins.get(0), options);
    Notes starts = facts.notes("backfill began");
    long began = starts.get(run).map(Long::valueOf).orElseGet(() -> begin(run));
    starts.put(run, Long.toString(began));
    inParallel(parts(origins), this::copy);
    new Migrations(schema).requireCurrent(state.migration());
    new Evidence(schema, state.migration()).record(state.migration().to(), collections, began);
    if (origins.get(0) instanceof Origin.Kept) {
      facts.record(Fact.OLDER_ABANDONED);
    }
    String only = options.collection();
    if (only != null && !origins.get(0).isUnnamed()) {
      note(Report.Outcome.COLLECTION, Printable.quoted(only) + " copied ");
    } else {
      if (state.manifestMissing()) {
        facts.forget(Fact.MANIFEST_MISSING);
      }
      note(Report.Outcome.COMPLETE, "");
    }
    positions.deleteIf(this::isOwn);
    starts.delete(run);
  }

  /**
   * Forgets what other runs left. A position that 0.1.0 saved has no start, so gets the earliest.
   */
  private long begin(String run) {
    positions.deleteIf(name -> isOwn(name) && !name.equals(run));
    return positions.get(run).isPresent() ? 1 : WallClock.stamp();
  }

  private boolean isOwn(String position) {
    return options.collection() == null || position.endsWith("/" + options.collection());
  }

  private List<Part> parts(List<Origin> origins) {
    return origins.stream()
        .flatMap(origin -> Part.of(schema, origin, options, collections::addAll).stream())
        .toList();
  }

  private void copy(Part part) {
    Optional<String> saved = positions.get(part.name());
    resumed.compareAndSet(false, saved.isPresent());
    if (saved.equals(Optional.of(DONE))) {
      return;
    }
    Position from = saved.map(text -> Position.parse(text, HEX::parseHex)).orElse(Position.START);
    Rows rows = keyspace.scan(part.plan(), from);
    long savedAt = System.nanoTime();
    // A page is written and its end saved as a whole, so under a rate it holds one second's rows.
    int size =
        options.rate() > 0 ? options.rate() : schema.settings().get(StoreSettings.BATCH_SIZE);
    try (Tasks running = new Tasks(ChangeWriter.CONCURRENT_WRITES)) {
      for (List<TableRow> page : rows.pages(size)) {
        Map<StoredClaim, Long> read = take(part, page);
        running.start(() -> write(part.copies().apply(read)));
        Position next = rows.position();
        if (next == null || System.nanoTime() - savedAt > SAVE_INTERVAL.toNanos()) {
          running.awaitAll();
          new Migrations(schema).requireCurrent(state.migration());
          positions.put(part.name(), next == null ? DONE : next.text(HEX::formatHex));
          note(Report.Outcome.UNFINISHED, "");
          savedAt = System.nanoTime();
        } else if (options.rate() > 0) {
          running.awaitAll();
        }
      }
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
      if (options.covers(claim.collection())) {
        Migrating.requireCopy(to, claim);
        claims.put(claim, row.stamp());
        long count = triples.incrementAndGet();
        synchronized (this) {
          progress.accept(1);
        }
        if (options.rate() > 0) {
          Duration due = Duration.ofSeconds(count).dividedBy(options.rate());
          Futures.sleep(due.minusNanos(System.nanoTime() - start));
        }
      }
    }
    return claims;
  }

  /** The first failure ends them all. */
  private void inParallel(List<Part> parts, Consumer<Part> action) {
    try (Tasks threads = new Tasks(options.threads())) {
      parts.forEach(part -> threads.start(() -> action.accept(part)));
      threads.awaitAll();
    }
  }

  private void note(Report.Outcome outcome, String what) {
    Instant now = Instant.now().truncatedTo(ChronoUnit.SECONDS);
    String read = Printable.count(triples.get(), "triple") + " read in that run";
    facts.record(Fact.BACKFILL, new Report(outcome, what + "at " + now + ", " + read));
  }
}
