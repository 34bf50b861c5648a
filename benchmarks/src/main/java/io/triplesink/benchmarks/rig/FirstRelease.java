package io.triplesink.benchmarks.rig;

import io.triplesink.cli.terminal.Terminal;
import io.triplesink.devstack.Checkout;
import io.triplesink.graph.internal.api.failure.Futures;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Release 0.1.0, which is exported from the checkout's history and built when first needed. */
public final class FirstRelease {
  private static final String VERSION = "0.1.0";
  private static final String COMMIT = "42271d0";

  private FirstRelease() {}

  /** The name of a way as that release does it. */
  public static String label(String way) {
    return way + " in " + VERSION;
  }

  /** Its built checkout, with {@code bin/triplesink}. */
  public static Path home() {
    Path home = Checkout.root().resolve("benchmarks/target/release-" + VERSION);
    Path done = home.resolve("built");
    try {
      if (Files.notExists(done)) {
        Terminal.say("%tT Building release %s", System.currentTimeMillis(), VERSION);
        Files.createDirectories(home);
        String archive = home.resolve("sources.tar").toString();
        run(home, "git", "-C", Checkout.root().toString(), "archive", "-o", archive, COMMIT);
        run(home, "tar", "-xf", archive);
        run(home, "mvn", "-B", "-Dquick", "-DskipTests", "-pl", "cli,connector", "-am", "package");
        Files.createFile(done);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return home;
  }

  /** The folder for a worker's {@code plugin.path}. */
  public static Path plugin() {
    return home().resolve("connector/target/plugin");
  }

  private static void run(Path home, String... command) throws IOException {
    Path log = home.resolve("build.log");
    Process process =
        new ProcessBuilder(command)
            .directory(home.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    if (Futures.await(process.onExit()).exitValue() != 0) {
      throw new IllegalStateException(
          "cannot build release %s from commit %s, as %s failed: see %s"
              .formatted(VERSION, COMMIT, command[0], log));
    }
  }
}
