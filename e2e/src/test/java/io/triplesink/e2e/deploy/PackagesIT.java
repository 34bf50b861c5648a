package io.triplesink.e2e.deploy;

import static io.triplesink.e2e.harness.Shared.DB;
import static io.triplesink.e2e.harness.Shared.SITE;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.triplesink.devstack.Checkout;
import io.triplesink.devstack.ConnectWorker;
import io.triplesink.devstack.Ports;
import io.triplesink.devstack.Releases;
import io.triplesink.e2e.harness.Cli;
import io.triplesink.e2e.harness.Site;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.testing.Database;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The packages, unpacked outside the checkout. {@code -Dquick} does not build them. */
@Tag("slow")
class PackagesIT {
  private static final String VERSION = System.getProperty("triplesink.version");
  private static final String PLUGIN = "triplesink-connector-" + VERSION;
  private static final String COMMAND = "triplesink-cli-" + VERSION;
  private static final Path ZIP = Manual.file("connector/target/" + PLUGIN + ".zip");
  private static final ObjectMapper JSON = new ObjectMapper();

  @TempDir Path outside;

  @Test
  void zipRunsTheMainJobInAPlainWorkerAndTheArchiveQueriesIt() throws Exception {
    Path plugins = Files.createDirectory(outside.resolve("plugins"));
    Programs.run("unzip", "-q", ZIP, "-d", plugins);
    Programs.run("tar", "-xzf", Manual.file("cli/target/" + COMMAND + ".tar.gz"), "-C", outside);

    String keyspace;
    try (ConnectWorker worker =
            new ConnectWorker(
                outside.resolve("plain"), Releases.CURRENT, Ports.free(), SITE.kafka(), plugins);
        Site site = new Site(new Database(DB.address()), SITE.kafka(), worker)) {
      worker.start();
      keyspace = MainJob.run(site);
      assertThat(site.rest().call("GET", "/connector-plugins", null).findValuesAsText("version"))
          .contains(VERSION);
    }

    Cli command = Cli.on(DB, keyspace).at(outside.resolve(COMMAND + "/bin/triplesink"));
    command.env("XDG_CACHE_HOME", outside.resolve("cache").toString());
    String found = command.run("query", "kept", "--all", "--format", "jsonl").ok();
    assertThat(new HashSet<>(JSON.readerFor(Triple.class).<Triple>readValues(found).readAll()))
        .isEqualTo(Set.copyOf(MainJob.KEPT));
  }

  @Test
  void zipHasTheHubsLayoutAndALicenceForEveryLibrary() throws Exception {
    Programs.run("unzip", "-q", ZIP, "-d", outside);
    Path root = outside.resolve(PLUGIN);
    JsonNode manifest = JSON.readTree(root.resolve("manifest.json").toFile());
    List<String> libraries =
        Stream.of(root.resolve("lib").toFile().list())
            .filter(jar -> !jar.startsWith("io.triplesink."))
            .map(jar -> jar.replaceAll("(-native)?\\.jar$", ""))
            .toList();

    assertThat(Stream.of("/owner/username", "/name", "/version").map(f -> manifest.at(f).asText()))
        .containsExactly(PLUGIN.split("-", 3));
    assertThat(root.toFile().list()).containsOnly("manifest.json", "lib", "etc", "doc");
    assertThat(root.resolve("etc/schema.cql")).exists();
    assertThat(root.resolve("doc/licenses/org.apache.jena.jena-arq/META-INF/NOTICE")).exists();
    assertThat(Files.readString(root.resolve("doc/THIRD-PARTY.txt")).replace(':', '.'))
        .contains(libraries);
    assertThat(libraries)
        .noneMatch(jar -> jar.startsWith("org.apache.kafka.") || jar.equals("org.slf4j.slf4j-api"));
  }

  @Test
  void libraryComesWithSourcesAndTheJavadocOfItsApi() throws IOException {
    assertThat(entriesOfLibrary("sources")).contains("io/triplesink/graph/KnowledgeGraph.java");
    assertThat(entriesOfLibrary("javadoc"))
        .contains(
            "io/triplesink/graph/KnowledgeGraph.html", "io/triplesink/graph/model/Triple.html")
        .noneMatch(name -> name.contains("/internal/"));
  }

  @Test
  void newProjectRunsTheManualsExampleWithTheLibraryAlone() throws Exception {
    String classpath = LibraryUser.build(outside, VERSION);

    assertThat(classpath)
        .doesNotContain(Checkout.root() + "/", "org/apache/kafka", "org/apache/jena");
    assertThat(Programs.run(Programs.ofJdk("java"), "-cp", classpath, "Example", DB.address()))
        .isEqualTo(Manual.block("reference/library.md", "text"));
  }

  private static List<String> entriesOfLibrary(String classifier) throws IOException {
    Path jar = Manual.file("query-lib/target/query-lib-" + VERSION + "-" + classifier + ".jar");
    try (ZipFile zip = new ZipFile(jar.toFile())) {
      return zip.stream().map(ZipEntry::getName).toList();
    }
  }
}
