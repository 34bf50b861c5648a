package io.triplesink.server.internal;

import static io.triplesink.server.internal.W3cManifests.MF;
import static io.triplesink.server.internal.W3cManifests.all;
import static io.triplesink.server.internal.W3cManifests.items;
import static io.triplesink.server.internal.W3cManifests.name;
import static io.triplesink.server.internal.W3cManifests.one;
import static io.triplesink.server.internal.W3cManifests.text;
import static io.triplesink.server.internal.W3cProtocolIT.CNT;
import static io.triplesink.server.internal.W3cProtocolIT.HT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.jena.graph.Graph;
import org.apache.jena.rdf.model.Resource;
import org.apache.jena.riot.Lang;
import org.apache.jena.riot.RDFParser;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * The W3C's tests of the Graph Store Protocol that name a graph by a parameter. The others need
 * each graph to be an address of the server's own, which is optional.
 */
class W3cGraphStoreIT {
  private static final Map<String, Integer> STATUSES =
      Map.of("OK", 200, "Created", 201, "NoContent", 204, "NotFound", 404);

  @TestFactory
  Stream<DynamicTest> requestsHaveTheExpectedResponses() throws IOException {
    List<Resource> tests =
        new W3cManifests().tests("/manifest-indirect.ttl", "#GraphStoreProtocolTest");
    assertThat(tests).hasSize(9);
    return tests.stream().map(test -> dynamicTest(name(test), () -> run(test)));
  }

  private static void run(Resource test) throws Exception {
    String data = Writable.at(name(test).replace('/', '-'), "data");
    String location = "";
    for (Resource request : items(one(one(test, MF + "action"), HT + "requests"))) {
      String path =
          text(request, HT + "absolutePath").orElseThrow().replace("$LOCATION$", location);
      Fixture.Answer answer =
          W3cProtocolIT.send(URI.create(data + path.substring("/gsp".length())), request);
      Resource expected = one(request, HT + "resp");
      assertThat(answer.status())
          .as("%s: %s", path, answer.body())
          .isIn(
              all(expected, MF + "expectedStatus").stream()
                  .map(status -> STATUSES.get(status.getLocalName()))
                  .toList());
      for (Resource body : all(expected, HT + "body")) {
        assertThat(answer.type()).isEqualTo("text/turtle; charset=utf-8");
        assertThat(
                turtle(answer.body())
                    .isIsomorphicWith(turtle(text(body, CNT + "chars").orElseThrow())))
            .as(answer.body())
            .isTrue();
      }
      location = answer.headers().firstValue("Location").orElse(location);
    }
  }

  private static Graph turtle(String text) {
    return RDFParser.fromString(text, Lang.TURTLE).toGraph();
  }
}
