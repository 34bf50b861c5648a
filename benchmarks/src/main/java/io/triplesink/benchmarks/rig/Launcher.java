package io.triplesink.benchmarks.rig;

import io.triplesink.devstack.Checkout;
import io.triplesink.graph.failure.Futures;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;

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
  private final List<String> command;
  private String javaOptions;
  private Duration cpu = Duration.ZERO;

  public Launcher(Path parent, Site site, String... arguments) {
    this(
        parent,
        site,
        arguments[0],
        Stream.of(
                List.of(Checkout.root().resolve("bin/triplesink").toString()),
                List.of(arguments),
                List.of("--config", "settings.properties"))
            .flatMap(List::stream)
            .toList());
  }

  /** One run of another program, which has its own way to be told of the keyspace and its heap. */
  public Launcher(Path parent, Site site, String name, List<String> command) {
    this.folder =
        Uncheck.get(() -> Files.createTempDirectory(parent, site.keyspace() + "-" + name));
    this.site = site;
    this.command = command;
    this.javaOptions = "-Xmx256m -Xlog:gc:file=gc.log";
  }

  /** Gives TripleSink's command another heap, such as {@code 2g}. */
  public Launcher withHeap(String size) {
    javaOptions += " -Xmx" + size;
    return this;
  }

  /** Where it runs. */
  public Path folder() {
    return folder;
  }

  /** Runs the command to its end, and throws unless it exits with 0. */
  public void run() {
    finish(start());
  }

  /**
   * The same, with a full collection every second. Returns the most megabytes that any left in use.
   * What a young collection leaves also counts old garbage, which only a longer run piles up.
   */
  public int runForLiveHeap() {
    Process process = start();
    CompletableFuture<?> collecting =
        CompletableFuture.runAsync(
            () -> Jvm.collectEvery(Duration.ofSeconds(1), process.toHandle()));
    finish(process);
    collecting.join();
    return Collections.max(heap().afterFullCollections());
  }

  private void finish(Process process) {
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

  /** Starts a program that is told its address. */
  public Server serve(URI address) {
    Process process = start();
    Waiting.until("the server listens", POLL, () -> !process.isAlive() || listens(address));
    if (!process.isAlive()) {
      throw failed();
    }
    return new Server(process, address);
  }

  private static boolean listens(URI address) {
    try (Socket socket = new Socket(address.getHost(), address.getPort())) {
      return socket.isConnected();
    } catch (IOException notYet) {
      return false;
    }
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
    return new IllegalStateException("the command failed: see " + folder);
  }

  private Process start() {
    try {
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
