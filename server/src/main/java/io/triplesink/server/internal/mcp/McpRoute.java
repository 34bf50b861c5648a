package io.triplesink.server.internal.mcp;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.json.jackson2.JacksonMcpJsonMapper;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.server.McpStatelessServerHandler;
import io.modelcontextprotocol.spec.McpError;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpStatelessServerTransport;
import io.triplesink.graph.model.GraphException;
import io.triplesink.server.internal.http.Call;
import io.triplesink.server.internal.http.Refusal;
import io.triplesink.server.internal.http.Reply;
import io.triplesink.server.internal.http.Route;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.eclipse.jetty.http.HttpStatus;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/** Streamable HTTP with no sessions: each {@code POST} is one message, and gets one reply. */
public final class McpRoute {
  private static final String CALL = "call";

  private final Map<String, Route> reads;

  /** The SDK takes a while to start, and most servers are never asked. */
  private final Supplier<Transport> transport;

  private static final class Transport implements McpStatelessServerTransport {
    final McpJsonMapper json = new JacksonMcpJsonMapper(new ObjectMapper());
    @Nullable McpStatelessServerHandler handler;

    @Override
    public void setMcpHandler(McpStatelessServerHandler given) {
      handler = given;
    }

    @Override
    public Mono<Void> closeGracefully() {
      return Mono.empty();
    }
  }

  public McpRoute(List<Route> reads) {
    LoadingCache<Boolean, Transport> once = Caffeine.newBuilder().build(any -> start());
    this.reads = reads.stream().collect(toMap(Route::path, route -> route));
    this.transport = () -> once.get(true);
  }

  public Route route() {
    return Route.getOrPost("/mcp", this::answer).onlyByPost();
  }

  private Transport start() {
    Transport started = new Transport();
    var server =
        McpServer.sync(started)
            .serverInfo(
                "triplesink",
                requireNonNullElse(
                    McpRoute.class.getPackage().getImplementationVersion(), "unreleased"))
            .instructions(Tool.INSTRUCTIONS)
            .capabilities(McpSchema.ServerCapabilities.builder().tools(false).build())
            .jsonMapper(started.json)
            .immediateExecution(true);
    for (Tool tool : Tool.ALL) {
      server.toolCall(
          tool.described(),
          (context, request) ->
              run(
                  tool,
                  (Call) context.get(CALL),
                  requireNonNullElse(request.arguments(), Map.of())));
    }
    server.build();
    return started;
  }

  private Reply answer(Call call) {
    Transport open = transport.get();
    McpStatelessServerHandler handler = requireNonNull(open.handler);
    McpTransportContext context = McpTransportContext.create(Map.of(CALL, call));
    if (!(message(open, call) instanceof McpSchema.JSONRPCRequest request)) {
      // No notification calls for anything, as there is no session.
      return new Reply(HttpStatus.ACCEPTED_202, Map.of(), ByteBuffer.allocate(0));
    }
    McpSchema.JSONRPCResponse response =
        handler
            .handleRequest(context, request)
            .onErrorResume(
                McpError.class,
                e -> Mono.just(McpSchema.JSONRPCResponse.error(request.id(), e.getJsonRpcError())))
            .block();
    return Reply.of(
        "application/json",
        out -> out.write(open.json.writeValueAsBytes(requireNonNull(response))));
  }

  private static McpSchema.JSONRPCMessage message(Transport open, Call call) {
    try {
      return McpSchema.deserializeJsonRpcMessage(open.json, call.body());
    } catch (IOException | RuntimeException e) {
      throw Refusal.badRequest("the body is not one JSON-RPC message");
    }
  }

  /** A model can act on a refusal, so that is the tool's result. */
  private McpSchema.CallToolResult run(Tool tool, Call call, Map<String, Object> arguments) {
    McpSchema.CallToolResult.Builder result = McpSchema.CallToolResult.builder();
    try {
      return result.addTextContent(tool.ask(reads, call, arguments)).isError(false).build();
    } catch (Refusal | GraphException e) {
      return result.addTextContent(String.valueOf(e.getMessage())).isError(true).build();
    }
  }
}
