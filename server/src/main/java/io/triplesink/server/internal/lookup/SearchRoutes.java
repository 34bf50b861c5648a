package io.triplesink.server.internal.lookup;

import static java.util.Objects.requireNonNullElse;

import io.triplesink.graph.KnowledgeGraph;
import io.triplesink.graph.model.Count;
import io.triplesink.graph.model.Stats;
import io.triplesink.server.internal.http.Parameters;
import io.triplesink.server.internal.http.Refusal;
import io.triplesink.server.internal.http.Reply;
import io.triplesink.server.internal.http.Route;
import io.triplesink.server.internal.keyspace.Keyspaces;
import io.triplesink.server.internal.keyspace.Read;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.eclipse.jetty.http.HttpStatus;

/** A collection's figures, its entities by name, and the facts for a question. */
public record SearchRoutes(Keyspaces keyspaces) {
  private static final int MATCHES = 10;
  private static final int MOST_MATCHES = 100;
  private static final int FACTS = 30;
  private static final int MOST_FACTS = 1000;

  record Predicate(String predicate, long value, boolean estimate) {}

  record Figures(
      Count triples,
      Count sources,
      List<Predicate> predicates,
      boolean sourcesKept,
      boolean propertiesKept,
      boolean indexed) {}

  public List<Route> routes() {
    return List.of(
        keyspaces.reading("/collections/{collection}/stats", this::stats),
        keyspaces.reading("/collections/{collection}/search", this::search),
        keyspaces.reading("/collections/{collection}/retrieve", this::retrieve));
  }

  private Reply stats(Read read) {
    KnowledgeGraph graph = read.graph();
    Arguments.checkKnown(read.given().names(), List.of());
    Stats stats = graph.stats(read.collection());
    // A JSON object has no order, so the commonest come first in an array.
    List<Predicate> predicates = new ArrayList<>();
    stats
        .predicates()
        .forEach((name, n) -> predicates.add(new Predicate(name, n.value(), n.estimate())));
    return Reply.json(
        new Figures(
            stats.triples(),
            stats.sources(),
            predicates,
            read.sources().areKept(),
            read.sources().arePropertiesKept(),
            graph.isIndexed(read.collection())));
  }

  private Reply search(Read read) {
    KnowledgeGraph graph = read.graph();
    Parameters given = read.given();
    Arguments.checkKnown(given.names(), List.of("q", "limit"));
    String words = given.get("q");
    if (words == null || words.isBlank()) {
      throw Refusal.badRequest("q is missing: give the words to look for");
    }
    int limit = Arguments.count("limit", given.get("limit"), MATCHES, MOST_MATCHES);
    requireIndex(read);
    return Reply.json(
        Map.of(
            "matches", Arguments.checkedBy(() -> graph.search(read.collection(), words, limit))));
  }

  private Reply retrieve(Read read) {
    Parameters given = read.given();
    Arguments.checkKnown(given.names(), List.of("question", "seeds", "limit"));
    String question = requireNonNullElse(given.get("question"), "");
    int limit = Arguments.count("limit", given.get("limit"), FACTS, MOST_FACTS);
    requireIndex(read);
    return Reply.json(
        Arguments.checkedBy(
            () -> read.graph().retrieve(read.collection(), question, given.all("seeds"), limit)));
  }

  private static void requireIndex(Read read) {
    if (!read.graph().isIndexed(read.collection())) {
      throw new Refusal(
          HttpStatus.CONFLICT_409,
          "no word index holds all of this collection. To build one, run: triplesink index --keyspace "
              + read.graph().keyspace());
    }
  }
}
