package io.triplesink.server.internal.write;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import io.triplesink.formats.codec.NQuads;
import io.triplesink.formats.record.GivenSource;
import io.triplesink.graph.KnowledgeGraph;
import io.triplesink.graph.change.BulkWriter;
import io.triplesink.graph.change.Change;
import io.triplesink.graph.change.Keys;
import io.triplesink.graph.failure.Futures;
import io.triplesink.graph.model.Correction;
import io.triplesink.graph.model.Sources;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.TriplePattern;
import io.triplesink.graph.model.View;
import io.triplesink.graph.text.Printable;
import io.triplesink.server.internal.http.Call;
import io.triplesink.server.internal.http.Parameters;
import io.triplesink.server.internal.http.Refusal;
import io.triplesink.server.internal.http.Reply;
import io.triplesink.server.internal.http.RequestPool;
import io.triplesink.server.internal.http.Route;
import io.triplesink.server.internal.keyspace.Keyspaces;
import io.triplesink.server.internal.limit.Limits;
import io.triplesink.server.internal.sparql.GraphReply;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import org.eclipse.jetty.http.HttpStatus;

/**
 * The SPARQL Graph Store Protocol. A named graph is a source. The default graph reads as the whole
 * collection, as it does in SPARQL, and is written as the claims that have no source.
 */
public final class GraphStoreRoute {
  private static final String GRAPH = "graph";
  private static final String DEFAULT = "default";
  private static final String RAW = "raw";

  private final Keyspaces keyspaces;
  private final Limits limits;

  /**
   * The claims with no source have no fence, so two replacements at a time would each take the
   * other's.
   */
  private final Semaphore unsourced = new Semaphore(1);

  public GraphStoreRoute(Keyspaces keyspaces, Limits limits) {
    this.keyspaces = keyspaces;
    this.limits = limits;
  }

  public Route route(RequestPool reads, RequestPool writes) {
    String path = "/collections/{collection}/data";
    Route get = Route.get(path, this::read).on(reads);
    Route others = Route.get(path, this::write).on(writes);
    return new Route(
        path,
        List.of("GET", "HEAD", "PUT", "POST", "DELETE"),
        false,
        call -> (get.methods().contains(call.method()) ? get : others).action().apply(call));
  }

  private Reply read(Call call) {
    String source = source(call).orElseThrow(GraphStoreRoute::unnamed);
    boolean raw = call.queryParameters().flag(RAW);
    try (KnowledgeGraph shown = keyspaces.shown(call, raw ? View.RAW : View.ALL)) {
      if (source.isEmpty() && !raw) {
        return GraphReply.of(
            shown.find(call.collection(), TriplePattern.ANY), call.accept(), limits);
      }
      if (!source.isEmpty() && !exists(shown, call, source)) {
        throw absent(source);
      }
      Stream<Triple> own = shown.sources(call.collection()).find(source, TriplePattern.ANY);
      return GraphReply.of(own.filter(each -> !Correction.isReserved(each)), call.accept(), limits);
    }
  }

  private Reply write(Call call) {
    KnowledgeGraph graph = keyspaces.writable(call);
    Optional<String> named = source(call);
    if (named.isEmpty() && !call.method().equals("POST")) {
      throw unnamed();
    }
    String source = named.orElseGet(() -> "urn:uuid:" + UUID.randomUUID());
    WriteScope scope = WriteScope.of(call, graph);
    scope.checkSource(named.orElse(""));
    if (!source.isEmpty() && !graph.sources(call.collection()).areKept()) {
      throw Refusal.noSources(GRAPH);
    }
    if (call.method().equals("DELETE")) {
      scope.checkEnding(Set.of(source));
    }
    boolean existed =
        source.isEmpty() || (graph.changes().isPrepared() && exists(graph, call, source));
    if (call.method().equals("DELETE")) {
      return delete(graph, call, source, existed);
    }
    Body body = body(graph, call, source);
    scope.check(body.edits());
    try (BulkWriter out = graph.changes().bulkWriter()) {
      store(graph, call, source, body.edits(), out);
    } catch (IllegalArgumentException e) {
      throw Refusal.badRequest("nothing was stored: " + e.getMessage());
    }
    Reply done = existed ? body.stored() : body.stored().withStatus(HttpStatus.CREATED_201);
    return named.isPresent() ? done : done.with("Location", source);
  }

  /** A document's next version gets the same blank nodes, and an addition new ones. */
  private static Body body(KnowledgeGraph graph, Call call, String source) {
    String scope =
        call.method().equals("PUT")
            ? call.collection() + " " + source
            : UUID.randomUUID().toString();
    Body body =
        Body.read(
            call,
            graph,
            source.isEmpty()
                ? GivenSource.NONE
                : new GivenSource(GivenSource.Role.FALLBACK, () -> source),
            scope,
            false);
    if (!body.edits().stream()
        .allMatch(edit -> edit instanceof Change.Insert && edit.source().equals(source))) {
      throw Refusal.badRequest(
          "nothing was stored: the body removes a triple or names another graph, so send it to /changes");
    }
    if (body.edits().isEmpty() && call.method().equals("PUT")) {
      throw Refusal.badRequest(
          "the body has no triple, so nothing is replaced: to empty a graph, DELETE it");
    }
    return body;
  }

  private void store(
      KnowledgeGraph graph, Call call, String source, List<Change.Edit> inserts, BulkWriter out) {
    Runnable insert =
        () -> {
          out.add(inserts);
          out.flush();
        };
    if (call.method().equals("POST")) {
      insert.run();
    } else if (source.isEmpty()) {
      replaceUnsourced(
          graph,
          call,
          insert,
          inserts.stream().map(each -> ((Change.Insert) each).triple()).collect(toSet()));
    } else {
      List<Change.Insert> corrections = correctionsOf(graph, call, source);
      out.replace(call.collection(), source);
      out.add(corrections);
      insert.run();
      if (out.finishReplacing().containsValue(false)) {
        throw new Refusal(
            HttpStatus.CONFLICT_409,
            "a later version or retraction of the graph has overtaken this one");
      }
    }
  }

  /** Corrections are no part of the graph that a client has read, so they stay. */
  private static List<Change.Insert> correctionsOf(KnowledgeGraph graph, Call call, String source) {
    Sources own =
        graph.through(View.RAW.and(View.ofSources(List.of(source)))).sources(call.collection());
    return Stream.of(Correction.ALIAS_OF, Correction.DENIES)
        .flatMap(p -> own.claims(new TriplePattern(null, p, null)))
        .map(
            claim ->
                new Change.Insert(call.collection(), claim.triple(), source)
                    .with(claim.properties()))
        .toList();
  }

  /** Even a source with no triples is retracted, which stops those that are still on their way. */
  private Reply delete(KnowledgeGraph graph, Call call, String source, boolean existed) {
    if (source.isEmpty()) {
      replaceUnsourced(graph, call, () -> {}, Set.of());
    } else {
      graph.sources(call.collection()).retract(source);
    }
    if (!existed) {
      throw absent(source);
    }
    return Reply.json(Map.of("deleted", true));
  }

  /** This too spares the corrections. */
  private void replaceUnsourced(
      KnowledgeGraph graph, Call call, Runnable insert, Set<Triple> kept) {
    Futures.acquire(unsourced);
    try {
      graph.changes().prepare();
      insert.run();
      graph
          .changes()
          .removeUnsourced(
              call.collection(),
              triple -> !kept.contains(triple) && !Correction.isReserved(triple),
              rows -> {});
    } finally {
      unsourced.release();
    }
  }

  private static boolean exists(KnowledgeGraph graph, Call call, String source) {
    return graph
        .through(View.RAW)
        .sources(call.collection())
        .find(source, TriplePattern.ANY)
        .findAny()
        .isPresent();
  }

  /** The source that the call names, which for the default graph is the empty one. */
  private static Optional<String> source(Call call) {
    Parameters given = call.queryParameters();
    String graph = given.get(GRAPH);
    if (!List.of(GRAPH, DEFAULT, RAW).containsAll(given.names())
        || "".equals(graph)
        || (graph != null && given.has(DEFAULT))
        || !requireNonNullElse(given.get(DEFAULT), "").matches("|true")) {
      throw unnamed();
    }
    try {
      Optional.ofNullable(graph).ifPresent(Keys::checkSource);
    } catch (IllegalArgumentException e) {
      throw Refusal.badRequest(String.valueOf(e.getMessage()));
    }
    return given.has(DEFAULT) ? Optional.of("") : Optional.ofNullable(graph).map(NQuads::source);
  }

  private static Refusal unnamed() {
    return Refusal.badRequest("expected ?graph=SOURCE or ?default, and no other parameter but raw");
  }

  private static Refusal absent(String source) {
    return new Refusal(
        HttpStatus.NOT_FOUND_404,
        "the source " + Printable.quoted(source) + " asserts nothing here");
  }
}
