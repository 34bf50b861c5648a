package io.triplesink.server.internal.write;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import io.triplesink.formats.codec.Decoder;
import io.triplesink.formats.codec.NQuads;
import io.triplesink.formats.record.GivenSource;
import io.triplesink.graph.KnowledgeGraph;
import io.triplesink.graph.change.BulkWriter;
import io.triplesink.graph.change.Change;
import io.triplesink.graph.change.Keys;
import io.triplesink.graph.failure.Futures;
import io.triplesink.graph.model.Correction;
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
import org.eclipse.jetty.http.HttpStatus;

/**
 * The SPARQL Graph Store Protocol. A named graph is a source. The default graph reads as the whole
 * collection, as it does in SPARQL, and is written as the claims that have no source.
 */
public final class GraphStoreRoute {
  private static final String GRAPH = "graph";
  private static final String DEFAULT = "default";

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
    try (KnowledgeGraph shown = keyspaces.shown(call)) {
      if (source.isEmpty()) {
        return GraphReply.of(
            shown.find(call.collection(), TriplePattern.ANY), call.accept(), limits);
      }
      if (!exists(shown, call, source)) {
        throw absent(source);
      }
      return GraphReply.of(
          shown.sources(call.collection()).find(source, TriplePattern.ANY), call.accept(), limits);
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
    if (!call.method().equals("POST")) {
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
    String scope = call.method().equals("PUT") ? "graph " + source : UUID.randomUUID().toString();
    Body body =
        Body.read(
            call,
            graph,
            source.isEmpty()
                ? GivenSource.NONE
                : new GivenSource(GivenSource.Role.FALLBACK, () -> source),
            type -> Decoder.scoped(type, scope));
    if (!body.edits().stream()
        .allMatch(edit -> edit instanceof Change.Insert && edit.source().equals(source))) {
      throw Refusal.badRequest(
          "nothing was stored: the body removes a triple or names another graph, so send it to /changes");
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
      out.replace(call.collection(), source);
      insert.run();
      if (out.finishReplacing().containsValue(false)) {
        throw new Refusal(
            HttpStatus.CONFLICT_409,
            "a later version or retraction of the graph has overtaken this one");
      }
    }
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

  /** Corrections are no part of the graph that a client has read, so they stay. */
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
    if (!List.of(GRAPH, DEFAULT).containsAll(given.names())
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
    return Refusal.badRequest("expected ?graph=SOURCE or ?default, and no other parameter");
  }

  private static Refusal absent(String source) {
    return new Refusal(
        HttpStatus.NOT_FOUND_404,
        "the source " + Printable.quoted(source) + " asserts nothing here");
  }
}
