package io.triplesink.server.internal.lookup;

import com.fasterxml.jackson.databind.JsonNode;
import io.triplesink.graph.model.NeighbourhoodFilter;
import io.triplesink.graph.model.NeighbourhoodFilter.Direction;
import io.triplesink.graph.model.NeighbourhoodQuery;
import io.triplesink.server.internal.http.Parameters;
import io.triplesink.server.internal.http.Refusal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A request for a neighbourhood, read from JSON within the server's limits. */
record NeighbourhoodBody(NeighbourhoodQuery query, NeighbourhoodFilter filter, Citations cited) {
  private static final List<String> FIELDS =
      List.of(
          "seeds",
          "depth",
          "perEntity",
          "limit",
          "labels",
          "direction",
          "follow",
          "skip",
          "sources",
          "claims",
          "sourceLimit");
  private static final int MOST_SEEDS = 1000;
  private static final int MOST_DEPTH = 10;
  private static final int MOST_PER_ENTITY = 1000;
  private static final int MOST_TRIPLES = 10_000;
  private static final int MOST_LABEL_PREDICATES = 10;
  private static final int MOST_PREDICATES = 100;

  static NeighbourhoodBody parse(Parameters given) {
    JsonNode body = given.json();
    if (body.isMissingNode()) {
      throw Refusal.badRequest("the body is not JSON: expected an object with seeds");
    }
    Arguments.checkKnown(given.namesOutsideJson(), List.of());
    Arguments.checkKnown(body::fieldNames, FIELDS);
    return new NeighbourhoodBody(
        queryOf(body),
        new NeighbourhoodFilter(
            direction(body), predicates(body, "follow"), predicates(body, "skip")),
        Citations.of(name -> json(body, name)));
  }

  private static Direction direction(JsonNode body) {
    return switch (body.hasNonNull("direction") ? body.get("direction").asText() : "both") {
      case "out" -> Direction.OUT;
      case "in" -> Direction.IN;
      case "both" -> Direction.BOTH;
      default -> throw Refusal.badRequest("direction must be \"out\", \"in\" or \"both\"");
    };
  }

  private static List<String> predicates(JsonNode body, String name) {
    return body.hasNonNull(name) ? cells(body, name, MOST_PREDICATES) : List.of();
  }

  private static NeighbourhoodQuery queryOf(JsonNode body) {
    NeighbourhoodQuery query = NeighbourhoodQuery.around(cells(body, "seeds", MOST_SEEDS));
    query =
        query
            .withDepth(count(body, "depth", query.depth(), MOST_DEPTH))
            .withPerEntity(count(body, "perEntity", query.perEntity(), MOST_PER_ENTITY))
            .withLimit(count(body, "limit", query.limit(), MOST_TRIPLES));
    if (body.hasNonNull("labels") && !body.get("labels").isBoolean()) {
      return query.withLabels(cells(body, "labels", MOST_LABEL_PREDICATES));
    }
    return body.path("labels").booleanValue() ? query.withLabels() : query;
  }

  private static int count(JsonNode body, String name, int absent, int most) {
    return Arguments.count(name, json(body, name), absent, most);
  }

  private static @Nullable String json(JsonNode body, String name) {
    return body.hasNonNull(name) ? body.get(name).toString() : null;
  }

  private static List<String> cells(JsonNode body, String name, int most) {
    JsonNode cells = body.path(name);
    if (!cells.isArray()
        || cells.size() > most
        || !cells.valueStream().allMatch(JsonNode::isTextual)) {
      throw Refusal.badRequest(name + " must be an array of up to " + most + " strings");
    }
    return cells.valueStream().map(JsonNode::textValue).toList();
  }
}
