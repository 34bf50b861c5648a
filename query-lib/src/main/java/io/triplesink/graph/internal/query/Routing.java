package io.triplesink.graph.internal.query;

import static io.triplesink.graph.failure.Failures.refusal;

import io.triplesink.graph.failure.Failures;
import io.triplesink.graph.internal.engine.Layout;
import io.triplesink.graph.internal.engine.plain.PlainLayout;
import io.triplesink.graph.internal.schema.Fact;
import io.triplesink.graph.internal.schema.KeyspaceState;
import io.triplesink.graph.internal.schema.Schema;
import io.triplesink.graph.internal.schema.Stage;
import io.triplesink.graph.internal.toolkit.Keyspace;
import io.triplesink.graph.internal.toolkit.rows.Plan;
import io.triplesink.graph.model.Lookup;
import io.triplesink.graph.settings.StoreSettings;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Function;

/**
 * Picks the layout that a lookup reads, by the keyspace's phase. All of a keyspace's readers share
 * one.
 */
final class Routing {
  private final Keyspace keyspace;
  private final Fallback fallback;
  private final boolean useLegacy;
  private volatile Layout usual;

  Routing(Schema schema) {
    this.keyspace = schema.keyspace();
    this.fallback = new Fallback(keyspace, schema.settings());
    this.useLegacy = schema.settings().get(StoreSettings.USE_LEGACY);
    this.usual = useLegacy ? PlainLayout.LEGACY : PlainLayout.FOUR_TABLE;
  }

  Layout route(KeyspaceState state) {
    if (useLegacy && !state.stage().isPlain()) {
      throw refusal(
          "cassandra.use.legacy (CASSANDRA_USE_LEGACY) is set, but keyspace %s is on or moving to %s, where reads follow the phase. Unset it.",
          keyspace.name(), state.stage().layout());
    }
    return useLegacy ? PlainLayout.LEGACY : state.stage().serving();
  }

  /** The layout on which a cursor's lookup began, given each one's plans for that lookup. */
  Layout begunOn(KeyspaceState state, String cursor, Function<Layout, List<Plan>> plans) {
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

  /** A table that a migration has left behind is no longer written, even before it is dropped. */
  void checkStillRead(KeyspaceState state, Layout layout, Plan plan) {
    boolean inUse = Layout.tablesOf(state.stage().inUse()).containsAll(layout.tables());
    if (!(inUse || useLegacy) || !state.has(plan.table())) {
      throw new IllegalArgumentException("the lookup's table is gone: start the lookup again");
    }
  }

  <T> CompletableFuture<T> routedIn(
      KeyspaceState state,
      Function<Layout, TimedLookup> on,
      Function<TimedLookup, CompletableFuture<T>> read,
      boolean judged) {
    TimedLookup lookup = on.apply(route(state));
    usual = lookup.layout();
    // Without a verified cutover the old layout may lack triples: an error is more honest.
    boolean verified = !useLegacy && state.migration().has(Fact.VERIFIED_CUTOVER);
    if (verified && state.stage() instanceof Stage.Moving moving && moving.cutOver()) {
      TimedLookup old = on.apply(moving.from());
      return judged ? fallback.run(read, lookup, old) : fallback.follow(read, lookup, old);
    }
    state.require(lookup.plan().table());
    return read.apply(lookup);
  }

  /** An outage is met first in what a lookup needs, before there is a route. */
  <N, T> CompletableFuture<T> reported(
      Lookup kind, CompletableFuture<N> needed, Function<N, CompletableFuture<T>> lookup) {
    BiConsumer<N, Throwable> report =
        (any, failure) -> {
          if (failure != null) {
            keyspace.listener().lookupFailed(kind, usual.serving(kind).name());
          }
        };
    return needed
        .whenComplete(report)
        .thenCompose(lookup)
        .exceptionallyCompose(thrown -> CompletableFuture.failedFuture(Failures.explain(thrown)));
  }
}
