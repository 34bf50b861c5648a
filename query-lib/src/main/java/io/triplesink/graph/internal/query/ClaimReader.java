package io.triplesink.graph.internal.query;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.triplesink.graph.change.Keys;
import io.triplesink.graph.failure.Futures;
import io.triplesink.graph.internal.claim.Patterns;
import io.triplesink.graph.internal.claim.SourceName;
import io.triplesink.graph.internal.claim.StoredClaim;
import io.triplesink.graph.internal.engine.Layout;
import io.triplesink.graph.internal.engine.SourcedLayout;
import io.triplesink.graph.internal.engine.TableEngine;
import io.triplesink.graph.internal.schema.Schema;
import io.triplesink.graph.internal.toolkit.Keyspace;
import io.triplesink.graph.internal.toolkit.cql.Chunks;
import io.triplesink.graph.internal.toolkit.rows.Plan;
import io.triplesink.graph.internal.toolkit.rows.Room;
import io.triplesink.graph.internal.toolkit.rows.Rows;
import io.triplesink.graph.internal.toolkit.rows.Table;
import io.triplesink.graph.internal.toolkit.rows.TableRow;
import io.triplesink.graph.model.Claim;
import io.triplesink.graph.model.Lookup;
import io.triplesink.graph.model.Page;
import io.triplesink.graph.model.SourcePage;
import io.triplesink.graph.model.Sources;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.TriplePattern;
import io.triplesink.graph.settings.StoreSettings;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads who asserts what in one collection, from the layout that serves lookups. */
public abstract class ClaimReader implements Sources {
  /** A source with no more claims than this is read whole, to find a predicate or an object. */
  private static final int SMALL_SOURCE = 200;

  private static final long CLAIMS_BYTES = 64 << 10;
  private static final int SOURCES_AT_A_TIME = 32;
  private static final int CONFIRMED_AT_A_TIME = 100;

  protected final String collection;
  private final Schema schema;
  private final Keyspace keyspace;
  private final Reader reader;

  protected ClaimReader(Schema schema, Reader reader, String collection) {
    Keys.check(collection);
    this.schema = schema;
    this.keyspace = schema.keyspace();
    this.reader = reader;
    this.collection = collection;
  }

  @Override
  public Stream<Claim> claims(TriplePattern pattern) {
    return Listing.claims(reader, size -> claims(pattern, size))
        .map(each -> new Claim(each.triple(), each.source()));
  }

  private Listing<StoredClaim> claims(TriplePattern pattern, int size) {
    Layout layout = reader.layout();
    TableEngine.Reading reading = schema.engine(layout).read(collection, pattern);
    Plan plan = reading.plan();
    return layout.mayMatch(collection, pattern)
        ? page(layout, plan, open(plan, null), size, reading.decode())
        : Listing.none(layout, plan);
  }

  @Override
  public Stream<Triple> find(String source, TriplePattern pattern) {
    return Listing.stream(reader, size -> listed(source, pattern, size, null));
  }

  @Override
  public Page findPage(String source, TriplePattern pattern, int size, @Nullable String cursor) {
    return reader.withCursor(listed(source, pattern, size, cursor));
  }

  private Listing<Triple> listed(
      String source, TriplePattern pattern, int size, @Nullable String cursor) {
    Function<Layout, List<Plan>> plans =
        layout ->
            layout instanceof SourcedLayout sourced && !source.isEmpty()
                ? List.of(bySource(sourced, source, pattern), layout.claims(collection, pattern))
                : List.of(layout.claims(collection, pattern));
    Layout layout = layout(size, cursor, plans);
    if (!layout.holds(new StoredClaim(collection, Patterns.shortest(pattern), source))) {
      return Listing.none(layout, layout.claims(collection, pattern));
    }
    Plan plan = choose(plans.apply(layout), pattern, cursor);
    Function<List<TableRow>, List<Triple>> asserted =
        rows -> {
          List<StoredClaim> claims = layout.matches(rows, pattern);
          claims.removeIf(claim -> !claim.source().equals(source));
          return StoredClaim.triples(schema.engine(layout).asserted(plan.table(), claims));
        };
    return page(layout, plan, open(plan, cursor), size, asserted);
  }

  /** A source's listing is in order of subject. Without one, a large source is best not read. */
  private Plan choose(List<Plan> ways, TriplePattern pattern, @Nullable String cursor) {
    Plan first = ways.get(0);
    boolean listed =
        cursor != null
            ? first.name().equals(Cursor.parse(cursor).plan())
            : ways.size() == 1
                || pattern.s() != null
                || pattern.lookup() == Lookup.ALL
                || isSmall(open(first, null));
    return listed ? first : ways.get(1);
  }

  private static boolean isSmall(Rows rows) {
    Futures.await(rows.take(SMALL_SOURCE + 1, new Room(Listing.PAGE_BYTES)));
    return rows.isDone();
  }

  @Override
  public Stream<String> names() {
    return Listing.stream(reader, size -> names(size, null));
  }

  @Override
  public SourcePage namesPage(int size, @Nullable String cursor) {
    Listing<String> page = names(size, cursor);
    return new SourcePage(page.items(), page.cursor(keyspace));
  }

  private Listing<String> names(int size, @Nullable String cursor) {
    Function<Layout, List<Plan>> plans =
        each -> each instanceof SourcedLayout kept ? List.of(kept.sources(collection)) : List.of();
    Layout layout = layout(size, cursor, plans);
    if (!(layout instanceof SourcedLayout sourced)) {
      return Listing.none(layout, layout.plan(collection, TriplePattern.ANY));
    }
    Plan plan = sourced.sources(collection);
    return page(layout, plan, open(plan, cursor), size, rows -> live(sourced, rows));
  }

  /**
   * A row under a source's name does not show that it asserts anything. Its first claim mostly
   * does.
   */
  private List<String> live(SourcedLayout layout, List<TableRow> rows) {
    List<String> named =
        rows.stream().map(layout::sourceOf).filter(name -> !name.isEmpty()).toList();
    Set<String> live = new HashSet<>();
    for (List<String> some : Chunks.of(named, SOURCES_AT_A_TIME)) {
      Room room = new Room(Listing.PAGE_BYTES);
      Function<String, Rows> claims = name -> open(bySource(layout, name, TriplePattern.ANY), null);
      List<StoredClaim> first = new ArrayList<>();
      keyspace
          .cql()
          .forEach(some, name -> claims.apply(name).take(1, room))
          .forEach(one -> first.addAll(layout.decode(one).keySet()));
      Table table = layout.sources(collection).table();
      schema.engine(layout).asserted(table, first).forEach(claim -> live.add(claim.source()));
    }
    return named.stream().filter(name -> live.contains(name) || assertsAny(name)).toList();
  }

  private boolean assertsAny(String source) {
    return !listed(source, TriplePattern.ANY, CONFIRMED_AT_A_TIME, null).items().isEmpty();
  }

  @Override
  public Map<Triple, List<String>> of(Collection<Triple> triples, int limit) {
    Reader.check(collection, limit, Integer.MAX_VALUE);
    List<Triple> asked = triples.stream().distinct().toList();
    Layout layout = reader.layout();
    Iterator<List<String>> names =
        keyspace.cql().forEach(asked, triple -> sourcesOf(layout, triple, limit)).iterator();
    Map<Triple, List<String>> sources = new LinkedHashMap<>();
    asked.forEach(triple -> sources.put(triple, names.next()));
    return sources;
  }

  private CompletableFuture<List<String>> sourcesOf(Layout layout, Triple triple, int limit) {
    TriplePattern exactly = Patterns.exactly(triple);
    if (!(layout instanceof SourcedLayout sourced) || !layout.mayMatch(collection, exactly)) {
      return completedFuture(List.of());
    }
    Plan plan = layout.claims(collection, exactly);
    Set<String> names = new LinkedHashSet<>();
    Predicate<TableRow> another =
        layout
            .matching(plan, exactly)
            .and(row -> !sourced.sourceOf(row).isEmpty())
            .and(row -> names.add(sourced.sourceOf(row)));
    return pass(open(plan, null), another, limit).thenApply(done -> List.copyOf(names));
  }

  /** Each claim of a long triple has all of it, so the rows are let go as they come. */
  private static CompletableFuture<Rows> pass(Rows rows, Predicate<TableRow> counted, int left) {
    return left == 0 || rows.isDone()
        ? completedFuture(rows)
        : rows.take(left, new Room(CLAIMS_BYTES), counted)
            .thenCompose(page -> pass(rows, counted, left - page.size()));
  }

  /** The layout for a page: the one that serves lookups now, or on which its lookup began. */
  private Layout layout(int size, @Nullable String cursor, Function<Layout, List<Plan>> plans) {
    Reader.check(collection, size, StoreSettings.MAX_PAGE);
    return cursor == null
        ? reader.layout()
        : reader.begunOn(Futures.await(schema.recent()), cursor, plans);
  }

  /**
   * A page of what is kept of a plan's rows. It ends early only at the end, or if they are long.
   */
  private static <T> Listing<T> page(
      Layout layout, Plan plan, Rows rows, int size, Function<List<TableRow>, List<T>> keep) {
    List<T> items = new ArrayList<>();
    Room room = new Room(Listing.PAGE_BYTES);
    while (items.size() < size && !room.isSpent() && !rows.isDone()) {
      items.addAll(keep.apply(Futures.await(rows.take(size - items.size(), room))));
      room = items.isEmpty() ? new Room(Listing.PAGE_BYTES) : room;
    }
    return new Listing<>(items, layout, plan, rows, more -> keep.apply(more.get()));
  }

  private Plan bySource(SourcedLayout layout, String source, TriplePattern pattern) {
    return layout.bySource(new SourceName(collection, source), pattern);
  }

  private Rows open(Plan plan, @Nullable String cursor) {
    return Cursor.open(keyspace, plan, cursor);
  }
}
