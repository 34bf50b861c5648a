package io.triplesink.graph.internal.query;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.triplesink.graph.change.Keys;
import io.triplesink.graph.failure.Futures;
import io.triplesink.graph.internal.claim.Patterns;
import io.triplesink.graph.internal.claim.StoredClaim;
import io.triplesink.graph.internal.engine.Layout;
import io.triplesink.graph.internal.engine.SourcedLayout;
import io.triplesink.graph.internal.engine.TableEngine;
import io.triplesink.graph.internal.toolkit.rows.Plan;
import io.triplesink.graph.internal.toolkit.rows.Position;
import io.triplesink.graph.internal.toolkit.rows.Rows;
import io.triplesink.graph.internal.toolkit.rows.TableRow;
import io.triplesink.graph.model.Claim;
import io.triplesink.graph.model.Page;
import io.triplesink.graph.model.Room;
import io.triplesink.graph.model.SourcePage;
import io.triplesink.graph.model.Sources;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.TriplePattern;
import io.triplesink.graph.model.View;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads who asserts what in one collection, from the layout that serves lookups, through a view.
 */
public abstract class ClaimReader implements Sources {
  private static final long CLAIMS_BYTES = 64 << 10;
  private static final long MOST_PROPERTIES_MIB = 8;

  protected final String collection;
  private final Reader reader;

  protected ClaimReader(Reader reader, String collection) {
    Keys.check(collection);
    this.reader = reader;
    this.collection = collection;
  }

  @Override
  public Stream<Claim> claims(TriplePattern pattern) {
    return Listing.stream(reader, size -> claims(pattern, size)).map(StoredClaim::asClaim);
  }

  private Listing<StoredClaim> claims(TriplePattern pattern, int size) {
    Layout layout = reader.layout();
    TableEngine.Reading reading = reader.schema().engine(layout).read(collection, pattern);
    Plan plan = reading.plan();
    TimedLookup lookup = new TimedLookup(reader, layout, collection, pattern, plan);
    if (!lookup.mayMatch(pattern)) {
      return Listing.none(layout, plan);
    }
    if (reader.view().isWhole()) {
      BiPredicate<TableRow, TableRow> ofOneTriple =
          (a, b) -> layout.decode(a).triple().equals(layout.decode(b).triple());
      return lookup.keeping(
          reader.lookUp(plan, Position.START),
          size,
          Listing.inParts(reader.keyspace(), plan, ofOneTriple),
          reading.decode());
    }
    Plan triples = layout.plan(collection, pattern);
    return lookup.keeping(
        lookup.viewed(triples, pattern, true, reader::lookUp).rows(Position.START),
        size,
        from ->
            lookup.viewed(triples, pattern, true, reader.keyspace()::scan).rows(from).remaining(),
        rows -> reading.decode().apply(rows).stream().filter(reader.view()::shows).toList());
  }

  @Override
  public Stream<Triple> find(String source, TriplePattern pattern) {
    return source.isEmpty()
        ? Listing.stream(
            reader, size -> new OneSource(reader, collection, source).page(pattern, size, null))
        : only(source).stream(collection, pattern);
  }

  @Override
  public Page findPage(String source, TriplePattern pattern, int size, @Nullable String cursor) {
    return source.isEmpty()
        ? reader.withCursor(new OneSource(reader, collection, source).page(pattern, size, cursor))
        : Futures.await(only(source).page(collection, pattern, size, cursor));
  }

  private Reader only(String source) {
    return reader.through(View.ofSources(List.of(source)), () -> false);
  }

  @Override
  public Stream<String> names() {
    return Listing.stream(reader, size -> new SourceNames(reader, collection).page(size, null));
  }

  @Override
  public SourcePage namesPage(int size, @Nullable String cursor) {
    Listing<String> page = new SourceNames(reader, collection).page(size, cursor);
    return new SourcePage(page.items(), page.cursor(reader));
  }

  @Override
  public Map<Triple, List<String>> of(Collection<Triple> triples, int limit) {
    Reader.check(collection, limit, Integer.MAX_VALUE);
    Layout layout = reader.layout();
    return ofEach(
        triples,
        triple ->
            layout instanceof SourcedLayout
                ? claimsOf(layout, triple, limit, StoredClaim::hasSource, StoredClaim::source)
                : completedFuture(List.of()));
  }

  @Override
  public Map<Triple, List<Claim>> claimsOf(Collection<Triple> triples, int limit) {
    Reader.check(collection, limit, Integer.MAX_VALUE);
    Layout layout = reader.layout();
    AtomicLong letters = new AtomicLong();
    return ofEach(
        triples,
        triple ->
            claimsOf(
                layout, triple, limit, any -> true, claim -> counted(claim.with(triple), letters)));
  }

  private static Claim counted(StoredClaim claim, AtomicLong letters) {
    if (letters.addAndGet(claim.properties().length()) > MOST_PROPERTIES_MIB << 20) {
      throw new IllegalArgumentException(
          "the claims have over " + MOST_PROPERTIES_MIB + " MiB of properties: ask for fewer");
    }
    return claim.asClaim();
  }

  private <T> Map<Triple, T> ofEach(
      Collection<Triple> triples, Function<Triple, CompletableFuture<T>> read) {
    List<Triple> asked = triples.stream().distinct().toList();
    Iterator<T> answers = reader.keyspace().cql().forEach(asked, read).iterator();
    Map<Triple, T> each = new LinkedHashMap<>();
    asked.forEach(triple -> each.put(triple, answers.next()));
    return each;
  }

  /** What is kept of a triple's first wanted claims. */
  private <T> CompletableFuture<List<T>> claimsOf(
      Layout layout,
      Triple triple,
      int limit,
      Predicate<StoredClaim> wanted,
      Function<StoredClaim, T> keep) {
    TriplePattern exactly = Patterns.exactly(triple);
    if (!layout.mayMatch(collection, exactly)) {
      return completedFuture(List.of());
    }
    Map<String, T> bySource = new LinkedHashMap<>();
    Predicate<TableRow> another =
        row ->
            layout.matches(List.of(row), exactly).stream()
                .filter(wanted.and(reader.view()::shows))
                .anyMatch(claim -> bySource.putIfAbsent(claim.source(), keep.apply(claim)) == null);
    Rows rows = reader.lookUp(layout.claims(collection, exactly), Position.START);
    return pass(rows, another, limit).thenApply(done -> List.copyOf(bySource.values()));
  }

  /** Each claim of a long triple has all of it, so the rows are let go as they come. */
  private CompletableFuture<Rows> pass(Rows rows, Predicate<TableRow> counted, int left) {
    reader.view().checkOpen();
    return left == 0 || rows.isDone()
        ? completedFuture(rows)
        : rows.take(left, new Room(CLAIMS_BYTES), counted)
            .thenCompose(page -> pass(rows, counted, left - page.size()));
  }
}
