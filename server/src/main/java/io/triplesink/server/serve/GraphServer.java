package io.triplesink.server.serve;

import io.triplesink.graph.GraphSettings;
import io.triplesink.graph.KnowledgeGraph;
import io.triplesink.graph.settings.StoreSettings;
import io.triplesink.server.internal.Pages;
import io.triplesink.server.internal.http.Grant;
import io.triplesink.server.internal.http.Listener;
import io.triplesink.server.internal.http.RequestPool;
import io.triplesink.server.internal.http.Route;
import io.triplesink.server.internal.keyspace.Keyspaces;
import io.triplesink.server.internal.limit.Limits;
import io.triplesink.server.internal.lookup.CorrectionsRoute;
import io.triplesink.server.internal.lookup.LookupRoutes;
import io.triplesink.server.internal.lookup.SearchRoutes;
import io.triplesink.server.internal.mcp.McpRoute;
import io.triplesink.server.internal.metrics.Metrics;
import io.triplesink.server.internal.read.Statistics;
import io.triplesink.server.internal.sparql.SparqlRoute;
import io.triplesink.server.internal.write.ChangesRoute;
import io.triplesink.server.internal.write.GraphStoreRoute;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Serves one keyspace, or every tenant's, over HTTP. */
public final class GraphServer implements AutoCloseable {

  private final Listener listener;
  private final KnowledgeGraph graph;
  private final RequestPool lookups;
  private final RequestPool queries;
  private final RequestPool writes;
  private final List<Route> routes = new ArrayList<>();

  private GraphServer(
      Listener listener, GraphSettings settings, boolean hasRoot, boolean tenants, Limits limits) {
    Metrics metrics = new Metrics();
    this.listener = listener;
    this.graph = KnowledgeGraph.connect(settings.withListener(metrics));
    // Together these hold fewer than Jetty's threads, which leaves some for the other routes.

    this.lookups =
        new RequestPool("triplesink-lookup", Limits.LOOKUPS, 128, limits.time(), "ask for less");
    this.queries = new RequestPool("triplesink-sparql", 4, 32, limits.time(), "ask for less");
    this.writes =
        new RequestPool(
            "triplesink-write", 2, 14, limits.time(), "some of it may be stored, so send it again");
    Keyspaces keyspaces = new Keyspaces(graph, hasRoot ? graph.keyspace() : null, tenants);
    Stream.of(
            new LookupRoutes(keyspaces).routes(),
            new SearchRoutes(keyspaces).routes(),
            List.of(new CorrectionsRoute(keyspaces).route()))
        .flatMap(List::stream)
        .flatMap(Route::inEveryKeyspace)
        .forEach(route -> routes.add(route.on(lookups)));
    Route sparql = new SparqlRoute(keyspaces, limits, new Statistics()).route();
    sparql.on(queries).inEveryKeyspace().forEach(routes::add);
    new McpRoute(routes).route().inEveryKeyspace().forEach(routes::add);
    new ChangesRoute(keyspaces).route().on(writes).inEveryKeyspace().forEach(routes::add);
    new GraphStoreRoute(keyspaces, limits)
        .route(queries, writes)
        .inEveryKeyspace()
        .forEach(routes::add);
    keyspaces.routes().forEach(route -> routes.add(route.on(lookups)));
    routes.add(metrics.route());
    routes.addAll(Pages.routes());
  }

  /**
   * Connects to Cassandra and starts to answer. Whatever it throws has a message of one line.
   *
   * @param address where to listen; port 0 picks a free one
   * @param bearerToken what requests must bear; it may be null only on a loopback address
   */
  public static GraphServer start(
      GraphSettings settings, InetSocketAddress address, @Nullable String bearerToken) {
    return start(settings, address, bearerToken, Serving.USUAL);
  }

  /** The same, with another time limit or with writes. */
  public static GraphServer start(
      GraphSettings settings,
      InetSocketAddress address,
      @Nullable String bearerToken,
      Serving serving) {
    return start(
        settings,
        address,
        bearerToken,
        Limits.DEFAULT.withTime(serving.timeout()),
        serving.writes());
  }

  static GraphServer start(
      GraphSettings settings,
      InetSocketAddress address,
      @Nullable String bearerToken,
      Limits limits,
      boolean writes) {
    Listener listener = new Listener(address, grants(bearerToken, Map.of()), writes);
    return start(listener, settings, /* hasRoot= */ true, /* tenants= */ false, limits);
  }

  /**
   * The same for every keyspace that holds a graph, now or later.
   *
   * @param settings by name. The keyspace, if they have one, is that of the paths that name none.
   * @param bearerToken reads everything
   * @param tenantTokens what each further token opens
   */
  public static GraphServer startForTenants(
      Map<String, String> settings,
      InetSocketAddress address,
      @Nullable String bearerToken,
      Map<String, Permit> tenantTokens,
      Serving serving) {
    Map<String, String> values = new HashMap<>(settings);
    // A connection must name a keyspace, though it need never read it.
    boolean hasRoot = values.putIfAbsent(StoreSettings.KEYSPACE.name(), "none") != null;
    GraphSettings connection = GraphSettings.from(values);
    Listener listener = new Listener(address, grants(bearerToken, tenantTokens), serving.writes());
    return start(
        listener,
        connection,
        hasRoot,
        /* tenants= */ true,
        Limits.DEFAULT.withTime(serving.timeout()));
  }

  private static Map<String, Grant> grants(
      @Nullable String bearerToken, Map<String, Permit> tenantTokens) {
    Map<String, Grant> grants = new HashMap<>();
    tenantTokens.forEach(
        (token, permit) ->
            grants.put(token, Grant.of(permit.keyspaces(), permit.view(), permit.writes())));
    if (bearerToken != null && grants.put(bearerToken, Grant.READS_ALL) != null) {
      throw new IllegalArgumentException(
          "a tenant has the token in TRIPLESINK_TOKEN, which opens everything: give it another");
    }
    return grants;
  }

  private static GraphServer start(
      Listener listener, GraphSettings settings, boolean hasRoot, boolean tenants, Limits limits) {
    Runnable undo = listener::close;
    try {
      GraphServer server = new GraphServer(listener, settings, hasRoot, tenants, limits);
      undo = server::close;
      listener.serve(server.routes, limits.clientBytes());
      return server;
    } catch (RuntimeException e) {
      undo.run();
      throw e;
    }
  }

  /** The explorer's address, such as {@code http://127.0.0.1:8080/}. */
  public URI address() {
    return listener.address();
  }

  List<Route> routes() {
    return List.copyOf(routes);
  }

  @Override
  public void close() {
    lookups.close();
    queries.close();
    writes.close();
    listener.close();
    graph.close();
  }
}
