package io.triplesink.cli.store;

import io.triplesink.cli.backup.Export;
import io.triplesink.cli.backup.Share;
import io.triplesink.cli.terminal.Progress;
import io.triplesink.cli.terminal.Terminal;
import io.triplesink.graph.KnowledgeGraph;
import io.triplesink.graph.admin.Digest;
import io.triplesink.graph.change.Keys;
import io.triplesink.graph.text.Printable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code triplesink export}. */
@Command(
    name = "export",
    description = {
      "Writes all that is stored to a folder, from which load restores it.",
      "It waits out an outage. If it is stopped, run it again to go on."
    })
public final class ExportCommand extends StoreCommand {
  private static final int COLLECTIONS_SHOWN = 20;

  @Parameters(arity = "0..*", paramLabel = "C", description = "The collections. Default: all.")
  private List<String> collections = new ArrayList<>();

  @Option(
      names = "--to",
      required = true,
      paramLabel = "DIR",
      description = "A folder that holds no other export.")
  private String folder = "";

  @Option(
      names = "--part",
      paramLabel = "I/N",
      description = "Write only share I of N, so that N machines can share the work.")
  private @Nullable String part;

  private Share share = Share.WHOLE;

  @Override
  Map<String, String> ownSettings() {
    return QUICK_START;
  }

  @Override
  void check() {
    collections.forEach(Keys::check);
    if (folder.isEmpty()) {
      throw new IllegalArgumentException("--to is empty: name a folder");
    }
    share = part == null ? share : Share.parse(part);
  }

  @Override
  int run(KnowledgeGraph graph) {
    long start = System.nanoTime();
    Export.Result result =
        Progress.during(
            "Exporting",
            "claims",
            new Export(graph, settings(), collections, Path.of(folder), share)::run);
    Map<String, Digest> digests = result.collections();
    boolean whole = share.of() == 1;
    Terminal.print(
        "Exported %s of %s to %s%s in %.1f s.",
        Printable.count(digests.values().stream().mapToLong(Digest::claims).sum(), "claim"),
        Printable.count(digests.size(), "collection"),
        folder,
        whole ? "" : ", as part " + share + ",",
        (System.nanoTime() - start) / 1e9);
    if (whole && digests.size() <= COLLECTIONS_SHOWN) {
      digests.forEach((name, digest) -> Terminal.print("  %s  %s", digest.sum(), name));
    }
    Terminal.print(
        "It has every claim%s that stood unchanged from %s until now. A change in that time may or may not show.",
        whole ? "" : " of its share", result.began());
    return DONE;
  }
}
