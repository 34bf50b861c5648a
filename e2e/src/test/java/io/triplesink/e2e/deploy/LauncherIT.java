package io.triplesink.e2e.deploy;

import static io.triplesink.e2e.harness.Shared.DB;
import static org.assertj.core.api.Assertions.assertThat;

import io.triplesink.e2e.harness.Cli;
import io.triplesink.graph.testing.Database;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The archive of classes that {@code bin/triplesink} keeps, outside a checkout. */
@Tag("slow")
class LauncherIT {
  private static final String LAUNCHER = "bin/triplesink";
  private static final Cli.Result FOUND =
      new Cli.Result(0, "{\"s\":\"otter\",\"p\":\"eats\",\"o\":\"clams\"}\n", "");

  @TempDir Path outside;
  private Path cache;
  private Cli command;

  @BeforeEach
  void install() throws Exception {
    Path home = Files.createDirectory(outside.resolve("tools"));
    Programs.run("cp", "-R", Manual.file("bin"), Manual.file("cli/target/lib"), home);
    String keyspace = Database.newName();
    DB.graph(DB.create(keyspace, Database.FOUR)).insert("zoo", "otter", "eats", "clams");
    cache = outside.resolve("my cache");
    command =
        Cli.on(DB, keyspace).at(home.resolve(LAUNCHER)).env("XDG_CACHE_HOME", cache.toString());
  }

  @Test
  void firstQueryLeavesItsClassesForTheNextUntilAJarChanges() throws Exception {
    command.run("query", "--help").ok();
    assertThat(command.run("query", "zoo", "--limit", 0).exit()).isEqualTo(2);
    assertThat(cached()).isEmpty();

    assertThat(querySharesClasses()).isFalse();
    assertThat(querySharesClasses()).isTrue();

    Files.setLastModifiedTime(
        outside.resolve("tools/lib/io.triplesink.cli.jar"), FileTime.fromMillis(86_400_000));
    assertThat(querySharesClasses()).isFalse();
    assertThat(querySharesClasses()).isTrue();
    assertThat(cached()).hasSize(1);

    Path archive = cached().get(0);
    Files.delete(archive);
    Files.writeString(archive, "damaged");
    assertThat(querySharesClasses()).isFalse();
  }

  @Test
  void queryRunsWithNoPlaceForACacheAndWithItsUsersCollector() throws Exception {
    Files.createFile(cache);
    command.at(Files.move(outside.resolve("tools"), outside.resolve("my tools")).resolve(LAUNCHER));

    assertThat(query("-XX:+UseG1GC")).isEqualTo(FOUND);
  }

  @Test
  void firstQueryEndsWithItsLauncher() throws Exception {
    try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"));
        Cli.Running query =
            command.start(
                "query", "zoo", "--contact-points", "127.0.0.1:" + silent.getLocalPort());
        Socket connection = silent.accept()) {
      assertThat(connection.getInputStream().read()).isNotNegative();
      List<ProcessHandle> java = query.process().descendants().toList();

      query.process().destroy();

      assertThat(query.finish().exit()).isEqualTo(143);
      assertThat(java).isNotEmpty().noneMatch(ProcessHandle::isAlive);
      assertThat(cached()).isEmpty();
    }
  }

  @Test
  void firstQueryHasItsStandardInput() throws Exception {
    Cli.Result refused =
        command.typing("schema.layout=round").run("query", "zoo", "--config", "/dev/stdin");

    assertThat(refused.err()).contains("round");
  }

  private boolean querySharesClasses() throws Exception {
    Path log = outside.resolve("classes.log");
    assertThat(query("-Xlog:class+load:file=" + log)).isEqualTo(FOUND);
    return Files.readString(log).contains("KeyspaceState source: shared objects file");
  }

  private Cli.Result query(String javaOptions) throws Exception {
    return command.env("JAVA_OPTS", javaOptions).run("query", "zoo", "--format", "jsonl");
  }

  private List<Path> cached() throws IOException {
    try (Stream<Path> files = Files.walk(cache)) {
      return files.filter(Files::isRegularFile).toList();
    }
  }
}
