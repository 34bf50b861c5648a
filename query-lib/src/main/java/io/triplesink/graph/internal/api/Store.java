package io.triplesink.graph.internal.api;

import io.triplesink.graph.internal.api.change.BulkWriter;
import io.triplesink.graph.internal.api.change.Change;
import io.triplesink.graph.internal.api.change.ChangeSet;
import io.triplesink.graph.internal.api.change.Erasure;
import io.triplesink.graph.internal.api.change.SourceName;
import io.triplesink.graph.internal.api.change.TripleRow;
import io.triplesink.graph.internal.api.checkpoint.Checkpoints;
import io.triplesink.graph.internal.api.failure.Futures;
import io.triplesink.graph.internal.api.migrate.Migrator;
import io.triplesink.graph.internal.api.settings.Settings;
import io.triplesink.graph.internal.delete.Deleter;
import io.triplesink.graph.internal.delete.Remover;
import io.triplesink.graph.internal.delete.Retractor;
import io.triplesink.graph.internal.fence.Fence;
import io.triplesink.graph.internal.fence.Fences;
import io.triplesink.graph.internal.fence.SourceFences;
import io.triplesink.graph.internal.layout.Layout;
import io.triplesink.graph.internal.layout.Layouts;
import io.triplesink.graph.internal.layout.Patterns;
import io.triplesink.graph.internal.read.ClaimReader;
import io.triplesink.graph.internal.read.Reader;
import io.triplesink.graph.internal.read.StoredClaims;
import io.triplesink.graph.internal.schema.Keyspace;
import io.triplesink.graph.internal.schema.KeyspaceState;
import io.triplesink.graph.internal.search.Searcher;
import io.triplesink.graph.internal.stats.Census;
import io.triplesink.graph.internal.table.Table;
import io.triplesink.graph.internal.verify.Verifier;
import io.triplesink.graph.internal.write.Erasures;
import io.triplesink.graph.internal.write.Writer;
import io.triplesink.graph.model.Claim;
import io.triplesink.graph.model.CollectionInfo;
import io.triplesink.graph.model.GraphListener;
import io.triplesink.graph.model.Lookup;
import io.triplesink.graph.model.Match;
import io.triplesink.graph.model.Repair;
import io.triplesink.graph.model.Sources;
import io.triplesink.graph.model.Stats;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.TriplePattern;
import io.triplesink.graph.model.Verification;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The triples of one keyspace. It is safe for any number of threads. */
public record Store(
    Keyspace keyspace,
    Reader reader,
    Writer writer,
    Deleter deleter,
    Retractor retractor,
    Verifier verifier,
    Migrator migrator) {
  /** The most triples in one page of a lookup. */
  public static final int MAX_PAGE = Reader.MAX_PAGE;

  /** The most matches of one search. */
  public static final int MAX_MATCHES = Searcher.MAX_MATCHES;

  public Store(Keyspace keyspace, GraphListener listener) {
    this(
        keyspace,
        new Reader(keyspace, listener),
        new Writer(keyspace, listener),
        new Deleter(keyspace, listener),
        new Retractor(keyspace),
        new Verifier(keyspace, listener),
        new Migrator(keyspace, listener));
  }

  public Settings settings() {
    return keyspace.settings();
  }

  /** Throws unless the keyspace exists. */
  public void requireKeyspace() {
    keyspace.current().requireKeyspace();
  }

  /** The keyspace's name. */
  public String name() {
    return keyspace.name();
  }

  /** Creates what a writer needs and the keyspace lacks. Every write does so by itself. */
  public void prepare() {
    writer.words().writable();
  }

  /** The tenant whose keyspace this is: the given one, unless another has claimed it before. */
  public String claimFor(String tenant) {
    return keyspace.stateTable(keyspace.writable().migration()).claim(tenant);
  }

  /** Whether {@link #prepare} has nothing left to create. */
  public boolean isPrepared() {
    return keyspace.isWritable();
  }

  /**
   * Throws {@link IllegalArgumentException}, with the cause, if this keyspace's layout refuses a
   * change.
   */
  public void check(Change.Edit change) {
    writer.check(change);
  }

  /** Whether the sources of new triples are kept. During a migration, both layouts have to. */
  public CompletableFuture<Boolean> holdsSources() {
    return keyspace.recent().thenApply(KeyspaceState::holdsSources);
  }

  /**
   * Whether a literal that RDF does not have, such as one tagged {@code en_US}, is kept as it is.
   */
  public CompletableFuture<Boolean> holdsAnyLiteral() {
    return keyspace
        .recent()
        .thenApply(state -> state.inUse().stream().allMatch(Layout::holdsAnyLiteral));
  }

  /**
   * Applies changes at their own stamps. One that a later change has overtaken has no effect.
   * Retractions come last, so that no reader misses a triple which a replaced source still asserts.
   */
  public void write(ChangeSet changes) {
    changes.dropRetracted();

    writer.write(changes);
    retractor.retract(changes.retractions());
  }

  /** Takes back what a source asserted at a stamp. */
  public void retract(String collection, String source, long stamp) {
    check(new Change.Retraction(collection, source, false));
    retractor.retract(Map.of(new SourceName(collection, source), stamp));
  }

  /** Removes an erasure's claims. If it is interrupted, running it again finds all that is left. */
  public void erase(Erasure erasure, LongConsumer progress) {
    new Remover(keyspace, reader, writer).remove(erasure, find(erasure), progress);
  }

  /** The triples of which an erasure would take a claim. */
  public Stream<Triple> find(Erasure erasure) {
    return erasure
        .source()
        .map(source -> sources(erasure.collection()).find(source, erasure.pattern()))
        .orElseGet(() -> find(erasure.collection(), erasure.pattern()));
  }

  /** Passes on every claim of some triples. */
  public void forEachClaim(String collection, List<Triple> triples, Consumer<Claim> action) {
    new StoredClaims(keyspace, reader.layout())
        .forEachPage(
            triples.stream().map(triple -> new TripleRow(collection, triple)).toList(),
            page -> page.forEach(row -> action.accept(new Claim(row.triple(), row.source()))));
  }

  /**
   * Throws {@link IllegalArgumentException} for a change from a log that is too old to take its
   * place in the order. A migration's copies have lost their stamps, so a removal, retraction or
   * deletion from before it would take newer triples too, unless it was applied before they were
   * copied.
   */
  public void checkOrder(Change change, long stamp) {
    if (!(change instanceof Change.Insert)
        && stamp <= Futures.await(keyspace.recent()).migration().copiedUntil()
        && mayTakeCopies(change, stamp)) {
      throw new IllegalArgumentException(
          "it takes triples away, but is older than the last migration of keyspace %s, so it cannot be told which of them are newer. If it still holds, send it as a new record"
              .formatted(name()));
    }
  }

  private boolean mayTakeCopies(Change change, long stamp) {
    String collection = change.collection();
    if (new Fences(keyspace).read(collection).finished() >= stamp) {
      return false;
    }
    if (change instanceof Change.Removal removal) {
      return new Erasures(keyspace)
              .covering(Map.of(removal.row(), removal.before() ? stamp - 1 : stamp))
              .isEmpty()
          && find(Erasure.of(removal.row())).findAny().isPresent();
    }
    if (change instanceof Change.Retraction retraction) {
      SourceName source = new SourceName(collection, retraction.source());
      long raised =
          new SourceFences(keyspace).read(Set.of(source)).getOrDefault(source, Fence.NONE).raised();
      return raised < (retraction.before() ? stamp - 1 : stamp)
          && sources(collection).find(source.source(), TriplePattern.ANY).findAny().isPresent();
    }
    return find(collection, TriplePattern.ANY).findAny().isPresent();
  }

  public Sources sources(String collection) {
    return new StoredSources(this, new ClaimReader(keyspace, reader), collection);
  }

  /** Deletes what a collection held at a stamp. */
  public void delete(String collection, long stamp) {
    deleter.delete(collection, stamp, rows -> {});
  }

  /** Deletes all that a collection holds, telling {@code progress} of the rows that it covers. */
  public void deleteNow(String collection, LongConsumer progress) {
    deleter.deleteNow(collection, progress);
  }

  public List<CollectionInfo> collections() {
    return reader.collections();
  }

  /** Verifies one collection, or all if it is null. {@code progress} hears of each row read. */
  public Verification verify(@Nullable String collection, Repair repair, LongConsumer progress) {
    return verifier.verify(collection, repair, "", progress);
  }

  /** The same, with the name of the layout whose manifest is trusted, or else empty text. */
  public Verification verify(
      @Nullable String collection, Repair repair, String layout, LongConsumer progress) {
    return verifier.verify(collection, repair, layout, progress);
  }

  /** How many triples a repair would remove. Throws where the repair would be refused. */
  public long lossesOf(
      @Nullable String collection, Repair repair, String layout, LongConsumer progress) {
    return verifier.lossesOf(collection, repair, layout, progress);
  }

  /** Every match, fetched as the stream is used. */
  public Stream<Triple> find(String collection, TriplePattern pattern) {
    return reader.stream(collection, pattern);
  }

  /** The cells that some words name, best first. */
  public List<Match> search(String collection, String words, int limit) {
    return searcher().search(collection, words, limit);
  }

  /** Whether the keyspace has the word index. */
  public boolean isIndexed() {
    return searcher().isIndexed();
  }

  /** Whether that has all of a collection, with the triples that were stored before it. */
  public boolean isIndexed(String collection) {
    return searcher().covers(collection);
  }

  /** Turns the word index on, and indexes one collection, or all if it is null. */
  public void index(@Nullable String collection, LongConsumer progress) {
    writer.words().turnOn();
    Set<String> chosen = new TreeSet<>();
    if (collection == null) {
      collections().forEach(each -> chosen.add(each.name()));
      chosen.addAll(searcher().unindexed());
    } else {
      chosen.add(collection);
    }
    chosen.forEach(each -> writer.words().rebuild(each, progress));
  }

  Searcher searcher() {
    return new Searcher(keyspace, reader);
  }

  public Stats stats(String collection) {
    return new Census(keyspace, reader, collection, Census.EXACT_TRIPLES)
        .take(sources(collection).names());
  }

  public Checkpoints checkpoints(String topic, int partition) {
    return new Checkpoints(keyspace, this::prepare, topic, partition);
  }

  /** The names of the tables that may hold triples, in any keyspace. */
  public static List<String> tables() {
    return Layouts.tablesOf(Layouts.DEFAULT.both()).stream().map(Table::name).toList();
  }

  /** The names of the tables that may serve a lookup. */
  public static List<String> tablesServing(Lookup lookup) {
    return Layouts.DEFAULT.both().stream().map(layout -> layout.serving(lookup).name()).toList();
  }

  /** The eight patterns that match a triple. */
  public static List<TriplePattern> patternsOf(Triple triple) {
    return Patterns.of(triple);
  }

  public BulkWriter bulkWriter() {
    return new BulkWriter(this::write, writer.clock(), writer::check, settings());
  }
}
