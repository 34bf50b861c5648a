package io.triplesink.server.internal.lookup;

import io.triplesink.graph.KnowledgeGraph;
import io.triplesink.graph.model.Neighbourhood;
import io.triplesink.graph.model.Page;
import io.triplesink.graph.model.Sources;
import io.triplesink.graph.model.TriplePattern;
import io.triplesink.graph.settings.StoreSettings;
import io.triplesink.server.internal.http.Call;
import io.triplesink.server.internal.http.Parameters;
import io.triplesink.server.internal.http.Refusal;
import io.triplesink.server.internal.http.Reply;
import io.triplesink.server.internal.http.Route;
import io.triplesink.server.internal.keyspace.Keyspaces;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Collections, triples by pattern, sources and neighbourhoods. */
public record LookupRoutes(Keyspaces keyspaces) {
  private static final List<String> PARAMETERS =
      List.of("s", "p", "o", "source", "sources", "sourceLimit", "limit", "cursor");
  private static final int PAGE = 50;

  record Triples(List<?> triples, @Nullable String cursor, String table) {}

  record Around(List<?> triples, Map<String, String> labels, boolean truncated) {}

  public List<Route> routes() {
    return List.of(
        Route.get(
            "/collections",
            call -> Reply.json(Map.of("collections", keyspaces.graph(call).collections()))),
        Route.get("/collections/{collection}/triples", this::triples),
        Route.get("/collections/{collection}/sources", this::sources),
        Route.post("/collections/{collection}/neighbourhood", this::neighbourhood));
  }

  private Reply triples(Call call) {
    KnowledgeGraph graph = keyspaces.graph(call);
    Parameters given = call.parameters();
    Arguments.checkKnown(given.names(), PARAMETERS);
    TriplePattern pattern =
        new TriplePattern(notEmpty(given, "s"), notEmpty(given, "p"), given.get("o"));
    int limit = Arguments.count("limit", given.get("limit"), PAGE, StoreSettings.MAX_PAGE);
    int cited = Citations.limit(given.flag("sources"), given.get("sourceLimit"));
    String source = notEmpty(given, "source");
    Sources sources = graph.sources(call.collection());
    if (source != null && !sources.areKept()) {
      throw Refusal.noSources("source");
    }
    Page page =
        Arguments.checkedBy(
            () ->
                source == null
                    ? graph.findPage(call.collection(), pattern, limit, given.get("cursor"))
                    : sources.findPage(source, pattern, limit, given.get("cursor")));
    return Reply.json(
        new Triples(Citations.of(page.triples(), sources, cited), page.cursor(), page.table()));
  }

  private Reply sources(Call call) {
    Sources sources = keyspaces.graph(call).sources(call.collection());
    Parameters given = call.parameters();
    Arguments.checkKnown(given.names(), List.of("limit", "cursor"));
    int limit = Arguments.count("limit", given.get("limit"), PAGE, StoreSettings.MAX_PAGE);
    return Reply.json(Arguments.checkedBy(() -> sources.namesPage(limit, given.get("cursor"))));
  }

  private Reply neighbourhood(Call call) {
    KnowledgeGraph graph = keyspaces.graph(call);
    NeighbourhoodBody body = NeighbourhoodBody.parse(call.body());
    Neighbourhood found = graph.neighbourhood(call.collection(), body.query(), body.filter());
    return Reply.json(
        new Around(
            Citations.of(found.triples(), graph.sources(call.collection()), body.sourceLimit()),
            found.labels(),
            found.truncated()));
  }

  private static @Nullable String notEmpty(Parameters given, String name) {
    String cell = given.get(name);
    if (cell != null && cell.isEmpty()) {
      throw Refusal.badRequest(name + " is empty: leave it out to match any cell");
    }
    return cell;
  }
}
