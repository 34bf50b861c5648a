package io.triplesink.graph.internal.query;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.triplesink.graph.change.Keys;
import io.triplesink.graph.failure.Futures;
import io.triplesink.graph.internal.claim.Patterns;
import io.triplesink.graph.internal.claim.StoredClaim;
import io.triplesink.graph.internal.engine.Layout;
import io.triplesink.graph.internal.engine.SourcedLayout;
import io.triplesink.graph.internal.engine.TableEngine;
import io.triplesink.graph.internal.toolkit.rows.Filter;
import io.triplesink.graph.internal.toolkit.rows.Plan;
import io.triplesink.graph.internal.toolkit.rows.Position;
import io.triplesink.graph.internal.toolkit.rows.Rows;
import io.triplesink.graph.internal.toolkit.rows.TableRow;
import io.triplesink.graph.internal.view.Corrections;
import io.triplesink.graph.model.Claim;
import io.triplesink.graph.model.Correction;
import io.triplesink.graph.model.Page;
import io.triplesink.graph.model.Room;
import io.triplesink.graph.model.SourcePage;
import io.triplesink.graph.model.Sources;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.TriplePattern;
import io.triplesink.graph.model.View;
import java.util.Collection;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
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
    return reader.view().view().isRaw() ? stored(pattern) : Listing.lazy(() -> corrected(pattern));
  }

  private Stream<Claim> stored(TriplePattern pattern) {
    return Listing.stream(reader, size -> claims(pattern, size)).map(StoredClaim::asClaim);
  }

  /** The first claim of a merged triple brings those of all its spellings. */
  private Stream<Claim> corrected(TriplePattern pattern) {
    CorrectedListings listings = reader.listings(collection, pattern.lookup());
    Corrections known = listings.lookups().known();
    Stream<Claim> standing =
        listings.standing(known.spellings(pattern).stream().map(this::stored), Claim::triple);
    if (known.equals(Corrections.NONE)) {
      return standing;
    }
    AtomicReference<@Nullable Triple> last = new AtomicReference<>();
    return standing.flatMap(
        claim -> {
          List<TriplePattern> spellings = known.spellings(Patterns.exactly(claim.triple()));
          if (spellings.size() == 1) {
            return Stream.of(claim);
          }
          Set<String> sources = new HashSet<>();
          return claim.triple().equals(last.getAndSet(claim.triple()))
              ? Stream.empty()
              : spellings.stream()
                  .flatMap(this::stored)
                  .filter(each -> sources.add(each.source()))
                  .map(
                      each ->
                          new Claim(known.read(each.triple()), each.source(), each.properties()));
        });
  }

  @Override
  public Stream<Correction.Made> corrections() {
    return Stream.of(Correction.ALIAS_OF, Correction.DENIES)
        .flatMap(p -> stored(new TriplePattern(null, p, null)))
        .flatMap(
            claim ->
                Correction.of(claim.triple())
                    .map(each -> new Correction.Made(each, claim.source()))
                    .stream());
  }

  @Override
  public UnaryOperator<String> mainNames() {
    return reader.corrections(collection)::main;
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
    // No view has just the claims with no source, so those follow denials, and no merges.

    return source.isEmpty()
        ? Listing.stream(
                reader, size -> new OneSource(reader, collection, source).page(pattern, size, null))
            .filter(reader.shown(collection))
        : only(source).stream(collection, pattern);
  }

  @Override
  public Page findPage(String source, TriplePattern pattern, int size, @Nullable String cursor) {
    if (!source.isEmpty()) {
      return Futures.await(only(source).page(collection, pattern, size, cursor));
    }
    Page page =
        reader.withCursor(new OneSource(reader, collection, source).page(pattern, size, cursor));
    return new Page(
        page.triples().stream().filter(reader.shown(collection)).toList(),
        page.cursor(),
        page.table());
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
        limit,
        name -> name,
        (fact, spelled) ->
            layout instanceof SourcedLayout
                ? claimsOf(layout, spelled, limit, StoredClaim::hasSource, StoredClaim::source)
                : completedFuture(List.of()));
  }

  @Override
  public Map<Triple, List<Claim>> claimsOf(Collection<Triple> triples, int limit) {
    Reader.check(collection, limit, Integer.MAX_VALUE);
    Layout layout = reader.layout();
    AtomicLong letters = new AtomicLong();
    return ofEach(
        triples,
        limit,
        Claim::source,
        (fact, spelled) ->
            claimsOf(
                layout, spelled, limit, any -> true, claim -> counted(claim.with(fact), letters)));
  }

  private static Claim counted(StoredClaim claim, AtomicLong letters) {
    if (letters.addAndGet(claim.properties().length()) > MOST_PROPERTIES_MIB << 20) {
      throw new IllegalArgumentException(
          "the claims have over " + MOST_PROPERTIES_MIB + " MiB of properties: ask for fewer");
    }
    return claim.asClaim();
  }

  /** Joins what is read of each triple's spellings, in order of source. */
  private <T> Map<Triple, List<T>> ofEach(
      Collection<Triple> triples,
      int limit,
      Function<T, String> source,
      BiFunction<Triple, Triple, CompletableFuture<List<T>>> read) {
    Corrections known = reader.corrections(collection);
    Predicate<Triple> shown = reader.shown(known);
    List<Map.Entry<Triple, Triple>> asked =
        triples.stream()
            .distinct()
            .filter(shown)
            .flatMap(
                fact ->
                    known.spellings(Patterns.exactly(fact)).stream()
                        .map(spelled -> Map.entry(fact, Patterns.shortest(spelled))))
            .toList();
    Iterator<List<T>> answers =
        reader
            .keyspace()
            .cql()
            .forEach(asked, pair -> read.apply(known.read(pair.getKey()), pair.getValue()))
            .iterator();
    Map<Triple, List<T>> each = new LinkedHashMap<>();
    triples.forEach(fact -> each.put(fact, List.of()));
    asked.forEach(
        pair ->
            each.merge(
                pair.getKey(),
                answers.next(),
                (earlier, later) -> joined(earlier, later, limit, source)));
    return each;
  }

  private static <T> List<T> joined(
      List<T> earlier, List<T> later, int limit, Function<T, String> source) {
    if (earlier.isEmpty()) {
      return later;
    }
    Map<String, T> bySource = new TreeMap<>(Filter::compare);
    Stream.concat(earlier.stream(), later.stream())
        .forEach(item -> bySource.putIfAbsent(source.apply(item), item));
    return bySource.values().stream().limit(limit).toList();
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
