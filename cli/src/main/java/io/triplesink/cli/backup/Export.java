package io.triplesink.cli.backup;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import io.triplesink.cli.terminal.Failure;
import io.triplesink.cli.terminal.Terminal;
import io.triplesink.graph.KnowledgeGraph;
import io.triplesink.graph.admin.Digest;
import io.triplesink.graph.admin.Exporter;
import io.triplesink.graph.model.CollectionInfo;
import io.triplesink.graph.settings.Settings;
import io.triplesink.graph.settings.StoreSettings;
import io.triplesink.graph.text.Printable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;

/** One run of an export, which goes on from where an earlier one in its folder was stopped. */
public final class Export {

  private static final int BATCHES_IN_A_FILE = 4;

  /** What it holds of each collection, and when it began. */
  public record Result(Map<String, Digest> collections, String began) {}

  private final KnowledgeGraph graph;
  private final Exporter exporter;
  private final List<String> chosen;
  private final Path folder;
  private final Share share;
  private final long fileBytes;
  private final Outages outages = new Outages();

  /** With no {@code chosen} collections, it takes all. */
  public Export(
      KnowledgeGraph graph,
      Settings settings,
      Collection<String> chosen,
      Path folder,
      Share share) {
    this.fileBytes = (long) BATCHES_IN_A_FILE * settings.get(StoreSettings.BATCH_BYTES);
    this.graph = graph;
    this.exporter = graph.admin().exporter();
    this.chosen = List.copyOf(new TreeSet<>(chosen));
    this.folder = folder;
    this.share = share;
  }

  public Result run(LongConsumer progress) {
    try {

      Path journalFile = folder.resolve(share.prefix() + Journal.NAME);
      boolean fresh = Files.notExists(journalFile);
      if (fresh && !chosen.isEmpty()) {
        checkFound();
      }
      checkFolder(fresh);
      try (Journal journal = new Journal(journalFile)) {
        Manifest.Start start = journal.start().isPresent() ? resume(journal) : begin(journal);
        write(journal, start, progress);
        Manifest manifest = manifest(start, journal.entries());
        manifest.write(folder);
        journal.delete();
        Map<String, Digest> digests = new TreeMap<>();
        manifest.collections().forEach((name, contents) -> digests.put(name, contents.digest()));
        return new Result(digests, start.time());
      }
    } catch (IOException e) {
      throw Failure.writing(folder, e);
    } catch (UncheckedIOException e) {
      throw Failure.writing(folder, requireNonNull(e.getCause()));
    }
  }

  private void checkFound() {
    Set<String> missing = new TreeSet<>(chosen);
    graph.collections().forEach(each -> missing.remove(each.name()));
    if (!missing.isEmpty()) {
      throw Failure.noCollection(graph.keyspace(), missing.iterator().next());
    }
  }

  /** Only the other shares of this export may be there already. */
  private void checkFolder(boolean fresh) throws IOException {
    Files.createDirectories(folder);
    for (Path file : Manifest.in(folder)) {
      Manifest.Start other = Manifest.read(file).start();
      if (other.share().of() != share.of()
          || other.share().equals(share)
          || !other.readsAs(graph.keyspace(), exporter.shape(), chosen)) {
        throw new Failure(
            folder
                + " holds an export already, of "
                + other.time()
                + ". Give each export a new folder");
      }
    }
    List<Path> taken = fresh ? share.filesIn(folder) : List.of();
    if (!taken.isEmpty()) {
      throw new Failure(taken.get(0) + " would be overwritten. Give each export a new folder");
    }
  }

  /** The collections are listed last, so that none which was there at the start is missed. */
  private Manifest.Start begin(Journal journal) throws IOException {
    LinesFile marks = outages.waitOut(() -> Uncheck.get(this::writeMarks));
    String time = now();

    List<String> found = new ArrayList<>();
    for (CollectionInfo each : outages.waitOut(graph::collections)) {
      if (isChosen(each.name())) {
        found.add(each.name());
        if (each.deletionUnfinished()) {
          Terminal.say(
              "Collection %s is being deleted. The export has what is left of it.",
              Printable.quoted(each.name()));
        }
      }
    }

    Manifest.Start start =
        new Manifest.Start(
            Manifest.FORMAT,
            graph.keyspace(),
            outages.waitOut(exporter::shape),
            share,
            chosen,
            found,
            time,
            marks);
    journal.begin(start);
    return start;
  }

  private LinesFile writeMarks() throws IOException {
    try (Lines lines = new Lines(folder.resolve(share.marksName()))) {
      exporter.marks(this::isChosen, mark -> Uncheck.run(() -> lines.add(mark)));
      return lines.finish();
    }
  }

  private Manifest.Start resume(Journal journal) {
    Manifest.Start start = journal.start().orElseThrow();
    String unfinished = folder + " holds an unfinished export of " + start.time();
    if (!start.readsAs(graph.keyspace(), outages.waitOut(exporter::shape), chosen)) {
      throw new Failure(
          unfinished
              + ", which is of another keyspace, layout or choice of collections. Use a new folder");
    }
    filesOf(journal).stream()
        .flatMap(file -> file.problemIn(folder).stream())
        .findFirst()
        .ifPresent(
            problem -> {
              throw new Failure(unfinished + ", of which " + problem + ". Use a new folder");
            });
    Terminal.say("Going on with the export that began at %s.", start.time());
    return start;
  }

  /** A file that the journal does not have is of a run that was stopped, and is written again. */
  private void write(Journal journal, Manifest.Start start, LongConsumer progress)
      throws IOException {
    List<Journal.Stretch> done = stretches(journal.entries());
    done.forEach(stretch -> progress.accept(stretch.contents().digest().claims()));
    Supplier<Path> names = freeNames(filesOf(journal));
    new Parts(exporter, outages, start, done)
        .writeTo(() -> new ClaimFiles(journal, names, fileBytes), progress);
  }

  private Supplier<Path> freeNames(List<LinesFile> entered) throws IOException {
    Set<String> kept = entered.stream().map(LinesFile::name).collect(toSet());
    for (Path file : share.filesIn(folder)) {
      if (!kept.contains(file.getFileName().toString())) {
        Files.delete(file);
      }
    }
    AtomicInteger count = new AtomicInteger();
    Supplier<String> next = () -> share.claimsName(count.incrementAndGet());
    return () ->
        folder.resolve(
            Stream.generate(next).filter(name -> !kept.contains(name)).findFirst().orElseThrow());
  }

  private static List<Journal.Stretch> stretches(List<Journal.Entry> entries) {
    return entries.stream().flatMap(entry -> entry.stretches().stream()).toList();
  }

  private static Manifest manifest(Manifest.Start start, List<Journal.Entry> entries) {
    Map<String, Manifest.Contents> collections = new TreeMap<>();
    start.found().forEach(name -> collections.put(name, Manifest.Contents.NONE));
    stretches(entries)
        .forEach(
            each ->
                collections.merge(
                    each.part().collection(), each.contents(), Manifest.Contents::plus));
    return new Manifest(start, now(), collections, files(entries));
  }

  private static List<LinesFile> filesOf(Journal journal) {
    return Stream.concat(
            journal.start().map(Manifest.Start::marks).stream(), files(journal.entries()).stream())
        .toList();
  }

  private static List<LinesFile> files(List<Journal.Entry> entries) {
    return entries.stream()
        .flatMap(entry -> Stream.ofNullable(entry.file()))
        .sorted(Comparator.comparing(LinesFile::name))
        .toList();
  }

  private boolean isChosen(String collection) {
    return chosen.isEmpty() || chosen.contains(collection);
  }

  private static String now() {
    return Instant.now().truncatedTo(ChronoUnit.MILLIS).toString();
  }
}
