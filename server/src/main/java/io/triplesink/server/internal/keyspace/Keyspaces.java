package io.triplesink.server.internal.keyspace;

import io.triplesink.graph.KnowledgeGraph;
import io.triplesink.graph.model.GraphException;
import io.triplesink.graph.model.View;
import io.triplesink.server.internal.http.Call;
import io.triplesink.server.internal.http.Parameters;
import io.triplesink.server.internal.http.Refusal;
import io.triplesink.server.internal.http.Reply;
import io.triplesink.server.internal.http.Route;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.eclipse.jetty.http.HttpStatus;
import org.jspecify.annotations.Nullable;

/**
 * The keyspaces that are served. A route gets its graph only here, where its token is checked and
 * its view is put over it.
 */
public final class Keyspaces {
  private final KnowledgeGraph connection;
  private final @Nullable String atRoot;
  private final boolean tenants;

  /** Only those that were seen to exist, so that made-up names take no memory. */
  private final Map<String, KnowledgeGraph> open = new ConcurrentHashMap<>();

  /**
   * The keyspaces of one connection.
   *
   * @param atRoot the keyspace of the paths that name none
   * @param tenants whether every other keyspace that holds a graph is served too
   */
  public Keyspaces(KnowledgeGraph connection, @Nullable String atRoot, boolean tenants) {
    this.connection = connection;
    this.atRoot = atRoot;
    this.tenants = tenants;
    if (atRoot != null) {
      open.put(atRoot, connection.inKeyspace(atRoot));
    }
  }

  /** The name of the keyspace that a call reads, if its token opens that. */
  private String name(Call call) {
    String name = call.keyspace().isEmpty() ? atRoot : call.keyspace();
    if (name == null) {
      throw new Refusal(
          HttpStatus.NOT_FOUND_404,
          "this server has a keyspace for each tenant: put /keyspaces/{keyspace} before the path");
    }
    // This comes first, so that a tenant cannot learn which others exist.
    if (!call.grant().opens(name)) {
      throw new Refusal(HttpStatus.FORBIDDEN_403, "the token does not open this keyspace");
    }
    return name;
  }

  /** A route that reads. Once it has answered or been stopped, so are its lookups. */
  public Route reading(String path, Function<Read, Reply> action) {
    return Route.getOrPost(
        path,
        call -> {
          KnowledgeGraph whole = graph(call);
          Parameters given = call.parameters();
          try (KnowledgeGraph shown = shown(call, ViewParameters.read(given, whole.changes()))) {
            return action.apply(new Read(call, given, shown));
          }
        });
  }

  /** The graph as far as both a call's token and the view that it asks for show it. */
  public KnowledgeGraph shown(Call call, View asked) {
    if (asked.isRaw() && !call.grant().view().showsAll()) {
      throw new Refusal(
          HttpStatus.FORBIDDEN_403,
          "a token with a scope always gets the corrections: leave out raw");
    }
    return graph(call).through(call.grant().view().and(asked));
  }

  /**
   * The whole graph, for a call that may write. It has still to be kept within its token's scope.
   */
  public KnowledgeGraph writable(Call call) {
    String why = call.grant().whyNoWrites();
    if (why != null) {
      throw new Refusal(HttpStatus.FORBIDDEN_403, why);
    }
    return graph(call);
  }

  private KnowledgeGraph graph(Call call) {
    String name = name(call);
    if (!open.containsKey(name) && !served().contains(name)) {
      throw new Refusal(
          HttpStatus.NOT_FOUND_404, "keyspace " + name + " is not served here: see /keyspaces");
    }
    return open.computeIfAbsent(name, connection::inKeyspace);
  }

  public List<Route> routes() {
    return List.of(
        Route.get("/keyspaces", this::list),
        Route.get("/health", call -> health()).withoutToken(),
        Route.get(Call.IN_KEYSPACE + "/health", call -> health(() -> probe(graph(call)))));
  }

  private Reply list(Call call) {
    Map<String, @Nullable Object> body = new LinkedHashMap<>();
    body.put("keyspaces", served().stream().filter(call.grant()::opens).toList());
    body.put("default", atRoot != null && call.grant().opens(atRoot) ? atRoot : null);
    return Reply.json(body);
  }

  private Set<String> served() {
    Set<String> names = new TreeSet<>(tenants ? connection.keyspaces() : List.of());
    if (atRoot != null) {
      names.add(atRoot);
    }
    return names;
  }

  private Reply health() {
    String root = atRoot;
    return health(root == null ? this::served : () -> probe(connection.inKeyspace(root)));
  }

  /** Anyone may ask, so the reply leaves out the cause, which can name hosts. */
  private static Reply health(Runnable read) {
    try {
      read.run();
      return Reply.json(Map.of("status", "ok"));
    } catch (GraphException e) {
      return Reply.error(HttpStatus.SERVICE_UNAVAILABLE_503, "the graph cannot be read");
    }
  }

  private static void probe(KnowledgeGraph graph) {
    graph.getS("health", "health", 1);
  }
}
