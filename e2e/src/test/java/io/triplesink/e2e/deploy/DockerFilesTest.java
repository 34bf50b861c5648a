package io.triplesink.e2e.deploy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.triplesink.e2e.harness.Cli;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What can be checked of {@code docker/} with no Docker engine. */
class DockerFilesTest {
  @Test
  void composeFileIsValidMountsWhatExistsAndListensOnLoopback() throws Exception {
    assumeTrue(Programs.isOnPath("docker-compose"), "docker-compose is not on PATH");
    String file = "--file=" + Manual.file("docker/compose.yaml");

    JsonNode compose =
        new ObjectMapper()
            .readTree(
                Programs.run(
                    "docker-compose", file, "--profile=monitoring", "config", "--format=json"));

    assertThat(compose.findParents("bind"))
        .isNotEmpty()
        .allSatisfy(mount -> assertThat(Path.of(mount.path("source").asText())).isRegularFile());
    assertThat(compose.findParents("published"))
        .extracting(port -> port.path("host_ip").asText())
        .containsOnly("127.0.0.1");
  }

  /** The image's own entry point is played by a script that shows what it is given. */
  @Test
  void loneNodeSyncsEachWriteBeforeItAnswers(@TempDir Path folder) throws Exception {
    Files.writeString(
        folder.resolve("cassandra.yaml"),
        "# commitlog_sync: group\ncommitlog_sync: periodic\ncommitlog_sync_period: 10000ms\nnum_tokens: 16\n");
    Path entry = folder.resolve("docker-entrypoint.sh");
    Files.writeString(
        entry, "#!/bin/sh\necho \"$@\"\ngrep -v '^#' \"$CASSANDRA_CONF/cassandra.yaml\"\n");
    assertThat(entry.toFile().setExecutable(true)).isTrue();
    Cli shell =
        new Cli()
            .at(Path.of("sh"))
            .env("CASSANDRA_CONF", folder.toString())
            .env("PATH", folder + File.pathSeparator + System.getenv("PATH"));

    assertThat(Files.readString(Manual.file("docker/compose.yaml")))
        .contains("entrypoint: [sh, /cassandra.sh]", "./cassandra.sh:/cassandra.sh");
    assertThat(shell.run(Manual.file("docker/cassandra.sh")).ok().lines())
        .containsExactly("cassandra -f", "commitlog_sync: batch", "num_tokens: 16");
  }

  @Test
  void prometheusConfigurationIsValidAndFindsTheAlerts() throws Exception {
    assumeTrue(Programs.isOnPath("promtool"), "promtool is not on PATH");

    assertThat(Programs.run("promtool", "check", "config", Manual.file("docker/prometheus.yml")))
        .contains("1 rule files found");
  }
}
