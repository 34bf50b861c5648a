package io.triplesink.e2e.deploy;

import static io.triplesink.e2e.harness.Shared.DB;
import static io.triplesink.e2e.harness.Shared.SITE;
import static io.triplesink.graph.testing.Database.FOUR;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.triplesink.devstack.ConnectWorker;
import io.triplesink.devstack.Ports;
import io.triplesink.devstack.Releases;
import io.triplesink.e2e.harness.Sink;
import io.triplesink.e2e.harness.Site;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.testing.Database;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.utils.Utils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The image's worker, run from the files in {@code docker} with no Docker engine. */
@EnabledOnOs(OS.LINUX)
@Tag("slow")
class ImageIT {
  private static final ConnectWorker WORKER =
      new ConnectWorker(
          Database.folder("image"), Releases.CURRENT, Ports.free(), SITE.kafka(), Site.PLUGIN);

  @BeforeAll
  static void start() throws IOException {
    Path shipped = Manual.file("docker/worker.properties");
    WORKER.configuredAs(Utils.propsToStringMap(Utils.loadProps(shipped.toString()))).start();
  }

  @AfterAll
  static void stop() {
    WORKER.close();
  }

  @Test
  void composesScriptRegistersTheExampleOnceAndItStoresARecord() throws Exception {
    assumeTrue(Programs.isOnPath("curl"), "curl is not on PATH");
    Triple otter = new Triple("otter", "eats", "clams");
    SITE.topics().create("triples", 1);

    assertThat(register()).contains("TripleSinkConnector");
    SITE.producer()
        .send(
            new ProducerRecord<>(
                "triples", Sink.inserting("image", List.of(otter)).getBytes(UTF_8)));
    await()
        .failFast(() -> assertThat(WORKER.rest().failure("triplesink")).isEmpty())
        .until(() -> SITE.topics().committed("triplesink", "triples") == 1);

    DB.assertHolds("graph", FOUR, "image", List.of(otter));
    assertThat(register()).isEmpty();
  }

  @Test
  void connectorCannotReadAFileOutsideTheSecrets(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("private"), "size=100");
    Map<String, String> settings =
        Map.of(
            "connector.class", "TripleSinkConnector",
            "name", "n",
            "topics", "t",
            "cassandra.keyspace", "k",
            "batch.size", "${file:" + file + ":size}");
    String validate = "/connector-plugins/TripleSinkConnector/config/validate";

    assertThat(SITE.rest().call("PUT", validate, settings).path("error_count").asInt()).isZero();
    assertThat(WORKER.rest().call("PUT", validate, settings).findValues("errors").toString())
        .contains("batch.size");
  }

  private static String register() throws Exception {
    return Programs.run(
        "sh",
        Manual.file("docker/register.sh"),
        WORKER.rest().address(),
        DB.address(),
        Manual.file("config/plain-json.json"));
  }
}
