package io.triplesink.benchmarks.scans;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.triplesink.benchmarks.data.Dataset;
import io.triplesink.benchmarks.race.Trial;
import io.triplesink.benchmarks.rig.Launcher;
import io.triplesink.benchmarks.rig.Peer;
import io.triplesink.benchmarks.rig.Rig;
import io.triplesink.benchmarks.rig.Site;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.file.PathUtils;
import org.apache.commons.io.function.Uncheck;

/** The ways to write a collection to files, each from the start of its JVM to the exit. */
public record Unloads(Rig rig, Site site, Dataset data) {
  private static final String COLLECTION = Dataset.collection(0);

  /** DSBulk's {@code unload} of the table that lists the collection, with its defaults, as JSON. */
  Trial dsbulk() {
    Path out = fresh();
    String[] address =
        requireNonNull(site.settings().get("cassandra.contact.points")).split(":", 2);
    Launcher unload =
        new Peer("dsbulk")
            .java(
                rig,
                site,
                "com.datastax.oss.dsbulk.runner.DataStaxBulkLoader",
                "unload",
                "-h",
                address[0],
                "-port",
                address[1],
                "-k",
                site.keyspace(),
                "-t",
                site.tables().list().get(0).name(),
                "-c",
                "json",
                "-url",
                out);
    return new Trial(unload, unload::run, () -> check(out, "output-"));
  }

  Trial query() {
    Launcher query =
        new Launcher(rig.folder(), site, "query", COLLECTION, "--all", "--format", "jsonl");
    return new Trial(query, query::run, () -> check(query.output().lines().count()));
  }

  public Trial export() {
    return export(Launcher::run);
  }

  /** The same, with the caller's way to run the command. */
  public Trial export(Consumer<Launcher> run) {
    Path out = fresh();
    Launcher export = new Launcher(rig.folder(), site, "export", "--to", out.toString());
    return new Trial(export, () -> run.accept(export), () -> check(out, "claims-"));
  }

  private Path fresh() {
    return Uncheck.get(() -> Files.createTempDirectory(rig.folder(), "unloaded"));
  }

  /** Counts the lines of the files whose names start so, and deletes the folder. */
  private void check(Path folder, String prefix) {
    try (Stream<Path> files = Files.list(folder)) {
      check(
          files
              .filter(file -> file.getFileName().toString().startsWith(prefix))
              .mapToLong(file -> Uncheck.get(() -> lines(file)))
              .sum());
      PathUtils.deleteDirectory(folder);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static long lines(Path file) throws IOException {
    try (InputStream raw = Files.newInputStream(file);
        InputStream in =
            file.toString().endsWith(".gz") ? new GZIPInputStream(raw, 1 << 16) : raw) {
      return new BufferedReader(new InputStreamReader(in, UTF_8)).lines().count();
    }
  }

  private void check(long lines) {
    if (lines != data.size()) {
      throw new IllegalStateException(lines + " lines were written, expected " + data.size());
    }
  }
}
