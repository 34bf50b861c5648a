package io.triplesink.cli.backup;

import static java.util.stream.Collectors.joining;

import io.triplesink.cli.terminal.Failure;
import io.triplesink.cli.terminal.Progress;
import io.triplesink.graph.admin.Exporter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;

/** A whole export in a folder: one manifest, or one for each of its shares. */
public final class Backup {
  private static final int PROBLEMS_SHOWN = 5;

  private final Path folder;

  /** In the order of their starts. */
  private final List<Manifest> manifests;

  private Backup(Path folder, List<Manifest> manifests) {
    this.folder = folder;
    this.manifests = manifests;
  }

  /** Reads the manifests, and fails unless they are those of one export, and all of them. */
  public static Backup in(Path folder) {
    try {
      List<Manifest> manifests = new ArrayList<>();
      for (Path file : Manifest.in(folder)) {
        manifests.add(Manifest.read(file));
      }
      if (manifests.isEmpty()) {
        throw new Failure(folder + whyNoManifest(folder));
      }
      manifests.sort(Comparator.comparing(each -> Instant.parse(each.start().time())));
      Backup backup = new Backup(folder, manifests);
      backup.checkShares();
      return backup;
    } catch (IOException e) {
      throw Failure.reading(folder, e);
    }
  }

  public Exporter.Shape shape() {
    return first().shape();
  }

  public Set<String> collections() {
    return contents().keySet();
  }

  /** Fails unless every file is as its manifest says. */
  public void check() {
    List<LinesFile> all = new ArrayList<>(files());
    manifests.forEach(each -> all.add(each.start().marks()));
    List<String> problems = new ArrayList<>();
    try (Progress progress =
        Progress.ofBytes("Checking", all.stream().mapToLong(LinesFile::bytes).sum())) {
      for (LinesFile file : all) {
        file.problemIn(folder).ifPresent(problems::add);
        progress.accept(file.bytes());
      }
    }
    if (!problems.isEmpty()) {
      int more = problems.size() - PROBLEMS_SHOWN;
      throw new Failure(
          "nothing was restored, because the export in %s is damaged: %s%s"
              .formatted(
                  folder,
                  String.join("; ", problems.subList(0, Math.min(problems.size(), PROBLEMS_SHOWN))),
                  more > 0 ? "; and " + more + " more" : ""));
    }
  }

  /** The earliest start. Every share's claims have passed its marks. */
  Manifest.Start first() {
    return manifests.get(0).start();
  }

  /** From the earliest start to the latest end. */
  String span() {
    Instant end =
        manifests.stream()
            .map(each -> Instant.parse(each.finished()))
            .max(Instant::compareTo)
            .orElseThrow();
    return first().time() + " to " + end;
  }

  /** What tells this export from all others. */
  String id() {
    return DigestUtils.sha256Hex(
        first().time() + files().stream().map(LinesFile::sha256).collect(joining()));
  }

  Path pathOf(LinesFile file) {
    return folder.resolve(file.name());
  }

  List<LinesFile> files() {
    return manifests.stream().flatMap(each -> each.files().stream()).toList();
  }

  Map<String, Manifest.Contents> contents() {
    Map<String, Manifest.Contents> all = new TreeMap<>();
    manifests.forEach(
        each ->
            each.collections()
                .forEach((name, some) -> all.merge(name, some, Manifest.Contents::plus)));
    return all;
  }

  private void checkShares() {
    Manifest.Start first = first();
    Set<Integer> missing =
        new TreeSet<>(IntStream.rangeClosed(1, first.share().of()).boxed().toList());
    for (Manifest each : manifests) {
      Manifest.Start start = each.start();
      if (start.share().of() != first.share().of()
          || !start.readsAs(first.keyspace(), first.shape(), first.chosen())
          || !missing.remove(start.share().part())) {
        throw new Failure(
            "%s holds two different exports, of %s and of %s. Give each a folder of its own"
                .formatted(folder, first.time(), start.time()));
      }
    }
    if (!missing.isEmpty()) {
      Share share = new Share(missing.iterator().next(), first.share().of());
      throw new Failure(
          "the export in %s lacks part %s, which has no %s%s there. Copy all the parts' files into one folder, or finish that part"
              .formatted(folder, share, share.prefix(), Manifest.NAME));
    }
  }

  private static String whyNoManifest(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.anyMatch(file -> file.toString().endsWith(Journal.NAME))
          ? " holds an unfinished export. To finish it, run the same export again"
          : " is a folder with no "
              + Manifest.NAME
              + ", so it holds no export. To load other files, name them";
    }
  }
}
