package io.triplesink.server.internal;

import static io.triplesink.server.internal.W3cManifests.MF;
import static io.triplesink.server.internal.W3cManifests.all;
import static io.triplesink.server.internal.W3cManifests.items;
import static io.triplesink.server.internal.W3cManifests.name;
import static io.triplesink.server.internal.W3cManifests.one;
import static io.triplesink.server.internal.W3cManifests.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.triplesink.server.internal.Fixture.Answer;
import io.triplesink.server.internal.Fixture.Sharded;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.jena.graph.Graph;
import org.apache.jena.rdf.model.Resource;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * The W3C's tests of the SPARQL 1.1 protocol. The seven that expect an update to succeed are
 * excluded, since the endpoint only reads: each must be refused.
 */
class W3cProtocolIT {
  static final String HT = "http://www.w3.org/2011/http#";
  static final String CNT = "http://www.w3.org/2011/content#";
  private static final String UT = "http://www.w3.org/2009/sparql/tests/test-update#";

  @TestFactory
  Stream<DynamicTest> requestHasTheExpectedResponse() throws IOException {
    W3cManifests suites = new W3cManifests();
    List<Resource> tests = suites.tests("#ProtocolTest");
    assertThat(tests).hasSize(34);
    return tests.stream().map(test -> dynamicTest(name(test), () -> run(suites, test)));
  }

  private static void run(W3cManifests suites, Resource test) throws Exception {
    String collection = name(test).replace('/', '-');
    for (Resource data : all(test, UT + "graphData")) {
      Graph graph = suites.parser(one(data, UT + "graph").getURI()).toGraph();
      Sharded.GRAPH
          .sources(collection)
          .insertAll(text(data, Fixture.LABEL).orElseThrow(), Oracle.cells(graph));
    }
    Resource request = items(one(one(test, MF + "action"), HT + "requests")).get(0);
    Answer answer = send(collection, request);
    if (name(test).startsWith("protocol/update_")) {
      assertThat(answer.status()).isEqualTo(400);
      return;
    }
    Resource expected = one(request, HT + "resp");
    assertThat(all(expected, MF + "expectedStatus"))
        .as("%s: %s", name(test), answer.body())
        .anyMatch(status -> status.getURI().endsWith(answer.status() / 100 + "xx"));
    text(expected, MF + "expectedFormat")
        .ifPresent(
            format ->
                assertThat(answer.type())
                    .startsWith(
                        format.equals("RDF") ? "text/turtle" : "application/sparql-results+json"));
    Optional<String> truth = text(expected, MF + "expectedBoolean");
    if (truth.isPresent()) {
      assertThat(answer.json().path("boolean").asText()).as(name(test)).isEqualTo(truth.get());
    }
  }

  private static Answer send(String collection, Resource request) throws Exception {
    String path = text(request, HT + "absolutePath").orElseThrow().replace("/sparql/", "/sparql");
    return send(Sharded.SERVER.address().resolve("collections/" + collection + path), request);
  }

  static Answer send(URI address, Resource request) throws Exception {
    HttpRequest.BodyPublisher content = BodyPublishers.noBody();
    for (Resource body : all(request, HT + "body")) {
      Charset charset = Charset.forName(text(body, CNT + "characterEncoding").orElseThrow());
      content = BodyPublishers.ofString(text(body, CNT + "chars").orElseThrow(), charset);
    }
    String[] headers =
        all(request, HT + "headers").stream()
            .flatMap(list -> items(list).stream())
            .flatMap(
                header ->
                    Stream.of("fieldName", "fieldValue")
                        .map(part -> text(header, HT + part).orElseThrow()))
            .toArray(String[]::new);
    return Fixture.send(
        HttpRequest.newBuilder(address)
            .method(text(request, HT + "methodName").orElseThrow(), content),
        headers);
  }
}
