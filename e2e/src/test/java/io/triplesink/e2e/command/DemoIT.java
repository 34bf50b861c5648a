package io.triplesink.e2e.command;

import static io.triplesink.graph.testing.Database.FOUR;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.triplesink.e2e.harness.Cli;
import io.triplesink.formats.W3cSuite;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class DemoIT {
  @Test
  void demoTellsTheWholeStory() throws Exception {
    // The variable also reaches the servers that the command starts.
    Cli cli = new Cli().env("JAVA_TOOL_OPTIONS", System.getProperty("devstack.options"));
    assertThat(cli.run("demo").ok().replaceAll(" +", " "))
        .containsSubsequence(
            "PUT http://",
            "triples_o 12 triples",
            "1 bad record",
            "(?, eats, clams) triples_p 2 triples",
            "collections before: garden, zoo",
            "collections after: garden\n",
            "triples_o 0 triples",
            "otter eats clams from blog-post, field-guide",
            "otter is a fish from blog-post",
            "the fact stays:\n otter eats clams from field-guide\n\n",
            "orca eat?\n orca hunts otter from survey\n otter eats clams from field-guide\n\n");
  }

  @Test
  void demoStoresAModelsGoodTriplesAndReportsTheRest() throws Exception {
    String story =
        new Cli().forked().run("demo", W3cSuite.data("hipporag-musique-gpt35.jsonl.gz")).ok();
    FOUR.forEach(table -> assertThat(story).containsPattern(table + " +17,039 triples"));
    assertThat(story).contains("106 bad records in the dead-letter queue");
  }

  @Test
  void devKeepsItsDataAndLeavesNoServerBehind(@TempDir Path data) throws Exception {
    for (boolean first : List.of(true, false)) {
      try (Cli.Running dev = new Cli().start("dev", "--data", data)) {
        String printed =
            await()
                .atMost(Duration.ofMinutes(3))
                .failFast(() -> !dev.process().isAlive())
                .until(() -> Files.readString(dev.out()), out -> out.contains("Explorer"));
        String cassandra =
            printed.lines().findFirst().orElseThrow().replace("Cassandra", "").strip();
        Cli cli =
            new Cli().env("CASSANDRA_CONTACT_POINTS", cassandra).env("CASSANDRA_KEYSPACE", "graph");
        List<ProcessHandle> servers = dev.process().children().toList();
        assertThat(servers).hasSize(3);
        if (first) {
          cli.typing("[[\"otter\", \"eats\", \"clams\"]]")
              .run("load", "-", "--source", "notes")
              .ok();
          dev.process().destroy();
        } else {
          assertThat(cli.run("query", "default", "--sources").ok()).contains("otter", "notes");
          assertThat(cli.run("search", "default", "OTT").ok()).contains("otter");
          dev.process().destroyForcibly();
        }
        await()
            .atMost(Duration.ofMinutes(3))
            .until(
                () ->
                    servers.stream().noneMatch(ProcessHandle::isAlive) && !dev.process().isAlive());
      }
    }
  }
}
