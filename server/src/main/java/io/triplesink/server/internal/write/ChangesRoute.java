package io.triplesink.server.internal.write;

import io.triplesink.formats.codec.OneStamp;
import io.triplesink.formats.record.GivenSource;
import io.triplesink.graph.KnowledgeGraph;
import io.triplesink.graph.change.BulkWriter;
import io.triplesink.server.internal.http.Call;
import io.triplesink.server.internal.http.Parameters;
import io.triplesink.server.internal.http.Refusal;
import io.triplesink.server.internal.http.Reply;
import io.triplesink.server.internal.http.Route;
import io.triplesink.server.internal.keyspace.Keyspaces;
import java.util.List;
import java.util.UUID;

/** Applies a body as the connector would a record. */
public record ChangesRoute(Keyspaces keyspaces) {
  private static final String SOURCE = "source";

  public Route route() {
    return Route.getOrPost("/collections/{collection}/changes", this::answer).onlyByPost();
  }

  private Reply answer(Call call) {
    KnowledgeGraph graph = keyspaces.writable(call);
    Body body =
        Body.read(call, graph, source(call.queryParameters()), UUID.randomUUID().toString(), true);
    WriteScope.of(call, graph).check(body.edits());
    try (BulkWriter out = graph.changes().bulkWriter()) {
      out.add(OneStamp.settle(body.edits()));
      out.flush();
    } catch (IllegalArgumentException e) {
      throw Refusal.badRequest("nothing was stored: " + e.getMessage());
    }
    return body.stored();
  }

  /** A misspelt source would make a removal take every source's claim. */
  private static GivenSource source(Parameters given) {
    String source = given.get(SOURCE);
    if (!List.of(SOURCE).containsAll(given.names()) || "".equals(source)) {
      throw Refusal.badRequest("the only parameter is source, which must not be empty");
    }
    return source == null
        ? GivenSource.NONE
        : new GivenSource(GivenSource.Role.FALLBACK, () -> source);
  }
}
