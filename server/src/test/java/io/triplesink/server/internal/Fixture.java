package io.triplesink.server.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.triplesink.devstack.CassandraNode;
import io.triplesink.devstack.Ports;
import io.triplesink.devstack.Releases;
import io.triplesink.graph.GraphSettings;
import io.triplesink.graph.KnowledgeGraph;
import io.triplesink.graph.model.Triple;
import io.triplesink.server.serve.GraphServer;
import java.io.File;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The Cassandra node and the server that all tests share. The node ends with this JVM. */
final class Fixture {
  static final String EX = "http://ex.org/";
  static final String LABEL = "http://www.w3.org/2000/01/rdf-schema#label";
  static final Path HOME = Path.of(System.getProperty("triplesink.home"));
  static final InetSocketAddress ANY_PORT = new InetSocketAddress("127.0.0.1", 0);
  static final CassandraNode NODE = startNode();
  static final GraphSettings SETTINGS =
      GraphSettings.forKeyspace("served").with("cassandra.contact.points", NODE.address());
  static final KnowledgeGraph GRAPH = openZoo();
  static final GraphServer SERVER = GraphServer.start(SETTINGS, ANY_PORT, null);

  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  private Fixture() {}

  /** A keyspace of so few shards that most rows are behind markers. It is made on first use. */
  static final class Sharded {
    static final GraphSettings SETTINGS =
        Fixture.SETTINGS
            .with("cassandra.keyspace", "sharded")
            .with("schema.layout", "sharded")
            .with("schema.shards", "3")
            .with("search.index", "true");
    static final KnowledgeGraph GRAPH = openCoast();
    static final GraphServer SERVER = GraphServer.start(SETTINGS, ANY_PORT, null);

    private Sharded() {}

    private static KnowledgeGraph openCoast() {
      KnowledgeGraph graph = KnowledgeGraph.connect(SETTINGS);
      Triple diet = new Triple("sea otter", "eats", "urchins");
      graph
          .sources("coast")
          .insertAll(
              "field-guide",
              List.of(
                  diet,
                  new Triple("sea otter", "lives in", "kelp forests"),
                  new Triple("urchins", "graze on", "kelp forests")));
      graph
          .sources("coast")
          .insertAll("survey-2024", List.of(diet, new Triple("orca", "eats", "sea otter")));
      return graph;
    }
  }

  record Answer(int status, HttpHeaders headers, String body) {
    String type() {
      return headers.firstValue("Content-Type").orElse("");
    }

    JsonNode json() throws IOException {
      return new ObjectMapper().readTree(body);
    }

    String error() throws IOException {
      return status + " " + json().path("error").asText();
    }
  }

  /** A GET of a path on the shared server, or of a whole address. */
  static Answer get(String path, String... headers) throws Exception {
    return send(HttpRequest.newBuilder(resolve(path)), headers);
  }

  static Answer post(String path, String type, String body, String... headers) throws Exception {
    return send(
        HttpRequest.newBuilder(resolve(path))
            .POST(BodyPublishers.ofString(body))
            .header("Content-Type", type),
        headers);
  }

  static String encode(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }

  static Optional<Path> onPath(String program) {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator))
        .map(folder -> Path.of(folder, program))
        .filter(Files::isExecutable)
        .findFirst();
  }

  private static URI resolve(String path) {
    return URI.create(path.startsWith("http:") ? path : SERVER.address() + path);
  }

  static Answer send(HttpRequest.Builder request, String... headers) throws Exception {
    if (headers.length > 0) {
      request.headers(headers);
    }
    HttpResponse<String> reply = HTTP.send(request.build(), BodyHandlers.ofString());
    return new Answer(reply.statusCode(), reply.headers(), reply.body());
  }

  private static CassandraNode startNode() {
    Path folder = HOME.resolve("server/target/cassandra-" + System.currentTimeMillis());
    CassandraNode node = new CassandraNode(folder, Releases.CURRENT, Ports.free()).disposable();
    node.start();
    return node;
  }

  private static KnowledgeGraph openZoo() {
    KnowledgeGraph graph = KnowledgeGraph.connect(SETTINGS);
    graph.insertAll(
        "zoo",
        List.of(
            new Triple(EX + "otter", EX + "eats", EX + "clam"),
            new Triple(EX + "otter", EX + "eats", EX + "urchin"),
            new Triple(EX + "otter", LABEL, "Sea otter"),
            new Triple(EX + "orca", EX + "eats", EX + "otter"),
            new Triple(EX + "urchin", EX + "eats", EX + "kelp"),
            new Triple(EX + "urchin", LABEL, "Purple urchin")));
    return graph;
  }
}
