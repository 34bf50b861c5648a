package io.triplesink.server.internal;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.HttpClientStreamableHttpTransport;
import io.modelcontextprotocol.spec.McpSchema;
import io.triplesink.graph.model.Triple;
import io.triplesink.server.internal.Fixture.Sharded;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class McpIT {
  private static final String ADDRESS = Sharded.SERVER.address() + "mcp";

  /** A request, with single quotes. */
  static String call(String tool, String arguments) {
    return "{'jsonrpc':'2.0','id':1,'method':'tools/call','params':{'name':'%s','arguments':%s} }"
        .formatted(tool, arguments);
  }

  @Test
  void officialClientListsAndCallsEveryTool() {
    var transport =
        HttpClientStreamableHttpTransport.builder(Sharded.SERVER.address().toString())
            .endpoint("/mcp")
            .build();
    try (McpSyncClient client = McpClient.sync(transport).build()) {
      client.initialize();
      BiFunction<String, Map<String, Object>, String> ask =
          (tool, arguments) ->
              ((McpSchema.TextContent)
                      client
                          .callTool(
                              McpSchema.CallToolRequest.builder(tool).arguments(arguments).build())
                          .content()
                          .get(0))
                  .text()
                  .replace('"', '\'');

      assertThat(client.listTools().tools()).hasSize(6);
      assertThat(ask.apply("list_collections", Map.of())).contains("'coast'");
      assertThat(ask.apply("describe_collection", Map.of("collection", "coast")))
          .startsWith("4 facts from 2 sources.");
      assertThat(ask.apply("search", Map.of("collection", "coast", "q", "graz")))
          .isEqualTo("'graze on', a predicate");
      assertThat(
              ask.apply(
                  "retrieve", Map.of("collection", "coast", "question", "What does the orca eat?")))
          .startsWith("Started from: 'orca'\n'orca' 'eats' 'sea otter' ['survey-2024']");
      assertThat(
              ask.apply("neighbourhood", Map.of("collection", "coast", "seeds", List.of("orca"))))
          .isEqualTo("'orca' 'eats' 'sea otter' ['survey-2024']");
      assertThat(
              ask.apply(
                  "sparql",
                  Map.of(
                      "collection",
                      "coast",
                      "query",
                      "SELECT ?o ?g { GRAPH ?g { 'orca' ?p ?o } }")))
          .isEqualTo("?o ?g\n'sea otter' 'survey-2024'");
    }
  }

  @Test
  void resultIsShortAndStoredTextCannotPassForALine() throws Exception {
    Sharded.GRAPH.insertAll(
        "wordy",
        IntStream.range(0, 500)
            .mapToObj(i -> new Triple("s" + i, "p", "\nline".repeat(999)))
            .toList());

    String text =
        result(ADDRESS, call("sparql", "{'collection':'wordy','query':'SELECT * { ?s ?p ?o }'}"))
            .at("/content/0/text")
            .asText();

    assertThat(text)
        .hasSizeLessThan(12_100)
        .doesNotContain("\nline")
        .endsWith("more lines are left out: ask for less.");
  }

  @Test
  void addressGivesAScopeThatNoArgumentWidens() throws Exception {
    String narrowed = ADDRESS + "?source=field-guide";

    assertThat(
            result(narrowed, call("search", "{'collection':'coast','q':'orca'}"))
                .at("/content/0/text")
                .asText())
        .isEqualTo("Nothing was found.");
    assertThat(
            result(
                    narrowed,
                    call("search", "{'collection':'coast','q':'orca','source':'survey-2024'}"))
                .path("isError")
                .asBoolean())
        .isTrue();
  }

  @Test
  void mistakesAreNamed() throws Exception {
    JsonNode refused = result(ADDRESS, call("sparql", "{'collection':'coast','query':'DROP ALL'}"));

    assertThat(refused.path("isError").asBoolean()).isTrue();
    assertThat(
            result(ADDRESS, call("retrieve", "{'collection':'nope','question':'orca'}"))
                .at("/content/0/text")
                .asText())
        .isEqualTo("that collection has no facts: see list_collections");
    assertThat(Fixture.post(ADDRESS, "application/json", "[").error())
        .isEqualTo("400 the body is not one JSON-RPC message");
    assertThat(
            Fixture.post(
                    ADDRESS, "application/json", "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"no\"}")
                .json()
                .at("/error/code")
                .asInt())
        .isEqualTo(-32_601);
  }

  private static JsonNode result(String address, String request) throws Exception {
    return Fixture.post(address, "application/json", request.replace('\'', '"'))
        .json()
        .path("result");
  }
}
