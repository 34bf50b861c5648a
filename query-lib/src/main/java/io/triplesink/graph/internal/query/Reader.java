package io.triplesink.graph.internal.query;

import static io.triplesink.graph.failure.Failures.refusal;
import static java.util.concurrent.CompletableFuture.completedFuture;

import io.triplesink.graph.change.Keys;
import io.triplesink.graph.failure.Futures;
import io.triplesink.graph.internal.engine.Layout;
import io.triplesink.graph.internal.engine.SourcedLayout;
import io.triplesink.graph.internal.schema.KeyspaceState;
import io.triplesink.graph.internal.schema.Schema;
import io.triplesink.graph.internal.toolkit.Keyspace;
import io.triplesink.graph.internal.toolkit.cql.Chunks;
import io.triplesink.graph.internal.toolkit.rows.Plan;
import io.triplesink.graph.internal.toolkit.rows.Position;
import io.triplesink.graph.internal.toolkit.rows.Rows;
import io.triplesink.graph.internal.toolkit.rows.TableRow;
import io.triplesink.graph.internal.view.Corrections;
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
import io.triplesink.graph.text.Printable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads each lookup through one view, with its corrections unless that is raw. */
public final class Reader {

  /** A list is held whole, so one that would not fit the heap is refused. */
  private static final long LIST_BYTES = Runtime.getRuntime().maxMemory() / 4;

  private final Schema schema;
  private final Keyspace keyspace;
  private final Routing routing;
  private final Duration slow;

  private final OpenView view;
  private final CorrectionCache corrections;

  /** The same without the corrections, unless this is that. */
  private final @Nullable Reader raw;

  /** One that shows all that is stored, as it is stored. */
  public Reader(Schema schema) {
    this.schema = schema;
    this.keyspace = schema.keyspace();
    this.routing = new Routing(schema);
    this.slow = Duration.ofMillis(schema.settings().get(StoreSettings.SLOW_QUERY_MS));

    this.view = new OpenView(View.RAW, () -> false);
    this.raw = null;
    this.corrections = new CorrectionCache(this);
  }

  private Reader(Reader whole, OpenView view) {
    this.schema = whole.schema;
    this.keyspace = whole.keyspace;
    this.routing = whole.routing;
    this.slow = whole.slow;

    this.view = view;

    this.corrections = whole.corrections;
    this.raw =
        view.view().isRaw()
            ? null
            : new Reader(whole, new OpenView(view.view().and(View.RAW), view.isClosed()));
  }

  /** A reader of all that the corrections leave. */
  public Reader corrected() {
    return new Reader(this, OpenView.WHOLE);
  }

  /** A reader of the same claims, as they are stored. */
  public Reader stored() {
    return raw == null ? this : raw;
  }

  public CorrectionCache corrections() {
    return corrections;
  }

  /** The corrections that this reader follows in a collection. */
  public Corrections corrections(String collection) {
    return raw == null
        ? Corrections.NONE
        : Futures.await(following(collection, Lookup.P, CompletableFuture::completedFuture))
            .known();
  }

  /** Tells the stored triples that are facts which no one denies. To a raw reader, all are. */
  public Predicate<Triple> shown(String collection) {
    return shown(corrections(collection));
  }

  /** The same by corrections that this reader has given. */
  public Predicate<Triple> shown(Corrections known) {
    return raw == null ? any -> true : known::shows;
  }

  /** Those of some stored triples that each stand for a fact, still as they are stored. */
  public Stream<Triple> standing(String collection, Stream<Triple> triples) {
    return raw == null
        ? triples
        : listings(collection, Lookup.ALL).standing(Stream.of(triples), each -> each);
  }

  CorrectedListings listings(String collection, Lookup kind) {
    return new CorrectedListings(
        Futures.await(following(collection, kind, CompletableFuture::completedFuture)));
  }

  private <T> CompletableFuture<T> following(
      String collection, Lookup kind, Function<CorrectedLookups, CompletableFuture<T>> read) {
    return routing.reported(
        kind,
        corrections.of(collection),
        known -> read.apply(new CorrectedLookups(stored(), collection, known)));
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
    Room room = new Room(LIST_BYTES);
    return first(collection, pattern, limit, room)
        .thenApply(
            found -> {
              if (room.isSpent()) {
                throw refusal(
                    "the first %d matches in collection %s take over %d MiB, a quarter of the heap. Ask for fewer, or read them with find or findPage",
                    found.size(), Printable.quoted(collection), LIST_BYTES >> 20);
              }
              return found;
            });
  }

  /** The same, or fewer once some room is spent. */
  public CompletableFuture<List<Triple>> first(
      String collection, TriplePattern pattern, int limit, Room room) {
    return raw == null
        ? routed(collection, pattern, lookup -> lookup.first(limit, room))
        : following(collection, pattern.lookup(), lookups -> lookups.first(pattern, limit, room));
  }

  /**
   * Up to {@code limit} triples of {@link Layout#pastPredicate}, or with null the subject's first
   * in that order, if the layout has that plan.
   */
  public CompletableFuture<Optional<List<Triple>>> pastPredicate(
      String collection, String subject, @Nullable String predicate, int limit, Room room) {
    TriplePattern all = new TriplePattern(subject, null, null);
    return raw == null
        ? routed(collection, all, lookup -> lookup.pastPredicate(subject, predicate, limit, room))
        : following(
            collection,
            Lookup.S,
            lookups -> lookups.pastPredicate(subject, predicate, limit, room));
  }

  /** All the matches of each subject that has few, by subject. */
  public CompletableFuture<Map<String, List<Triple>>> ofSubjects(
      String collection,
      Collection<String> subjects,
      @Nullable String p,
      @Nullable String o,
      Room room) {
    Keys.check(collection);
    if (raw != null) {
      return following(collection, Lookup.S, lookups -> lookups.ofSubjects(subjects, p, o, room));
    }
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
    return raw == null
        ? listing(collection, pattern, size, cursor, room).thenApply(this::withCursor)
        : following(
            collection,
            pattern.lookup(),
            lookups -> new CorrectedListings(lookups).page(pattern, size, cursor, room));
  }

  Page withCursor(Listing<Triple> page) {
    return new Page(page.items(), page.cursor(this), page.plan().table().name());
  }

  /** Every match, or all from a cursor on. */
  public Stream<Triple> stream(String collection, TriplePattern pattern, @Nullable String cursor) {
    Keys.check(collection);
    if (raw != null) {
      return Listing.lazy(() -> listings(collection, pattern.lookup()).stream(pattern, cursor));
    }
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
    return cursor == null
        ? layout()
        : routing.begunOn(Futures.await(schema.recent()), cursor, plans);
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
          Layout begun =
              routing.begunOn(state, cursor, each -> List.of(each.plan(collection, pattern)));
          return page.apply(on(begun, collection, pattern));
        });
  }

  public void checkStillRead(Layout layout, Plan plan) {
    routing.checkStillRead(Futures.await(schema.recent()), layout, plan);
  }

  /**
   * The collections that are listed, that hold triples, or whose deletion is unfinished. A view has
   * only those in which it shows a triple.
   */
  public List<CollectionInfo> collections() {
    KeyspaceState state = schema.current();
    return CollectionList.of(keyspace, state, routing.route(state)).stream()
        .filter(each -> view.isWhole() || showsAny(each.name()))
        .toList();
  }

  /** The layout that lookups go to. */
  public Layout layout() {
    KeyspaceState state = Futures.await(schema.recent());
    state.require(routing.route(state).listing());
    return routing.route(state);
  }

  <T> CompletableFuture<T> routed(
      String collection, TriplePattern pattern, Function<TimedLookup, CompletableFuture<T>> read) {
    return withState(
        pattern.lookup(),
        state ->
            routing.routedIn(
                state, layout -> on(layout, collection, pattern), read, /* judged= */ true));
  }

  /** For a read that no caller has asked for. */
  <T> CompletableFuture<T> unreported(
      String collection, TriplePattern pattern, Function<TimedLookup, CompletableFuture<T>> read) {
    return schema
        .recent()
        .thenCompose(
            state ->
                routing.routedIn(
                    state, layout -> on(layout, collection, pattern), read, /* judged= */ false));
  }

  TimedLookup on(Layout layout, String collection, TriplePattern pattern) {
    Plan plan = layout.plan(collection, pattern);
    return new TimedLookup(this, layout, collection, pattern, plan);
  }

  private <T> CompletableFuture<T> withState(
      Lookup kind, Function<KeyspaceState, CompletableFuture<T>> lookup) {
    return routing.reported(kind, schema.recent(), lookup);
  }

  public static void check(String collection, int limit, int most) {
    Keys.check(collection);
    if (limit < 1 || limit > most) {
      throw new IllegalArgumentException("the limit is " + limit + ": expected 1 to " + most);
    }
  }
}
