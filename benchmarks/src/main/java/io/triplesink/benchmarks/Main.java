package io.triplesink.benchmarks;

import static java.util.Objects.requireNonNull;

import io.triplesink.benchmarks.parts.ConnectorPart;
import io.triplesink.benchmarks.parts.DeletionPart;
import io.triplesink.benchmarks.parts.DualPart;
import io.triplesink.benchmarks.parts.LatencyPart;
import io.triplesink.benchmarks.parts.Part;
import io.triplesink.benchmarks.parts.TrustGraphPart;
import io.triplesink.benchmarks.read.GrowthPart;
import io.triplesink.benchmarks.read.LookupsPart;
import io.triplesink.benchmarks.read.SearchPart;
import io.triplesink.benchmarks.report.Manual;
import io.triplesink.benchmarks.report.Results;
import io.triplesink.benchmarks.rig.Options;
import io.triplesink.benchmarks.rig.Rig;
import io.triplesink.benchmarks.scans.ScansPart;
import io.triplesink.benchmarks.sources.CorrectionsPart;
import io.triplesink.benchmarks.sources.DocumentsPart;
import io.triplesink.benchmarks.sources.RetrievalPart;
import io.triplesink.benchmarks.sources.ViewsPart;
import io.triplesink.benchmarks.sparql.SparqlPart;
import io.triplesink.cli.terminal.Terminal;
import io.triplesink.devstack.Checkout;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code bin/benchmark}. */
@Command(
    name = "benchmark",
    description = {
      "Measures TripleSink against its baselines on servers of its own, and prints the results.",
      "With the default sizes and settings, it also keeps them in benchmarks/results and writes docs/performance.md."
    })
public final class Main implements Callable<Integer> {
  @Parameters(
      paramLabel = "PART",
      description =
          "connector, dual, trustgraph, latency, documents, deletion, lookups, growth, scans, sparql, search, views, retrieval or corrections. Default: all.")
  private List<String> chosen = new ArrayList<>();

  @Option(names = "--page", description = "Measure nothing: write the page from the kept results.")
  private boolean pageOnly;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  @Mixin private Options options = new Options();

  private final Map<String, Part> parts = new LinkedHashMap<>();

  private Main() {
    parts.put("connector", new ConnectorPart());
    parts.put("dual", new DualPart());
    parts.put("trustgraph", new TrustGraphPart());
    parts.put("latency", new LatencyPart());
    parts.put("documents", new DocumentsPart());
    parts.put("deletion", new DeletionPart());
    parts.put("lookups", new LookupsPart());
    parts.put("growth", new GrowthPart());
    parts.put("scans", new ScansPart());
    parts.put("sparql", new SparqlPart());
    parts.put("search", new SearchPart());
    parts.put("views", new ViewsPart());
    parts.put("retrieval", new RetrievalPart());
    parts.put("corrections", new CorrectionsPart());
  }

  public static void main(String[] arguments) {
    Terminal.attach(
        new FileOutputStream(FileDescriptor.out), new FileOutputStream(FileDescriptor.err));
    System.exit(new CommandLine(new Main()).execute(arguments));
  }

  @Override
  public Integer call() throws IOException {
    if (!parts.keySet().containsAll(chosen)) {
      Terminal.say("benchmark: expected parts among %s, not %s", parts.keySet(), chosen);
      return CommandLine.ExitCode.USAGE;
    }
    Path module = Checkout.root().resolve("benchmarks");
    Path page = Checkout.root().resolve("docs/performance.md");
    Path kept = module.resolve("results");
    if (!options.isStandard()) {
      kept = Files.createDirectories(module.resolve("target/trial"));
      page = Files.copy(page, kept.resolve("performance.md"), StandardCopyOption.REPLACE_EXISTING);
    }
    if (pageOnly) {
      writePage(page, kept, "");
      return CommandLine.ExitCode.OK;
    }
    try (Rig rig = new Rig(options, module.resolve("target/servers"))) {
      for (String name : chosen.isEmpty() ? parts.keySet() : chosen) {
        if (name.equals("retrieval") && rig.questions().isEmpty()) {
          Terminal.say("Leaving out retrieval, which needs --passages and --questions.");
          continue;
        }
        Results results = Results.empty();
        results.notes().put("machine", Rig.machine());
        requireNonNull(parts.get(name)).measure(rig, results);
        results.write(kept.resolve(name + ".json"));
        writePage(page, kept, name);
      }
    }
    return CommandLine.ExitCode.OK;
  }

  /** Writes every part that has results, and prints one. */
  private void writePage(Path page, Path kept, String printed) throws IOException {
    Manual manual = new Manual(page);
    for (Map.Entry<String, Part> part : parts.entrySet()) {
      Path file = kept.resolve(part.getKey() + ".json");
      if (Files.exists(file)) {
        Results results = Results.read(file);
        String text =
            manual.fill(
                part.getKey(),
                results.note("machine"),
                section -> part.getValue().report(results, section));
        if (part.getKey().equals(printed)) {
          Terminal.printAll(text.lines());
        }
      }
    }
    manual.save(kept.resolve("README.md"));
  }
}
