package io.triplesink.graph.internal.lookup;

import static java.util.Objects.requireNonNullElse;

import io.triplesink.graph.change.Keys;
import io.triplesink.graph.failure.Failures;
import io.triplesink.graph.failure.Futures;
import io.triplesink.graph.internal.engine.Layout;
import io.triplesink.graph.internal.keyspace.Keyspace;
import io.triplesink.graph.internal.plain.PlainLayout;
import io.triplesink.graph.internal.read.Plan;
import io.triplesink.graph.internal.read.Room;
import io.triplesink.graph.internal.schema.Fact;
import io.triplesink.graph.internal.schema.KeyspaceState;
import io.triplesink.graph.internal.schema.Schema;
import io.triplesink.graph.internal.schema.Stage;
import io.triplesink.graph.model.CollectionInfo;
import io.triplesink.graph.model.GraphException;
import io.triplesink.graph.model.Page;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.TriplePattern;
import io.triplesink.graph.settings.StoreSettings;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Routes each lookup to a layout, by the keyspace's phase. */
public final class Reader {

  private final Schema schema;
  private final Keyspace keyspace;
  private final Lookups lookups;
  private final Fallback fallback;

  private final boolean useLegacy;
  private volatile Layout usual;

  public Reader(Schema schema) {
    this.schema = schema;
    this.keyspace = schema.keyspace();
    this.lookups = new Lookups(schema, keyspace.listener());
    this.fallback = new Fallback(keyspace.name(), schema.settings());
    this.useLegacy = schema.settings().get(StoreSettings.USE_LEGACY);
    this.usual = useLegacy ? PlainLayout.LEGACY : PlainLayout.FOUR_TABLE;
  }

  /** Up to {@code limit} matches, as a page with no cursor. */
  public CompletableFuture<Page> first(String collection, TriplePattern pattern, int limit) {
    check(collection, limit, Integer.MAX_VALUE);
    return routed(collection, pattern, layout -> lookups.first(layout, collection, pattern, limit));
  }

  /** The same, or fewer once some room is spent. */
  public CompletableFuture<Page> first(
      String collection, TriplePattern pattern, int limit, Room room) {
    check(collection, limit, Integer.MAX_VALUE);
    return routed(
        collection, pattern, layout -> lookups.first(layout, collection, pattern, limit, room));
  }

  /**
   * Up to {@code limit} triples of {@link Layout#pastPredicate}, or with null the subject's first
   * in that order, if the layout has that plan.
   */
  public CompletableFuture<Optional<Page>> pastPredicate(
      String collection, String subject, @Nullable String predicate, int limit, Room room) {
    check(collection, limit, Integer.MAX_VALUE);
    TriplePattern pattern = new TriplePattern(subject, null, null);
    return routed(
        collection,
        pattern,
        layout ->
            layout
                .pastPredicate(collection, subject, requireNonNullElse(predicate, ""))
                .map(past -> predicate == null ? layout.plan(collection, pattern) : past)
                .map(
                    plan ->
                        lookups
                            .inOrder(layout, plan, collection, pattern, limit, room)
                            .thenApply(Optional::of))
                .orElseGet(() -> CompletableFuture.completedFuture(Optional.empty())));
  }

  public CompletableFuture<Page> page(
      String collection, TriplePattern pattern, int size, @Nullable String cursor) {
    check(collection, size, StoreSettings.MAX_PAGE);
    return listing(collection, pattern, size, cursor)
        .thenApply(page -> new Page(page.items(), page.cursor(keyspace), page.table()));
  }

  private CompletableFuture<Listing<Triple>> listing(
      String collection, TriplePattern pattern, int size, @Nullable String cursor) {
    if (cursor == null) {
      return routed(
          collection, pattern, layout -> lookups.page(layout, collection, pattern, size, null));
    }
    Cursor from = Cursor.parse(cursor);
    return withState(
        pattern,
        state -> {
          Layout layout =
              Stream.concat(Stream.of(route(state)), state.migration().layouts().stream())
                  .filter(each -> each.plan(collection, pattern).name().equals(from.plan()))
                  .findFirst()
                  .orElseThrow(Cursor::foreign);
          checkStillRead(state, layout, layout.plan(collection, pattern));
          return lookups.page(layout, collection, pattern, size, from);
        });
  }

  void checkStillRead(Layout layout, Plan plan) {
    checkStillRead(Futures.await(schema.recent()), layout, plan);
  }

  /** A table that a migration has left behind is no longer written, even before it is dropped. */
  private void checkStillRead(KeyspaceState state, Layout layout, Plan plan) {
    boolean read =
        useLegacy
            || state.stage().inUse().stream()
                .anyMatch(each -> each.tables().equals(layout.tables()));
    if (!read || !state.has(plan.table())) {
      throw new IllegalArgumentException("the lookup's table is gone: start the lookup again");
    }
  }

  /** Every match. A page is fetched only when the one before it has been used up. */
  public Stream<Triple> stream(String collection, TriplePattern pattern) {
    Keys.check(collection);
    return Listing.stream(this, size -> Futures.await(listing(collection, pattern, size, null)));
  }

  /** The collections that are listed, that hold triples, or whose deletion is unfinished. */
  public List<CollectionInfo> collections() {
    KeyspaceState state = schema.current();
    return CollectionList.of(keyspace, state, route(state));
  }

  /** The layout that lookups go to. */
  public Layout layout() {
    return route(Futures.await(schema.recent()));
  }

  private <T> CompletableFuture<T> routed(
      String collection, TriplePattern pattern, Function<Layout, CompletableFuture<T>> lookup) {
    return withState(
        pattern,
        state -> {
          Layout layout = route(state);
          usual = layout;
          // Without a verified cutover the old layout may lack triples, and an error is more
          // honest.
          if (!useLegacy
              && state.stage() instanceof Stage.Moving moving
              && moving.cutOver()
              && state.migration().has(Fact.VERIFIED_CUTOVER)) {
            return withFallback(layout, moving.from(), lookup);
          }
          state.require(layout.plan(collection, pattern).table());
          return lookup.apply(layout);
        });
  }

  private <T> CompletableFuture<T> withState(
      TriplePattern pattern, Function<KeyspaceState, CompletableFuture<T>> lookup) {
    return schema
        .recent()
        .whenComplete(
            (state, failure) -> {
              if (failure != null) {
                // An outage is met here first, before there is a route.
                keyspace
                    .listener()
                    .lookupFailed(pattern.lookup(), usual.serving(pattern.lookup()).name());
              }
            })
        .thenCompose(lookup)
        .exceptionally(
            thrown -> {
              throw Failures.explain(thrown);
            });
  }

  Layout route(KeyspaceState state) {
    if (useLegacy && !state.stage().isPlain()) {
      throw new GraphException(
          "cassandra.use.legacy (CASSANDRA_USE_LEGACY) is set, but keyspace %s is on or moving to %s, where reads follow the phase. Unset it."
              .formatted(keyspace.name(), state.stage().layout()));
    }
    return useLegacy ? PlainLayout.LEGACY : state.stage().serving();
  }

  private <T> CompletableFuture<T> withFallback(
      Layout layout, Layout old, Function<Layout, CompletableFuture<T>> lookup) {
    Supplier<CompletableFuture<T>> legacy =
        () -> {
          keyspace.listener().fellBack();
          return lookup.apply(old);
        };
    if (fallback.isActive()) {
      return legacy.get();
    }
    long start = System.nanoTime();
    return lookup
        .apply(layout)
        .whenComplete(
            (page, failure) ->
                fallback.record(failure != null, Duration.ofNanos(System.nanoTime() - start)))
        .exceptionallyCompose(failure -> legacy.get());
  }

  public static void check(String collection, int limit, int most) {
    Keys.check(collection);
    if (limit < 1 || limit > most) {
      throw new IllegalArgumentException("the limit is " + limit + ": expected 1 to " + most);
    }
  }
}
