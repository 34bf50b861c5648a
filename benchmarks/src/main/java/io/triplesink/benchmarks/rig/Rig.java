package io.triplesink.benchmarks.rig;

import com.sun.management.OperatingSystemMXBean;
import io.triplesink.benchmarks.data.Dataset;
import io.triplesink.benchmarks.data.Passages;
import io.triplesink.devstack.CassandraNode;
import io.triplesink.devstack.Ports;
import io.triplesink.devstack.Releases;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;

/** The servers and data that the parts share. Each is made when it is first asked for. */
public final class Rig implements AutoCloseable {
  private static final int GENERATED = 1_000_000;

  private final Options options;
  private final Path folder;
  private final Jvm self;
  private @Nullable Database database;
  private @Nullable Worker worker;
  private @Nullable Dataset data;

  /** Empties the folder, and leaves the servers' logs in it. */
  public Rig(Options options, Path folder) throws IOException {
    this.options = options;
    this.folder = folder;
    PathUtils.cleanDirectory(Files.createDirectories(folder));
    if (options.profile != null) {
      Files.createDirectories(options.profile);
    }
    this.self = Jvm.current(folder);
  }

  public int runs() {
    return options.runs;
  }

  /** The runs for a comparison in which a tenth has to show. */
  public int manyRuns() {
    return 2 * options.runs - 1;
  }

  public int scaled(int triples) {
    return (int) Math.max(1, triples * options.scale);
  }

  public Path folder() {
    return folder;
  }

  public Optional<Path> profile() {
    return Optional.ofNullable(options.profile).map(Path::toAbsolutePath);
  }

  public Jvm self() {
    return self;
  }

  /** The file's triples, or generated ones, held in memory so that no run pays for making them. */
  public Dataset data() {
    if (data == null) {
      Dataset all =
          options.file == null ? Dataset.generated(GENERATED) : Dataset.read(options.file);
      data = new Dataset(all.name(), List.copyOf(all.first(scaled(all.size())).triples()), 1);
    }
    return data;
  }

  /** The triples of each of some documents. */
  public Passages passages() {
    return options.passages == null ? Passages.generated() : Passages.read(options.passages);
  }

  public Optional<Path> questions() {
    return Optional.ofNullable(options.questions);
  }

  /** The lone Cassandra node. */
  public Database database() {
    if (database == null) {
      CassandraNode node =
          new CassandraNode(folder.resolve("cassandra"), Releases.CURRENT, Ports.free());
      node.start();
      database = new Database(node, options.settings);
    }
    return database;
  }

  public Worker worker() {
    if (worker == null) {
      worker = new Worker(folder);
    }
    return worker;
  }

  /** The hardware and the releases, in a line. */
  public static String machine() throws IOException {
    Path cpuinfo = Path.of("/proc/cpuinfo");
    String model =
        (Files.exists(cpuinfo) ? Files.readAllLines(cpuinfo) : List.<String>of())
            .stream()
                .filter(line -> line.startsWith("model name"))
                .map(line -> line.substring(line.indexOf(':') + 1).strip())
                .findFirst()
                .orElse(System.getProperty("os.arch"));
    long memory =
        ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize();
    return "%d cores (%s) with %d GiB of memory, %s, Java %s"
        .formatted(
            Runtime.getRuntime().availableProcessors(),
            model,
            memory >> 30,
            System.getProperty("os.name"),
            System.getProperty("java.version"));
  }

  @Override
  public void close() {
    if (worker != null) {
      worker.close();
    }
    if (database != null) {
      database.close();
    }
  }
}
