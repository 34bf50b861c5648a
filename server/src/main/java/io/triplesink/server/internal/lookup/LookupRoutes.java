package io.triplesink.server.internal.lookup;

import io.triplesink.graph.model.Neighbourhood;
import io.triplesink.graph.model.Page;
import io.triplesink.graph.model.TriplePattern;
import io.triplesink.graph.settings.StoreSettings;
import io.triplesink.server.internal.http.Parameters;
import io.triplesink.server.internal.http.Refusal;
import io.triplesink.server.internal.http.Reply;
import io.triplesink.server.internal.http.Route;
import io.triplesink.server.internal.keyspace.Keyspaces;
import io.triplesink.server.internal.keyspace.Read;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Collections, triples by pattern, sources and neighbourhoods. */
public record LookupRoutes(Keyspaces keyspaces) {
  private static final List<String> PARAMETERS =
      Stream.concat(Stream.of("s", "p", "o", "limit", "cursor"), Citations.PARAMETERS.stream())
          .toList();
  private static final int PAGE = 50;

  record Triples(List<?> triples, @Nullable String cursor, String table) {}

  record Around(List<?> triples, Map<String, String> labels, boolean truncated) {}

  public List<Route> routes() {
    return List.of(
        keyspaces.reading("/collections", this::collections),
        keyspaces.reading("/collections/{collection}/triples", this::triples),
        keyspaces.reading("/collections/{collection}/sources", this::sources),
        keyspaces
            .reading("/collections/{collection}/neighbourhood", this::neighbourhood)
            .onlyByPost());
  }

  private Reply collections(Read read) {
    Arguments.checkKnown(read.given().names(), List.of());
    return Reply.json(Map.of("collections", read.graph().collections()));
  }

  private Reply triples(Read read) {
    Parameters given = read.given();
    Arguments.checkKnown(given.names(), PARAMETERS);
    TriplePattern pattern =
        new TriplePattern(notEmpty(given, "s"), notEmpty(given, "p"), given.get("o"));
    int limit = Arguments.count("limit", given.get("limit"), PAGE, StoreSettings.MAX_PAGE);
    Citations cited = Citations.of(given::get);
    Page page =
        Arguments.checkedBy(
            () -> read.graph().findPage(read.collection(), pattern, limit, given.get("cursor")));
    return Reply.json(
        new Triples(cited.add(page.triples(), read.sources()), page.cursor(), page.table()));
  }

  private Reply sources(Read read) {
    Parameters given = read.given();
    Arguments.checkKnown(given.names(), List.of("limit", "cursor"));
    int limit = Arguments.count("limit", given.get("limit"), PAGE, StoreSettings.MAX_PAGE);
    return Reply.json(
        Arguments.checkedBy(() -> read.sources().namesPage(limit, given.get("cursor"))));
  }

  private Reply neighbourhood(Read read) {
    NeighbourhoodBody body = NeighbourhoodBody.parse(read.given());
    Neighbourhood found =
        read.graph().neighbourhood(read.collection(), body.query(), body.filter());
    return Reply.json(
        new Around(
            body.cited().add(found.triples(), read.sources()), found.labels(), found.truncated()));
  }

  private static @Nullable String notEmpty(Parameters given, String name) {
    String cell = given.get(name);
    if (cell != null && cell.isEmpty()) {
      throw Refusal.badRequest(name + " is empty: leave it out to match any cell");
    }
    return cell;
  }
}
