package io.triplesink.graph.internal.query;

import static io.triplesink.graph.failure.Failures.refusal;
import static java.util.concurrent.CompletableFuture.completedFuture;

import io.triplesink.graph.change.Keys;
import io.triplesink.graph.failure.Failures;
import io.triplesink.graph.failure.Futures;
import io.triplesink.graph.internal.engine.Layout;
import io.triplesink.graph.internal.engine.SourcedLayout;
import io.triplesink.graph.internal.engine.plain.PlainLayout;
import io.triplesink.graph.internal.schema.Fact;
import io.triplesink.graph.internal.schema.KeyspaceState;
import io.triplesink.graph.internal.schema.Schema;
import io.triplesink.graph.internal.schema.Stage;
import io.triplesink.graph.internal.toolkit.Keyspace;
import io.triplesink.graph.internal.toolkit.cql.Chunks;
import io.triplesink.graph.internal.toolkit.rows.Plan;
import io.triplesink.graph.internal.toolkit.rows.Position;
import io.triplesink.graph.internal.toolkit.rows.Rows;
import io.triplesink.graph.internal.toolkit.rows.TableRow;
import io.triplesink.graph.internal.view.OpenView;
import io.triplesink.graph.internal.view.ScopeListing;
import io.triplesink.graph.model.CollectionInfo;
import io.triplesink.graph.model.Lookup;
import io.triplesink.graph.model.Page;
import io.triplesink.graph.model.Room;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.TriplePattern;
import io.triplesink.graph.model.View;
import io.triplesink.graph.settings.StoreSettings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Routes each lookup to a layout, by the keyspace's phase, and reads it through one view. */
public final class Reader {

  private final Schema schema;
  private final Keyspace keyspace;
  private final Fallback fallback;
  private final Duration slow;
  private final boolean useLegacy;
  private final OpenView view;
  private volatile Layout usual;

  public Reader(Schema schema) {
    this.schema = schema;
    this.keyspace = schema.keyspace();
    this.fallback = new Fallback(keyspace, schema.settings());
    this.slow = Duration.ofMillis(schema.settings().get(StoreSettings.SLOW_QUERY_MS));
    this.useLegacy = schema.settings().get(StoreSettings.USE_LEGACY);
    this.view = OpenView.WHOLE;
    this.usual = useLegacy ? PlainLayout.LEGACY : PlainLayout.FOUR_TABLE;
  }

  private Reader(Reader whole, OpenView view) {
    this.schema = whole.schema;
    this.keyspace = whole.keyspace;
    this.fallback = whole.fallback;
    this.slow = whole.slow;
    this.useLegacy = whole.useLegacy;
    this.view = view;
    this.usual = whole.usual;
  }

  /** A reader that sees only what this one and a view both show. */
  public Reader through(View other, BooleanSupplier isClosed) {
    return new Reader(this, view.narrowed(other, isClosed));
  }

  public OpenView view() {
    return view;
  }

  /** Whether the view shows any of a collection's triples. */
  public boolean showsAny(String collection) {
    return view.view().hasScope()
        ? !new SourceNames(this, collection).page(1, null).items().isEmpty()
        : stream(collection, TriplePattern.ANY).findAny().isPresent();
  }

  /** What the sources in the view's scope list, if the layout has any. */
  public Optional<ScopeListing> listing(String collection) {
    return layout() instanceof SourcedLayout sourced
        ? Optional.of(new ScopeListing(view, sourced, collection, TriplePattern.ANY, this::lookUp))
        : Optional.empty();
  }

  /** All of a collection on a layout, in its order, with a row for each triple. */
  public Iterator<List<TableRow>> inOrder(Layout layout, String collection, int pageRows) {
    return on(layout, collection, TriplePattern.ANY).inOrder(pageRows);
  }

  /** Up to {@code limit} matches. */
  public CompletableFuture<List<Triple>> first(
      String collection, TriplePattern pattern, int limit) {
    check(collection, limit, Integer.MAX_VALUE);
    return routed(collection, pattern, lookup -> lookup.first(limit));
  }

  /** The same, or fewer once some room is spent. */
  public CompletableFuture<List<Triple>> first(
      String collection, TriplePattern pattern, int limit, Room room) {
    return routed(collection, pattern, lookup -> lookup.first(limit, room));
  }

  /**
   * Up to {@code limit} triples of {@link Layout#pastPredicate}, or with null the subject's first
   * in that order, if the layout has that plan.
   */
  public CompletableFuture<Optional<List<Triple>>> pastPredicate(
      String collection, String subject, @Nullable String predicate, int limit, Room room) {
    TriplePattern all = new TriplePattern(subject, null, null);
    return routed(collection, all, lookup -> lookup.pastPredicate(subject, predicate, limit, room));
  }

  /** All the matches of each subject that has few, by subject. */
  public CompletableFuture<Map<String, List<Triple>>> ofSubjects(
      String collection,
      Collection<String> subjects,
      @Nullable String p,
      @Nullable String o,
      Room room) {
    Keys.check(collection);
    List<CompletableFuture<Map<String, List<Triple>>>> reads = new ArrayList<>();
    for (List<String> some :
        Chunks.of(subjects.stream().distinct().toList(), SubjectLookups.MOST)) {
      TriplePattern first = new TriplePattern(some.get(0), p, o);
      reads.add(routed(collection, first, lookup -> new SubjectLookups(lookup).of(some, room)));
    }
    return Futures.all(reads)
        .thenApply(
            parts -> {
              Map<String, List<Triple>> found = new HashMap<>();
              parts.forEach(found::putAll);
              return found;
            });
  }

  public CompletableFuture<Page> page(
      String collection, TriplePattern pattern, int size, @Nullable String cursor) {
    return page(collection, pattern, size, cursor, new Room(Listing.PAGE_BYTES));
  }

  public CompletableFuture<Page> page(
      String collection, TriplePattern pattern, int size, @Nullable String cursor, Room room) {
    check(collection, size, StoreSettings.MAX_PAGE);
    return listing(collection, pattern, size, cursor, room).thenApply(this::withCursor);
  }

  Page withCursor(Listing<Triple> page) {
    return new Page(page.items(), page.cursor(this), page.plan().table().name());
  }

  /** Every match, or all from a cursor on. */
  public Stream<Triple> stream(String collection, TriplePattern pattern, @Nullable String cursor) {
    Keys.check(collection);
    return Listing.stream(
        this,
        size ->
            Futures.await(
                listing(collection, pattern, size, cursor, new Room(Listing.PAGE_BYTES))));
  }

  public Stream<Triple> stream(String collection, TriplePattern pattern) {
    return stream(collection, pattern, null);
  }

  Keyspace keyspace() {
    return keyspace;
  }

  Schema schema() {
    return schema;
  }

  Duration slow() {
    return slow;
  }

  Rows lookUp(Plan plan, Position from) {
    return keyspace.lookUp(plan, Integer.MAX_VALUE, from);
  }

  /** The layout for a page: the one that serves lookups now, or on which its lookup began. */
  Layout layout(@Nullable String cursor, Function<Layout, List<Plan>> plans) {
    return cursor == null ? layout() : begunOn(Futures.await(schema.recent()), cursor, plans);
  }

  private CompletableFuture<Listing<Triple>> listing(
      String collection, TriplePattern pattern, int size, @Nullable String cursor, Room room) {
    Optional<String> source = view.onlySource();
    if (source.isPresent() && pattern.lookup() == Lookup.ALL) {
      return completedFuture(source.get())
          .thenApply(only -> new OneSource(this, collection, only).page(pattern, size, cursor));
    }
    Function<TimedLookup, CompletableFuture<Listing<Triple>>> page =
        lookup -> lookup.page(lookup.plan(), cursor, size, room);
    if (cursor == null) {
      return routed(collection, pattern, page);
    }
    return withState(
        pattern.lookup(),
        state -> {
          Layout begun = begunOn(state, cursor, each -> List.of(each.plan(collection, pattern)));
          return page.apply(on(begun, collection, pattern));
        });
  }

  /** The layout on which a cursor's lookup began, given each one's plans for that lookup. */
  private Layout begunOn(KeyspaceState state, String cursor, Function<Layout, List<Plan>> plans) {
    String name = Cursor.parse(cursor).plan();
    for (Layout layout : List.of(route(state), state.migration().to(), state.migration().from())) {
      for (Plan plan : plans.apply(layout)) {
        if (plan.name().equals(name)) {
          checkStillRead(state, layout, plan);
          return layout;
        }
      }
    }
    throw Cursor.foreign();
  }

  public void checkStillRead(Layout layout, Plan plan) {
    checkStillRead(Futures.await(schema.recent()), layout, plan);
  }

  /** A table that a migration has left behind is no longer written, even before it is dropped. */
  private void checkStillRead(KeyspaceState state, Layout layout, Plan plan) {
    boolean inUse = Layout.tablesOf(state.stage().inUse()).containsAll(layout.tables());
    if (!(inUse || useLegacy) || !state.has(plan.table())) {
      throw new IllegalArgumentException("the lookup's table is gone: start the lookup again");
    }
  }

  /**
   * The collections that are listed, that hold triples, or whose deletion is unfinished. A view has
   * only those in which it shows a triple.
   */
  public List<CollectionInfo> collections() {
    KeyspaceState state = schema.current();
    return CollectionList.of(keyspace, state, route(state)).stream()
        .filter(each -> view.isWhole() || showsAny(each.name()))
        .toList();
  }

  /** The layout that lookups go to. */
  public Layout layout() {
    KeyspaceState state = Futures.await(schema.recent());
    state.require(route(state).listing());
    return route(state);
  }

  private <T> CompletableFuture<T> routed(
      String collection, TriplePattern pattern, Function<TimedLookup, CompletableFuture<T>> read) {
    return withState(
        pattern.lookup(),
        state -> {
          TimedLookup lookup = on(route(state), collection, pattern);
          usual = lookup.layout();
          // Without a verified cutover the old layout may lack triples: an error is more honest.
          boolean verified = !useLegacy && state.migration().has(Fact.VERIFIED_CUTOVER);
          if (verified && state.stage() instanceof Stage.Moving moving && moving.cutOver()) {
            return fallback.run(read, lookup, on(moving.from(), collection, pattern));
          }
          state.require(lookup.plan().table());
          return read.apply(lookup);
        });
  }

  TimedLookup on(Layout layout, String collection, TriplePattern pattern) {
    Plan plan = layout.plan(collection, pattern);
    return new TimedLookup(this, layout, collection, pattern, plan);
  }

  private <T> CompletableFuture<T> withState(
      Lookup kind, Function<KeyspaceState, CompletableFuture<T>> lookup) {
    // An outage is met here first, before there is a route.
    BiConsumer<KeyspaceState, Throwable> report =
        (state, failure) -> {
          if (failure != null) {
            keyspace.listener().lookupFailed(kind, usual.serving(kind).name());
          }
        };
    return schema
        .recent()
        .whenComplete(report)
        .thenCompose(lookup)
        .exceptionallyCompose(thrown -> CompletableFuture.failedFuture(Failures.explain(thrown)));
  }

  private Layout route(KeyspaceState state) {
    if (useLegacy && !state.stage().isPlain()) {
      throw refusal(
          "cassandra.use.legacy (CASSANDRA_USE_LEGACY) is set, but keyspace %s is on or moving to %s, where reads follow the phase. Unset it.",
          keyspace.name(), state.stage().layout());
    }
    return useLegacy ? PlainLayout.LEGACY : state.stage().serving();
  }

  public static void check(String collection, int limit, int most) {
    Keys.check(collection);
    if (limit < 1 || limit > most) {
      throw new IllegalArgumentException("the limit is " + limit + ": expected 1 to " + most);
    }
  }
}
