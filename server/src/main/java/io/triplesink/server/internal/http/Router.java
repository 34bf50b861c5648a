package io.triplesink.server.internal.http;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.stream.Collectors.toMap;

import io.triplesink.graph.failure.Failures;
import io.triplesink.graph.model.GraphException;
import io.triplesink.graph.text.Printable;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.io.Connection;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.handler.ErrorHandler;
import org.eclipse.jetty.util.Callback;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Gives each permitted request to its route, and each failure its status. */
final class Router extends Handler.Abstract {
  private static final Logger LOG = LoggerFactory.getLogger(Router.class);
  private static final String OWN_CONTENT_ONLY =
      "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

  private final Access access;
  private final Clients clients;
  private final Map<String, Route> routes;

  Router(Access access, Clients clients, List<Route> routes) {
    this.access = access;
    this.clients = clients;
    this.routes = routes.stream().collect(toMap(Route::path, route -> route));
  }

  @Override
  public boolean handle(Request request, Response response, Callback done) {
    // Only a client's silence counts. The work on its request has a time limit of its own.
    request.addIdleTimeoutListener(timeout -> false);
    done.completeWith(
        completedFuture(request)
            .thenCompose(same -> route(request, response))
            .exceptionally(failure -> error(failure, request))
            .thenCompose(reply -> send(reply, response)));
    return true;
  }

  /** Answers what Jetty itself refuses, in the form that every other error has. */
  boolean handleError(Request request, Response response, Callback done) {
    Object message =
        requireNonNullElse(
            request.getAttribute(ErrorHandler.ERROR_MESSAGE),
            HttpStatus.getMessage(response.getStatus()));
    done.completeWith(send(Reply.error(response.getStatus(), message.toString()), response));
    return true;
  }

  private CompletableFuture<Reply> route(Request request, Response response) {
    Route route = routes.get(Call.path(request));
    Grant grant = access.check(request, route != null && route.open());
    if (route == null) {
      throw new Refusal(HttpStatus.NOT_FOUND_404, "no such route: see /openapi.json");
    }
    if (!route.methods().contains(request.getMethod())) {
      String allowed = String.join(", ", route.methods());
      response.getHeaders().put(HttpHeader.ALLOW, allowed);
      throw new Refusal(HttpStatus.METHOD_NOT_ALLOWED_405, "this route takes " + allowed);
    }
    return answer(route, grant, request);
  }

  private CompletableFuture<Reply> answer(Route route, Grant grant, Request request) {
    Connection connection = request.getConnectionMetaData().getConnection();
    return Upload.read(request, bytes -> clients.waitWith(connection, bytes))
        .thenApply(
            body -> {
              clients.stopWaiting(connection);
              return route.action().apply(Call.of(request, grant, body));
            });
  }

  private static Reply error(Throwable thrown, Request request) {
    RuntimeException failure = Failures.explain(thrown);
    if (failure instanceof Refusal refusal) {
      return Reply.error(refusal.status(), String.valueOf(refusal.getMessage()));
    }
    if (failure instanceof GraphException) {
      return Reply.error(HttpStatus.SERVICE_UNAVAILABLE_503, String.valueOf(failure.getMessage()));
    }
    LOG.error("A request to {} failed", Printable.of(Call.path(request)), failure);
    return Reply.error(HttpStatus.INTERNAL_SERVER_ERROR_500, "the server failed: see its log");
  }

  private CompletableFuture<?> send(Reply reply, Response response) {
    response.setStatus(reply.status());
    reply.headers().forEach(response.getHeaders()::put);
    response
        .getHeaders()
        .put(HttpHeader.CONTENT_LENGTH, reply.body().remaining())
        .put(HttpHeader.CACHE_CONTROL, "no-store")
        .put("X-Content-Type-Options", "nosniff")
        .put("Content-Security-Policy", OWN_CONTENT_ONLY);
    if (reply.status() == HttpStatus.UNAUTHORIZED_401) {
      response.getHeaders().put(HttpHeader.WWW_AUTHENTICATE, "Bearer");
    }
    Connection connection = response.getRequest().getConnectionMetaData().getConnection();
    clients.waitWith(connection, reply.body().remaining());
    return Callback.Completable.with(
            sent -> Content.copy(Content.Source.from(reply.slices()), response, sent))
        .thenRun(() -> clients.waitWith(connection, 0));
  }
}
