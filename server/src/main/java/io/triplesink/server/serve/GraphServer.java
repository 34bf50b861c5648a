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
import io.triplesink.server.internal.lookup.LookupRoutes;
import io.triplesink.server.internal.lookup.SearchRoutes;
import io.triplesink.server.internal.mcp.McpRoute;
import io.triplesink.server.internal.metrics.Metrics;
import io.triplesink.server.internal.read.Statistics;
import io.triplesink.server.internal.sparql.SparqlRoute;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Serves one keyspace, or every tenant's, over HTTP, read-only. */
public final class GraphServer implements AutoCloseable {
  /** The time that a request may take, unless another is given. */
  public static final Duration TIMEOUT = Limits.DEFAULT.time();

  private final Listener listener;
  private final KnowledgeGraph graph;
  private final RequestPool lookups;
  private final RequestPool queries;
  private final List<Route> routes = new ArrayList<>();

  private GraphServer(
      Listener listener, GraphSettings settings, boolean hasRoot, boolean tenants, Limits limits) {
    Metrics metrics = new Metrics();
    this.listener = listener;
    this.graph = KnowledgeGraph.connect(settings.withListener(metrics));
    // Together these hold fewer than Jetty's 200 threads, which leaves some for the other routes.
    this.lookups = new RequestPool("triplesink-lookup", Limits.LOOKUPS, 128, limits.time());
    this.queries = new RequestPool("triplesink-sparql", 4, 32, limits.time());
    Keyspaces keyspaces = new Keyspaces(graph, hasRoot ? graph.keyspace() : null, tenants);
    Stream.of(new LookupRoutes(keyspaces).routes(), new SearchRoutes(keyspaces).routes())
        .flatMap(List::stream)
        .flatMap(Route::inEveryKeyspace)
        .forEach(route -> routes.add(route.on(lookups)));
    Route sparql = new SparqlRoute(keyspaces, limits, new Statistics()).route();
    sparql.on(queries).inEveryKeyspace().forEach(routes::add);
    new McpRoute(routes).route().inEveryKeyspace().forEach(routes::add);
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
    return start(settings, address, bearerToken, TIMEOUT);
  }

  /** The same, with the time that a request may take. */
  public static GraphServer start(
      GraphSettings settings,
      InetSocketAddress address,
      @Nullable String bearerToken,
      Duration timeout) {
    return start(settings, address, bearerToken, Limits.DEFAULT.withTime(timeout));
  }

  static GraphServer start(
      GraphSettings settings,
      InetSocketAddress address,
      @Nullable String bearerToken,
      Limits limits) {
    Listener listener = new Listener(address, grants(bearerToken, Map.of()));
    return start(listener, settings, /* hasRoot= */ true, /* tenants= */ false, limits);
  }

  /**
   * The same for every keyspace that holds a graph, now or later.
   *
   * @param settings by name. The keyspace, if they have one, is that of the paths that name none.
   * @param bearerToken opens everything
   * @param tenantTokens what each further token opens
   */
  public static GraphServer startForTenants(
      Map<String, String> settings,
      InetSocketAddress address,
      @Nullable String bearerToken,
      Map<String, Permit> tenantTokens,
      Duration timeout) {
    Map<String, String> values = new HashMap<>(settings);
    // A connection must name a keyspace, though it need never read it.
    boolean hasRoot = values.putIfAbsent(StoreSettings.KEYSPACE.name(), "none") != null;
    GraphSettings connection = GraphSettings.from(values);
    Listener listener = new Listener(address, grants(bearerToken, tenantTokens));
    return start(
        listener, connection, hasRoot, /* tenants= */ true, Limits.DEFAULT.withTime(timeout));
  }

  private static Map<String, Grant> grants(
      @Nullable String bearerToken, Map<String, Permit> tenantTokens) {
    Map<String, Grant> grants = new HashMap<>();
    tenantTokens.forEach(
        (token, permit) -> grants.put(token, Grant.of(permit.keyspaces(), permit.view())));
    if (bearerToken != null && grants.put(bearerToken, Grant.ALL) != null) {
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
    listener.close();
    graph.close();
  }
}
