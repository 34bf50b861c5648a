package io.triplesink.server.internal;

import static io.triplesink.server.internal.Fixture.ANY_PORT;
import static io.triplesink.server.internal.Fixture.EX;
import static io.triplesink.server.internal.Fixture.LABEL;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.triplesink.graph.model.Sources;
import io.triplesink.graph.model.Triple;
import io.triplesink.server.internal.Fixture.Sharded;
import io.triplesink.server.serve.GraphServer;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Runs {@code clients.py}, which asks as rdflib and SPARQLWrapper do. */
@Tag("slow")
class PythonClientsIT {
  @Test
  void rdflibAndSparqlWrapperGetTheirAnswers() throws Exception {
    // Debian's packages are for its own Python, which need not be first on the path.
    String python = null;
    for (String each : List.of("python3", "/usr/bin/python3")) {
      String check = each + " -c 'import rdflib, SPARQLWrapper'";
      if (python == null && new ProcessBuilder("sh", "-c", check).start().waitFor() == 0) {
        python = each;
      }
    }
    assumeTrue(python != null, "no Python has rdflib and SPARQLWrapper");
    Sources sources = Sharded.GRAPH.sources("clients");
    sources.insertAll(EX + "g1", List.of(new Triple(EX + "otter", EX + "eats", EX + "clam")));
    sources.insertAll(EX + "g2", List.of(new Triple(EX + "otter", LABEL, "\"loutre é\"@fr")));

    try (GraphServer guarded = GraphServer.start(Sharded.SETTINGS, ANY_PORT, "s3cret")) {
      Process script =
          new ProcessBuilder(
                  python,
                  Fixture.HOME.resolve("server/src/test/resources/clients.py").toString(),
                  Sharded.SERVER.address() + "collections/clients/sparql",
                  guarded.address() + "collections/clients/sparql")
              .redirectErrorStream(true)
              .start();
      String printed = new String(script.getInputStream().readAllBytes(), UTF_8);

      assertThat(script.waitFor()).as(printed).isZero();
    }
  }
}
