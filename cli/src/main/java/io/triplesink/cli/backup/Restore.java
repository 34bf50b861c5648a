package io.triplesink.cli.backup;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;

import io.triplesink.cli.terminal.Failure;
import io.triplesink.cli.terminal.Progress;
import io.triplesink.cli.terminal.Terminal;
import io.triplesink.graph.KnowledgeGraph;
import io.triplesink.graph.admin.Digest;
import io.triplesink.graph.admin.Mark;
import io.triplesink.graph.admin.Restorer;
import io.triplesink.graph.change.Batcher;
import io.triplesink.graph.change.ChangeWriter;
import io.triplesink.graph.failure.Futures;
import io.triplesink.graph.model.CollectionInfo;
import io.triplesink.graph.settings.Settings;
import io.triplesink.graph.settings.StoreSettings;
import io.triplesink.graph.text.Printable;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.LongConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Writes a checked export into a keyspace, and reads it back to see that it is all there. */
public final class Restore {
  private static final int MARKS_AT_A_TIME = 5000;

  private final Backup backup;
  private final KnowledgeGraph graph;
  private final Settings settings;
  private final @Nullable String renamed;

  /** An export of one collection can go in under another name. */
  public Restore(Backup backup, KnowledgeGraph graph, Settings settings, @Nullable String renamed) {
    this.backup = backup;
    this.graph = graph;
    this.settings = settings;
    this.renamed = backup.collections().contains(requireNonNullElse(renamed, "")) ? null : renamed;
  }

  public void run() {
    long start = System.nanoTime();
    Map<String, Digest> expected = new TreeMap<>();
    backup.contents().forEach((name, contents) -> expected.put(target(name), contents.digest()));
    checkSourcesKept();
    Restorer restorer = graph.admin().restorer(renamed == null ? backup.id() : null);
    Set<String> used = used(restorer, expected.keySet());
    indexIfItWas();
    if (restorer.continuesHistory()) {
      Batcher<Mark> marks = new Batcher<>(MARKS_AT_A_TIME, Long.MAX_VALUE, restorer::addMarks);
      Lines.read(backup.pathOf(backup.first().marks()), Mark.class, mark -> marks.add(mark, 1, 0));
      marks.flush();
    }
    try (Progress progress =
        Progress.of(
            "Restoring", "claims", backup.files().stream().mapToLong(LinesFile::lines).sum())) {
      Workers.run(
          ChangeWriter.CONCURRENT_WRITES,
          backup.files().stream()
              .<Runnable>map(file -> () -> write(file, restorer, progress))
              .toList());
    }
    Progress.count(
        "Comparing",
        "triples",
        progress ->
            expected.forEach(
                (name, digest) -> {
                  if (!used.contains(name)) {
                    compare(name, digest, progress);
                  }
                }));
    restorer.finish(expected.keySet());
    report(expected, used, restorer, start);
  }

  private void checkSourcesKept() {
    if (backup.contents().values().stream().anyMatch(Manifest.Contents::sourced)
        && !Futures.await(graph.changes().holdsSources())) {
      throw new Failure(
          "nothing was restored: the export has sources, which keyspace %s would not keep. Restore it into a new keyspace, with no --layout"
              .formatted(graph.keyspace()));
    }
  }

  /** The collections that hold triples of their own, and so will not equal the export's. */
  private Set<String> used(Restorer restorer, Set<String> targets) {
    return graph.collections().stream()
        .map(CollectionInfo::name)
        .filter(
            name ->
                !restorer.continuesHistory()
                    && targets.contains(name)
                    && !graph.getAll(name, 1).isEmpty())
        .collect(Collectors.toCollection(TreeSet::new));
  }

  /**
   * Turning the index on costs every writer of a keyspace, so one that is in use is left as it is.
   */
  private void indexIfItWas() {
    if (backup.shape().indexed() && !graph.isIndexed()) {
      if (graph.collections().isEmpty()) {
        graph.index();
      } else {
        Terminal.say(
            "The exported keyspace had the word index, and this one has not. To search it, run: triplesink index");
      }
    }
  }

  private void write(LinesFile file, Restorer restorer, Progress progress) {
    Batcher<ClaimLine> batcher =
        new Batcher<>(
            settings.get(StoreSettings.BATCH_SIZE),
            settings.get(StoreSettings.BATCH_BYTES),
            lines -> {
              lines.stream()
                  .collect(
                      groupingBy(
                          ClaimLine::collection,
                          Collectors.mapping(ClaimLine::copy, Collectors.toList())))
                  .forEach((name, copies) -> restorer.addClaims(target(name), copies));
              progress.accept(lines.size());
            });
    try {
      Lines.read(
          backup.pathOf(file), ClaimLine.class, line -> batcher.add(line, 1, line.copy().size()));
      batcher.flush();
    } catch (IllegalArgumentException e) {
      throw new Failure(
          "%s: %s. The keyspace has only a part of the export"
              .formatted(backup.pathOf(file), e.getMessage()),
          e);
    }
  }

  private void compare(String collection, Digest expected, LongConsumer progress) {
    Digest found = graph.admin().tally(collection, progress).digest();
    if (!found.equals(expected)) {
      throw new Failure(
          "collection %s now has %s with the digest %s, where the export has %s with %s. Stop any other writer of it, and restore into a new keyspace"
              .formatted(
                  Printable.quoted(collection),
                  Printable.count(found.claims(), "claim"),
                  found.sum(),
                  Printable.count(expected.claims(), "claim"),
                  expected.sum()));
    }
  }

  private void report(
      Map<String, Digest> restored, Set<String> used, Restorer restorer, long start) {
    Terminal.print(
        "Restored %s in %s, from the export of %s, in %.1f s.",
        Printable.count(restored.values().stream().mapToLong(Digest::claims).sum(), "claim"),
        restored.size() == 1
            ? "collection " + Printable.quoted(restored.keySet().iterator().next())
            : Printable.count(restored.size(), "collection"),
        backup.first().time(),
        (System.nanoTime() - start) / 1e9);
    if (used.isEmpty()) {
      Terminal.print("Read back, they match the export's digests.");
    }
    for (String name : used) {
      Terminal.say(
          "Collection %s had triples already. It keeps them, so it was not compared with the export.",
          Printable.quoted(name));
    }
    if (!restorer.continuesHistory() && renamed == null) {
      Terminal.say(
          "Keyspace %s was in use, so the claims were written as new changes. No earlier record of a topic removes them.",
          graph.keyspace());
    }
  }

  private String target(String collection) {
    return requireNonNullElse(renamed, collection);
  }
}
