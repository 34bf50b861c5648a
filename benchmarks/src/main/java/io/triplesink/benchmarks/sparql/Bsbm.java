package io.triplesink.benchmarks.sparql;

import io.triplesink.benchmarks.rig.Launcher;
import io.triplesink.benchmarks.rig.Peer;
import io.triplesink.benchmarks.rig.Rig;
import io.triplesink.benchmarks.rig.Site;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.List;
import javax.xml.xpath.XPathExpressionException;
import javax.xml.xpath.XPathFactory;
import org.apache.commons.io.file.PathUtils;
import org.xml.sax.InputSource;

/** The benchmark's own generator and driver. They read their word lists and queries from a jar. */
record Bsbm(Rig rig, Site site, Path triples, Path parameters) {
  private static final Peer PEER = new Peer("bsbm");

  /** A mix of queries, by its folder. */
  enum Mix {
    EXPLORE("explore", "explore mix", List.of(1, 2, 3, 4, 5, 7, 8, 9, 10, 11, 12)),
    ANALYSIS("businessIntelligence", "business-intelligence mix", List.of(1, 2, 3, 4, 5, 6, 7, 8));

    @SuppressWarnings("ImmutableEnumChecker")
    final List<Integer> queries;

    final String folder;
    final String title;

    Mix(String folder, String title, List<Integer> queries) {
      this.folder = folder;
      this.title = title;
      this.queries = queries;
    }
  }

  /** What the driver wrote. */
  record Report(Path file) {
    double mixesPerHour() {
      return number("/bsbm/querymix/qmph");
    }

    double milliseconds(int query) {
      return 1000 * number("/bsbm/queries/query[@nr=" + query + "]/aqet");
    }

    private double number(String path) {
      try {
        InputSource xml = new InputSource(file.toUri().toString());
        return Double.parseDouble(XPathFactory.newInstance().newXPath().evaluate(path, xml));
      } catch (XPathExpressionException e) {
        throw new IllegalStateException(file + " cannot be read", e);
      }
    }
  }

  static Bsbm generate(Rig rig, Site site, int products) {
    Launcher generator =
        PEER.java(rig, site, "benchmark.generator.Generator", "-fc", "-pc", products);
    run(generator);
    return new Bsbm(
        rig, site, generator.folder().resolve("dataset.nt"), generator.folder().resolve("td_data"));
  }

  /** One seed gives every endpoint the same queries. */
  Report drive(URI endpoint, Mix mix, int warmUps, int runs, int seed) {
    Launcher driver =
        PEER.java(
            rig,
            site,
            "benchmark.testdriver.TestDriver",
            "-idir",
            parameters,
            "-ucf",
            "file:usecases/" + mix.folder + "/sparql.txt",
            "-w",
            warmUps,
            "-runs",
            runs,
            "-seed",
            seed,
            "-o",
            "report.xml",
            endpoint);
    run(driver);
    Report report = new Report(driver.folder().resolve("report.xml"));
    if (report.number("sum(//timeoutcount)") > 0) {
      throw new IllegalStateException("a query failed: see " + driver.folder());
    }
    return report;
  }

  private static void run(Launcher program) {
    Path jar =
        PEER.jars().stream()
            .filter(each -> each.toString().contains("bsbm-core"))
            .findFirst()
            .orElseThrow();
    try (FileSystem files = FileSystems.newFileSystem(jar)) {
      PathUtils.copyDirectory(files.getPath("/"), program.folder());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    program.run();
  }
}
