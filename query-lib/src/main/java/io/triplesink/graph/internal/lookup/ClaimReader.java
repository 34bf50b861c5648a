package io.triplesink.graph.internal.lookup;

import io.triplesink.graph.failure.Futures;
import io.triplesink.graph.internal.claim.Patterns;
import io.triplesink.graph.internal.claim.SourceName;
import io.triplesink.graph.internal.claim.StoredClaim;
import io.triplesink.graph.internal.cql.Chunks;
import io.triplesink.graph.internal.engine.Layout;
import io.triplesink.graph.internal.engine.Reading;
import io.triplesink.graph.internal.engine.SourcedLayout;
import io.triplesink.graph.internal.read.Plan;
import io.triplesink.graph.internal.read.Room;
import io.triplesink.graph.internal.read.Rows;
import io.triplesink.graph.internal.schema.KeyspaceState;
import io.triplesink.graph.internal.schema.Schema;
import io.triplesink.graph.internal.table.TableRow;
import io.triplesink.graph.model.Lookup;
import io.triplesink.graph.model.Page;
import io.triplesink.graph.model.SourcePage;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.TriplePattern;
import io.triplesink.graph.settings.StoreSettings;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads who asserts what, from the layout that serves lookups. Each call waits for its answer. */
public record ClaimReader(Schema schema, Reader reader) {
  private static final int NO_LIMIT = Integer.MAX_VALUE;

  /** A source with no more claims than this is read whole, to find a predicate or an object. */
  private static final int SMALL_SOURCE = 200;

  private static final long CLAIMS_BYTES = 64 << 10;
  private static final int SOURCES_AT_A_TIME = 32;
  private static final int CONFIRMED_AT_A_TIME = 100;

  /** The claims of a pattern's matches. Those of one triple come together. */
  public Stream<StoredClaim> claims(String collection, TriplePattern pattern) {
    return Listing.stream(reader, size -> claims(collection, pattern, size));
  }

  private Listing<StoredClaim> claims(String collection, TriplePattern pattern, int size) {
    Layout layout = layout(null, any -> List.of());
    Reading<StoredClaim> reading = schema.engine(layout).read(collection, pattern);
    Plan plan = reading.plan();
    return layout.holds(new StoredClaim(collection, Patterns.shortest(pattern)))
        ? page(layout, plan, open(plan, null), size, reading.decode())
        : Listing.none(layout, plan);
  }

  /** The matches that one source asserts. */
  public Stream<Triple> bySource(SourceName source, TriplePattern pattern) {
    return Listing.stream(reader, size -> listed(source, pattern, size, null));
  }

  public Page bySource(
      SourceName source, TriplePattern pattern, int size, @Nullable String cursor) {
    Listing<Triple> page = listed(source, pattern, size, cursor);
    return new Page(page.items(), page.cursor(schema.keyspace()), page.table());
  }

  private Listing<Triple> listed(
      SourceName source, TriplePattern pattern, int size, @Nullable String cursor) {
    String collection = source.collection();
    Reader.check(collection, size, StoreSettings.MAX_PAGE);
    Function<Layout, List<Plan>> plans =
        layout ->
            layout instanceof SourcedLayout sourced && !source.source().isEmpty()
                ? List.of(sourced.bySource(source, pattern), layout.claims(collection, pattern))
                : List.of(layout.claims(collection, pattern));
    Layout layout = layout(cursor, plans);
    if (!layout.holds(new StoredClaim(collection, Patterns.shortest(pattern), source.source()))) {
      return Listing.none(layout, layout.claims(collection, pattern));
    }
    List<Plan> ways = plans.apply(layout);
    Plan plan = cursor == null ? cheapest(ways, pattern) : named(ways, cursor).orElseThrow();
    return page(
        layout,
        plan,
        open(plan, cursor),
        size,
        rows -> {
          List<StoredClaim> claims = layout.matches(rows, pattern);
          claims.removeIf(claim -> !claim.source().equals(source.source()));
          return schema.engine(layout).asserted(plan.table(), claims).stream()
              .map(StoredClaim::triple)
              .toList();
        });
  }

  /** The named sources that assert any triple. */
  public Stream<String> sources(String collection) {
    return Listing.stream(reader, size -> names(collection, size, null));
  }

  public SourcePage sources(String collection, int size, @Nullable String cursor) {
    Listing<String> page = names(collection, size, cursor);
    return new SourcePage(page.items(), page.cursor(schema.keyspace()));
  }

  private Listing<String> names(String collection, int size, @Nullable String cursor) {
    Reader.check(collection, size, StoreSettings.MAX_PAGE);
    Function<Layout, List<Plan>> plans =
        layout ->
            layout instanceof SourcedLayout sourced
                ? List.of(sourced.sources(collection))
                : List.of();
    Layout layout = layout(cursor, plans);
    if (!(layout instanceof SourcedLayout sourced)) {
      return Listing.none(layout, layout.plan(collection, TriplePattern.ANY));
    }
    Plan plan = sourced.sources(collection);
    return page(layout, plan, open(plan, cursor), size, rows -> live(sourced, collection, rows));
  }

  /** Up to {@code limit} named sources of each triple. */
  public Map<Triple, List<String>> sourcesOf(
      String collection, Collection<Triple> triples, int limit) {
    Reader.check(collection, limit, NO_LIMIT);
    Map<Triple, List<String>> sources = new LinkedHashMap<>();
    triples.forEach(triple -> sources.put(triple, new ArrayList<>()));
    if (layout(null, any -> List.of()) instanceof SourcedLayout layout) {
      schema
          .keyspace()
          .cql()
          .forEach(
              sources.entrySet().stream()
                  .filter(e -> layout.holds(new StoredClaim(collection, e.getKey())))
                  .toList(),
              e -> {
                TriplePattern exactly = Patterns.exactly(e.getKey());
                Plan plan = layout.claims(collection, exactly);
                Predicate<TableRow> named =
                    row ->
                        !layout.sourceOf(row).isEmpty()
                            && (plan.exact() || !layout.matches(List.of(row), exactly).isEmpty());
                return gather(layout, open(plan, null), named, limit, e.getValue());
              });
    }
    sources.replaceAll((triple, names) -> List.copyOf(names));
    return sources;
  }

  /** Each claim of a long triple has all of it, so the rows are let go as they come. */
  private static CompletableFuture<List<String>> gather(
      SourcedLayout layout, Rows rows, Predicate<TableRow> named, int limit, List<String> names) {
    return rows.take(limit - names.size(), new Room(CLAIMS_BYTES), named)
        .thenCompose(
            page -> {
              page.stream()
                  .map(layout::sourceOf)
                  .filter(name -> names.isEmpty() || !name.equals(names.get(names.size() - 1)))
                  .forEach(names::add);
              return names.size() == limit || rows.isDone()
                  ? CompletableFuture.completedFuture(names)
                  : gather(layout, rows, named, limit, names);
            });
  }

  /** The layout that serves lookups now, or the one on which a cursor's lookup began. */
  private Layout layout(@Nullable String cursor, Function<Layout, List<Plan>> plans) {
    KeyspaceState state = Futures.await(schema.recent());
    Layout routed = reader.route(state);
    Layout layout =
        cursor == null
            ? routed
            : Stream.concat(Stream.of(routed), state.stage().inUse().stream())
                .filter(each -> named(plans.apply(each), cursor).isPresent())
                .findFirst()
                .orElseThrow(Cursor::foreign);
    state.require(layout.serving(Lookup.ALL));
    return layout;
  }

  private static Optional<Plan> named(List<Plan> plans, String cursor) {
    String name = Cursor.parse(cursor).plan();
    return plans.stream().filter(plan -> plan.name().equals(name)).findFirst();
  }

  /** A source's listing is in order of subject. Without one, a large source is best not read. */
  private Plan cheapest(List<Plan> ways, TriplePattern pattern) {
    boolean listed =
        ways.size() == 1
            || pattern.s() != null
            || pattern.lookup() == Lookup.ALL
            || isSmall(open(ways.get(0), null));
    return ways.get(listed ? 0 : 1);
  }

  private static boolean isSmall(Rows rows) {
    Futures.await(rows.take(SMALL_SOURCE + 1, new Room(Listing.PAGE_BYTES)));
    return rows.isDone();
  }

  /**
   * A page of what is kept of a plan's rows. It ends early only at the end, or if they are long.
   */
  private <T> Listing<T> page(
      Layout layout, Plan plan, Rows rows, int size, Function<List<TableRow>, List<T>> keep) {
    List<T> items = new ArrayList<>();
    Room room = new Room(Listing.PAGE_BYTES);
    while (items.size() < size && !room.isSpent() && !rows.isDone()) {
      items.addAll(keep.apply(Futures.await(rows.take(size - items.size(), room))));
      room = items.isEmpty() ? new Room(Listing.PAGE_BYTES) : room;
    }
    return new Listing<>(items, layout, plan, rows, more -> page(layout, plan, rows, more, keep));
  }

  /**
   * A row under a source's name does not show that it asserts anything. Its first claim mostly
   * does.
   */
  private List<String> live(SourcedLayout layout, String collection, List<TableRow> rows) {
    List<SourceName> named =
        rows.stream()
            .map(row -> new SourceName(collection, layout.sourceOf(row)))
            .filter(name -> !name.source().isEmpty())
            .toList();
    Set<SourceName> live = new HashSet<>();
    for (List<SourceName> some : Chunks.of(named, SOURCES_AT_A_TIME)) {
      List<StoredClaim> first = new ArrayList<>();
      Room room = new Room(Listing.PAGE_BYTES);
      schema
          .keyspace()
          .cql()
          .forEach(some, name -> open(layout.bySource(name, TriplePattern.ANY), null).take(1, room))
          .forEach(one -> one.forEach(row -> first.add(layout.decode(row))));
      schema
          .engine(layout)
          .asserted(layout.sources(collection).table(), first)
          .forEach(claim -> live.add(claim.sourceName()));
    }
    return named.stream()
        .filter(name -> live.contains(name) || assertsAny(name))
        .map(SourceName::source)
        .toList();
  }

  private boolean assertsAny(SourceName source) {
    return !listed(source, TriplePattern.ANY, CONFIRMED_AT_A_TIME, null).items().isEmpty();
  }

  private Rows open(Plan plan, @Nullable String cursor) {
    Cursor from = cursor == null ? null : Cursor.parse(cursor);
    return schema.keyspace().lookUp(plan, NO_LIMIT, Cursor.start(schema.keyspace(), plan, from));
  }
}
