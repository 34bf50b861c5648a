package io.triplesink.graph.internal.graph;

import io.triplesink.graph.admin.Admin;
import io.triplesink.graph.admin.Admin.Health;
import io.triplesink.graph.admin.Exporter;
import io.triplesink.graph.admin.Restorer;
import io.triplesink.graph.admin.Tally;
import io.triplesink.graph.change.BulkWriter;
import io.triplesink.graph.change.Change;
import io.triplesink.graph.change.ChangeWriter;
import io.triplesink.graph.change.Checkpoints;
import io.triplesink.graph.change.Erasure;
import io.triplesink.graph.change.Keys;
import io.triplesink.graph.change.Write;
import io.triplesink.graph.failure.Futures;
import io.triplesink.graph.internal.backup.KeyspaceRestorer;
import io.triplesink.graph.internal.backup.LayoutExporter;
import io.triplesink.graph.internal.claim.Patterns;
import io.triplesink.graph.internal.claim.SourceName;
import io.triplesink.graph.internal.claim.StoredClaim;
import io.triplesink.graph.internal.claim.WallClock;
import io.triplesink.graph.internal.engine.Layout;
import io.triplesink.graph.internal.engine.SourcedLayout;
import io.triplesink.graph.internal.engine.words.WordWriter;
import io.triplesink.graph.internal.migrate.MigrationSteps;
import io.triplesink.graph.internal.query.Reader;
import io.triplesink.graph.internal.query.search.CommonWords;
import io.triplesink.graph.internal.query.search.Searcher;
import io.triplesink.graph.internal.query.stats.Census;
import io.triplesink.graph.internal.query.stats.Tallies;
import io.triplesink.graph.internal.schema.Schema;
import io.triplesink.graph.internal.store.Engines;
import io.triplesink.graph.internal.store.GatheredWrite;
import io.triplesink.graph.internal.store.Remover;
import io.triplesink.graph.internal.store.StreamWriter;
import io.triplesink.graph.internal.store.WordIndex;
import io.triplesink.graph.internal.store.Writer;
import io.triplesink.graph.internal.toolkit.Keyspace;
import io.triplesink.graph.internal.toolkit.Notes;
import io.triplesink.graph.internal.toolkit.fence.Erasures;
import io.triplesink.graph.internal.toolkit.fence.Fences;
import io.triplesink.graph.internal.toolkit.fence.Retractions;
import io.triplesink.graph.internal.verify.Verifier;
import io.triplesink.graph.model.Claim;
import io.triplesink.graph.model.Correction;
import io.triplesink.graph.model.Repair;
import io.triplesink.graph.model.Sources;
import io.triplesink.graph.model.Stats;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.TriplePattern;
import io.triplesink.graph.model.Verification;
import io.triplesink.graph.model.View;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The triples of one keyspace. It is safe for any number of threads. */
public record Store(
    Schema schema, Reader reader, WordIndex words, Remover remover, CommonWords commonWords)
    implements ChangeWriter, Admin {
  public static Store of(Schema schema) {
    Reader reader = new Reader(schema);
    WordIndex words = new WordIndex(schema, reader, WordWriter.FULL_ROWS);
    Engines engines = new Engines(schema, words);
    return new Store(
        schema,
        reader,
        words,
        new Remover(schema, engines, new Writer(schema, engines)),
        new CommonWords());
  }

  public Keyspace keyspace() {
    return schema.keyspace();
  }

  public Writer writer() {
    return remover.writer();
  }

  public Searcher searcher() {
    return searcher(reader);
  }

  public Sources sources(String collection) {
    return sources(reader, collection);
  }

  public Sources sources(Reader through, String collection) {
    return new StoredSources(this, through, collection);
  }

  public Searcher searcher(Reader through) {
    return new Searcher(schema, through, commonWords);
  }

  public Stats stats(Reader through, String collection) {
    Stream<String> sources = sources(through, collection).names();
    return new Census(keyspace(), through, collection, Census.EXACT_TRIPLES).take(sources);
  }

  /** This store, unless a reader has a view: a write could take away what that does not show. */
  public Store writableBy(Reader through) {
    if (!through.view().isWhole()) {
      throw new IllegalStateException("a view only reads: use the graph that it was made from");
    }
    return this;
  }

  /** Inserts one triple, which may be a correction. */
  public void insert(Change.Insert insert) {
    reader.corrections().admit(insert);
    writer().insert(insert);
    if (Correction.isReserved(insert.triple())) {
      reader.corrections().forget(insert.collection());
    }
  }

  @Override
  public void prepare() {
    remover.engines().writable();
  }

  @Override
  public boolean isPrepared() {
    return schema.isWritable();
  }

  @Override
  public String claimFor(String tenant) {
    schema.writable();
    return new Notes(keyspace(), "tenant").putFirst("owner", tenant);
  }

  @Override
  public CompletableFuture<Boolean> holdsSources() {
    return schema.recent().thenApply(state -> state.stage().holdsSources());
  }

  @Override
  public CompletableFuture<Boolean> holdsProperties() {
    return schema.recent().thenApply(state -> state.stage().holdsProperties());
  }

  @Override
  public CompletableFuture<Boolean> holdsAnyLiteral() {
    return schema
        .recent()
        .thenApply(state -> state.stage().inUse().stream().allMatch(Layout::holdsAnyLiteral));
  }

  @Override
  public void check(Change.Edit change) {
    writer().check(change);
    reader.corrections().admit(change);
  }

  @Override
  public void checkOrder(Change change, long stamp) {
    if (!(change instanceof Change.Insert)
        && stamp <= Futures.await(schema.recent()).migration().copiedUntil()
        && mayTakeCopies(change, stamp)) {
      throw new IllegalArgumentException(
          "it takes triples away, but is older than the last migration or the restored export of keyspace %s, so it cannot be told which of them are newer. If it still holds, send it as a new record"
              .formatted(keyspace().name()));
    }
  }

  @Override
  public Write newWrite() {
    return new GatheredWrite(remover);
  }

  @Override
  public BulkWriter bulkWriter() {
    return new CorrectingWriter(new StreamWriter(remover, schema), reader.corrections());
  }

  @Override
  public void deleteNow(String collection, LongConsumer progress) {
    Keys.check(collection);
    remover.deleteNow(collection, progress);
    reader.corrections().forget(collection);
  }

  @Override
  public void erase(List<Erasure> erasures, LongConsumer progress) {
    remover.ofMatches(this::find).erase(erasures, progress);
    reader.corrections().forget(erasures.get(0).collection());
  }

  /**
   * A fence ahead of the clock drops the source's next version, so it goes there only if it must.
   */
  void retract(Change.Retraction retraction) {
    check(retraction);
    String collection = retraction.collection();
    boolean ahead = writer().clock().isAhead(collection);
    newWrite().add(retraction, WallClock.stamp()).send();
    // A lookup sees only one side of a migration.
    if (ahead && (schema.current().stage().inUse().size() > 1 || holdsClaims(retraction))) {
      newWrite().add(retraction, writer().clock().stamp(collection)).send();
    }
    reader.corrections().forget(collection, retraction.source());
  }

  @Override
  public void removeUnsourced(String collection, Predicate<Triple> chosen, LongConsumer progress) {
    boolean sourced =
        schema.current().stage().inUse().stream().anyMatch(SourcedLayout.class::isInstance);
    Erasure erasure =
        new Erasure(collection, sourced ? Optional.of("") : Optional.empty(), TriplePattern.ANY);
    remover.ofMatches(same -> find(same).filter(chosen)).take(erasure, progress);
  }

  @Override
  public Stream<Triple> find(Erasure erasure) {
    Function<TriplePattern, Stream<Triple>> matches =
        pattern ->
            erasure
                .source()
                .map(source -> sources(erasure.collection()).find(source, pattern))
                .orElseGet(() -> reader.stream(erasure.collection(), pattern));
    return erasure.isOfDenials()
        ? matches
            .apply(new TriplePattern(null, Correction.DENIES, null))
            .filter(denial -> Patterns.erasing(denial).contains(erasure.pattern()))
        : matches.apply(erasure.pattern());
  }

  @Override
  public void forEachClaim(String collection, List<Triple> triples, Consumer<Claim> action) {
    List<StoredClaim> sought =
        triples.stream().map(each -> new StoredClaim(collection, each)).toList();
    Consumer<StoredClaim> pass = claim -> action.accept(claim.asClaim());
    schema.engine(reader.layout()).forEachClaim(sought, page -> page.keySet().forEach(pass));
  }

  @Override
  public Checkpoints checkpoints(String name, int partition) {
    return new StoredCheckpoints(schema, name, partition);
  }

  @Override
  public void requireKeyspace() {
    schema.current().requireKeyspace();
  }

  @Override
  public Health health() {
    return new HealthCheck(schema, migrator(), searcher()).run();
  }

  @Override
  public Verification verify(
      @Nullable String collection, Repair repair, String trusted, LongConsumer progress) {
    return new Verifier(schema, remover).verify(collection, repair, trusted, progress);
  }

  @Override
  public long lossesOf(
      @Nullable String collection, Repair repair, String trusted, LongConsumer progress) {
    return new Verifier(schema, remover).lossesOf(collection, repair, trusted, progress);
  }

  @Override
  public void index(@Nullable String collection, LongConsumer progress) {
    words.build(collection, progress);
  }

  @Override
  public Tally tally(String collection, View view, LongConsumer progress) {
    return Tallies.of(sources(reader.through(view, () -> false), collection), progress);
  }

  @Override
  public Exporter exporter() {
    return new LayoutExporter(schema, reader);
  }

  @Override
  public Restorer restorer(@Nullable String export) {
    return new KeyspaceRestorer(schema, reader, writer(), export);
  }

  @Override
  public MigrationSteps migrator() {
    return new MigrationSteps(schema, remover, this::sources);
  }

  private boolean holdsClaims(Change.Retraction retraction) {
    return sources(retraction.collection())
        .find(retraction.source(), TriplePattern.ANY)
        .findAny()
        .isPresent();
  }

  private boolean mayTakeCopies(Change change, long stamp) {
    String collection = change.collection();
    if (Fences.ofCollections(keyspace()).of(collection).finished() >= stamp) {
      return false;
    }
    if (change instanceof Change.Removal removal) {
      Erasures erasures = remover.engines().erasures(schema.writable().stage());
      Erasure erasure = Erasure.of(collection, removal.triple(), removal.source());
      return !erasures.hasRecorded(removal, removal.effectiveAt(stamp))
          && find(erasure).findAny().isPresent();
    }
    if (change instanceof Change.Retraction retraction) {
      SourceName source = new SourceName(collection, retraction.source());
      long raised = new Retractions(keyspace()).fences().of(source).raised();
      return raised < retraction.effectiveAt(stamp) && holdsClaims(retraction);
    }
    return reader.stream(collection, TriplePattern.ANY).findAny().isPresent();
  }
}
