package io.triplesink.server.internal;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.triplesink.formats.codec.NQuads;
import io.triplesink.graph.GraphSettings;
import io.triplesink.graph.KnowledgeGraph;
import io.triplesink.graph.change.BulkWriter;
import io.triplesink.graph.change.Change;
import io.triplesink.graph.model.Claim;
import io.triplesink.graph.model.ClaimProperties;
import io.triplesink.graph.model.Retrieval;
import io.triplesink.graph.model.Triple;
import io.triplesink.server.serve.GraphServer;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * What a model extracted from HippoRAG's passages, with made-up confidences. Through a random view,
 * each route must answer as it does on a collection that holds only the view's claims.
 */
class ViewedPassagesIT {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Path FILE =
      Fixture.HOME.resolve("../shared/data/hipporag-musique-gpt35.jsonl.gz");
  private static final boolean SLOW = "none".equals(System.getProperty("tests.excluded"));
  private static final List<Claim> CLAIMS = new ArrayList<>();
  private static final GraphSettings SETTINGS =
      Fixture.Sharded.SETTINGS.with("cassandra.keyspace", "passages").with("schema.shards", "16");

  private static KnowledgeGraph graph;
  private static GraphServer server;

  @BeforeAll
  static void store() throws IOException {
    assumeTrue(Files.exists(FILE), FILE + " is absent");
    Random random = new Random(1);
    try (InputStream in = new GZIPInputStream(Files.newInputStream(FILE))) {
      List<JsonNode> passages = JSON.readerFor(JsonNode.class).<JsonNode>readValues(in).readAll();
      for (int at = 0; at < passages.size(); at++) {
        String source = "passage-" + at;
        passages
            .get(at)
            .path("triples")
            .valueStream()
            .filter(
                cells ->
                    cells.size() == 3
                        && cells
                            .valueStream()
                            .allMatch(cell -> cell.isTextual() && !cell.asText().isBlank()))
            .map(
                cells ->
                    new Triple(cells.get(0).asText(), cells.get(1).asText(), cells.get(2).asText()))
            .distinct()
            .forEach(
                triple ->
                    CLAIMS.add(
                        new Claim(
                            triple,
                            source,
                            ClaimProperties.of(Map.of("sure", random.nextInt(12))))));
      }
    }
    graph = KnowledgeGraph.connect(SETTINGS);
    store("all", CLAIMS);
    server = GraphServer.start(SETTINGS, Fixture.ANY_PORT, null);
  }

  @AfterAll
  static void stop() {
    if (server != null) {
      server.close();
      graph.close();
    }
  }

  static IntStream seeds() {
    return IntStream.range(0, SLOW ? 18 : 3);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void eachRouteAnswersAsOnTheShownClaimsAlone(int seed) throws Exception {
    Random random = new Random(seed);
    Map<String, Object> view = new HashMap<>();
    Set<String> names =
        random
            .ints(List.of(300, 1, 12).get(seed % 3), 0, 1890)
            .mapToObj(at -> "passage-" + at)
            .collect(toSet());
    String prefix = seed % 3 == 2 ? "passage-1" + random.nextInt(9) : "none";
    int least = seed % 2 == 0 ? random.nextInt(11) : 0;
    boolean scoped = seed % 9 != 6;
    if (scoped) {
      view.putAll(
          Map.of("source", names, "sourcePrefix", seed % 3 == 2 ? List.of(prefix) : List.of()));
    }
    view.put("where", seed % 2 == 0 ? List.of("sure>=" + least) : List.of());
    List<Claim> shown =
        CLAIMS.stream()
            .filter(
                claim ->
                    !scoped || names.contains(claim.source()) || claim.source().startsWith(prefix))
            .filter(
                claim -> ((BigDecimal) claim.properties().asMap().get("sure")).intValue() >= least)
            .toList();
    String alone = "alone-" + seed;
    store(alone, shown);

    List<Map.Entry<String, Map<String, Object>>> requests =
        new ArrayList<>(
            List.of(
                Map.entry("stats", Map.of()),
                Map.entry("sources", Map.of("limit", 150)),
                Map.entry("triples", Map.of("limit", 700)),
                Map.entry(
                    "sparql",
                    Map.of(
                        "query",
                        "SELECT ?g (COUNT(*) AS ?n) { GRAPH ?g { ?s ?p ?o } } GROUP BY ?g"))));
    for (int i = 0; i < 8; i++) {
      List<Claim> from = i % 2 == 0 ? shown : CLAIMS;
      Triple t = from.get(random.nextInt(from.size())).triple();
      String p = "<" + NQuads.withoutPhrase(t.p()).getURI() + ">";
      requests.addAll(
          List.of(
              Map.entry("triples", Map.of("s", t.s(), "claims", true, "limit", 3)),
              Map.entry("triples", Map.of("p", t.p(), "sources", true)),
              Map.entry("triples", Map.of("o", t.o())),
              Map.entry("search", Map.of("q", t.s())),
              Map.entry("search", Map.of("q", t.o().strip().split(" ", -1)[0])),
              Map.entry(
                  "neighbourhood",
                  Map.of(
                      "seeds",
                      List.of(t.s()),
                      "depth",
                      2,
                      "perEntity",
                      1000,
                      "limit",
                      10_000,
                      "labels",
                      List.of("is", "is a"),
                      "claims",
                      true)),
              Map.entry(
                  "sparql",
                  Map.of("query", "SELECT * { ?a " + p + " ?b OPTIONAL { ?b ?p ?c } }"))));
    }
    for (Map.Entry<String, Map<String, Object>> request : requests) {
      Map<String, Object> narrowed = new HashMap<>(view);
      narrowed.putAll(request.getValue());
      assertThat(ask("all", request.getKey(), narrowed))
          .as("%s", request)
          .isEqualTo(ask(alone, request.getKey(), request.getValue()));
    }
  }

  /** Only the first half of the questions served to choose the method. */
  @Test
  void retrievalFindsMostSupportingPassages() throws IOException {
    Path file = FILE.resolveSibling("musique-questions.jsonl");
    assumeTrue(Files.exists(file), file + " is absent");
    double recall = 0;
    List<String> lines = Files.readAllLines(file).subList(0, 25);
    for (String line : lines) {
      JsonNode question = JSON.readTree(line);
      List<String> first =
          graph.retrieve("all", question.get("question").asText()).sources().stream()
              .limit(5)
              .map(Retrieval.Source::source)
              .toList();
      JsonNode supporting = question.get("supporting");
      recall +=
          supporting.valueStream().filter(at -> first.contains("passage-" + at)).count()
              / (double) supporting.size()
              / lines.size();
    }

    assertThat(recall).isGreaterThan(0.66);
  }

  /** The parts of all the pages of a reply, in no order but for that of a search's ranks. */
  private static List<String> ask(String collection, String route, Map<String, Object> parameters)
      throws Exception {
    List<String> parts = new ArrayList<>();
    Map<String, Object> next = new HashMap<>(parameters);
    do {
      Fixture.Answer answer =
          Fixture.post(
              server.address() + "collections/" + collection + "/" + route,
              "application/json",
              JSON.writeValueAsString(next));
      assertThat(answer.status()).as(answer.body()).isEqualTo(200);
      ObjectNode reply = (ObjectNode) answer.json();
      next.put("cursor", reply.path("cursor").textValue());
      reply.remove(List.of("cursor", "table"));
      if (route.equals("stats") || route.equals("search")) {
        return List.of(reply.toString());
      }
      for (JsonNode part : route.equals("sparql") ? reply.get("results") : reply) {
        (part.isArray() ? part.valueStream() : Stream.of(part))
            .forEach(each -> parts.add(each.toString()));
      }
    } while (next.get("cursor") != null);
    return parts.stream().sorted().toList();
  }

  private static void store(String collection, List<Claim> claims) {
    try (BulkWriter out = graph.changes().bulkWriter()) {
      claims.forEach(
          claim ->
              out.add(
                  List.of(
                      new Change.Insert(
                          collection, claim.triple(), claim.source(), null, claim.properties()))));
      out.flush();
    }
  }
}
