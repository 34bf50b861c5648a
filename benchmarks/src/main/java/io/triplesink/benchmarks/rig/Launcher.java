package io.triplesink.benchmarks.rig;

import io.triplesink.devstack.Checkout;
import io.triplesink.graph.failure.Futures;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** One run of {@code bin/triplesink} on a keyspace, with its heap capped at 256 MB. */
public final class Launcher implements Client {
  private static final Duration POLL = Duration.ofMillis(50);

  /** A running {@code serve}, which closing stops. */
  public record Server(Process process, URI address) implements AutoCloseable {
    @Override
    public void close() {
      process.destroy();
      Futures.await(process.onExit());
    }
  }

  private final Path folder;
  private final Site site;
  private final List<String> arguments;
  private String javaOptions;
  private Duration cpu = Duration.ZERO;

  public Launcher(Path parent, Site site, String... arguments) {
    this.folder = parent.resolve(site.keyspace() + "-" + arguments[0]);
    this.site = site;
    this.arguments = List.of(arguments);
    this.javaOptions = "-Xmx256m -Xlog:gc:file=gc.log";
  }

  /** Runs the command to its end, and throws unless it exits with 0. */
  public void run() {
    Process process = start();
    CompletableFuture<Process> exit = process.onExit();
    Waiting.until(
        "the command ends",
        Duration.ZERO,
        () -> {
          cpu = process.info().totalCpuDuration().orElse(cpu);
          return !exit.copy()
              .completeOnTimeout(process, POLL.toMillis(), TimeUnit.MILLISECONDS)
              .join()
              .isAlive();
        });
    if (process.exitValue() != 0) {
      throw failed();
    }
  }

  /** Starts a command that prints its address once it listens. */
  public Server serve() {
    Process process = start();
    Waiting.until("the server listens", POLL, () -> !process.isAlive() || output().endsWith("\n"));
    if (!process.isAlive()) {
      throw failed();
    }
    return new Server(process, URI.create(output().strip()));
  }

  /** What the command has printed to standard output. */
  public String output() {
    try {
      return Files.readString(folder.resolve("output.log"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public Duration cpu() {
    return cpu;
  }

  @Override
  public HeapLog heap() {
    return new HeapLog(folder.resolve("gc.log"));
  }

  @Override
  public void record(Path file, Runnable work) {
    javaOptions +=
        " -Xlog:jfr+startup=off -XX:StartFlightRecording=settings=profile,filename=" + file;
    work.run();
  }

  private IllegalStateException failed() {
    return new IllegalStateException("triplesink " + arguments + " failed: see " + folder);
  }

  private Process start() {
    List<String> command = new ArrayList<>();
    command.add(Checkout.root().resolve("bin/triplesink").toString());
    command.addAll(arguments);
    command.addAll(List.of("--config", "settings.properties"));
    try {
      Files.createDirectories(folder);
      Files.write(
          folder.resolve("settings.properties"),
          site.settings().entrySet().stream().map(e -> e.getKey() + "=" + e.getValue()).toList());
      ProcessBuilder builder =
          new ProcessBuilder(command)
              .directory(folder.toFile())
              .redirectError(folder.resolve("errors.log").toFile())
              .redirectOutput(folder.resolve("output.log").toFile());
      builder.environment().keySet().removeIf(name -> name.startsWith("CASSANDRA_"));
      builder.environment().put("JAVA_OPTS", javaOptions);
      return builder.start();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
