package io.triplesink.server.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.triplesink.server.serve.GraphServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the manual's examples with only the port changed, and expects the output printed there. */
class ManualIT {
  private static final Pattern EXAMPLE =
      Pattern.compile("```(python|sh(?=\ncurl))\n([^`]+)```\\s+(?:```\\w+\n([^`]+)```)?");

  static Stream<Arguments> examples() throws IOException {
    Path docs = Fixture.HOME.resolve("docs");
    return EXAMPLE
        .matcher(
            Files.readString(docs.resolve("reference/http.md"))
                + Files.readString(docs.resolve("reference/sparql.md"))
                + Files.readString(docs.resolve("guides/graphrag.md")))
        .results()
        .map(found -> Arguments.of(found.group(1), found.group(2), found.group(3)));
  }

  @ParameterizedTest
  @MethodSource("examples")
  void examplePrintsWhatTheManualShows(String language, String code, String printed)
      throws Exception {
    boolean python = language.equals("python");
    assumeTrue(Fixture.onPath(python ? "python3" : "curl").isPresent(), "not installed");
    GraphServer server = code.contains("/coast/") ? Fixture.Sharded.SERVER : Fixture.SERVER;
    String here = code.replace("http://127.0.0.1:8080/", server.address().toString());

    Process example =
        new ProcessBuilder(python ? "python3" : "sh", "-c", here).redirectErrorStream(true).start();

    assertThat(new String(example.getInputStream().readAllBytes(), UTF_8).strip())
        .isEqualToNormalizingNewlines(printed.strip().replace("sharded_256_", "sharded_3_"));
    assertThat(example.waitFor()).isZero();
  }
}
