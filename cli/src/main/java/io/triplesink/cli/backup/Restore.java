package io.triplesink.cli.backup;

import static java.util.Objects.requireNonNullElse;

import io.triplesink.cli.terminal.Failure;
import io.triplesink.cli.terminal.Progress;
import io.triplesink.cli.terminal.Terminal;
import io.triplesink.graph.KnowledgeGraph;
import io.triplesink.graph.admin.Digest;
import io.triplesink.graph.admin.Mark;
import io.triplesink.graph.admin.Restorer;
import io.triplesink.graph.failure.Futures;
import io.triplesink.graph.model.CollectionInfo;
import io.triplesink.graph.model.View;
import io.triplesink.graph.text.Printable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.Future;
import java.util.function.LongConsumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Writes a checked export into a keyspace, and reads it back to see that it is all there. */
public final class Restore {
  private final Backup backup;
  private final KnowledgeGraph graph;
  private final @Nullable String renamed;
  private final boolean continues;

  /**
   * An export of one collection can go in under another name. That, like a {@code merge}, makes its
   * claims new changes. Otherwise the keyspace takes up the export's history.
   */
  public Restore(Backup backup, KnowledgeGraph graph, @Nullable String renamed, boolean merge) {
    this.backup = backup;
    this.graph = graph;
    this.renamed = renamed;
    this.continues = renamed == null && !merge;
  }

  public void run() {
    long start = System.nanoTime();
    Map<String, Digest> expected = new TreeMap<>();
    backup.contents().forEach((name, contents) -> expected.put(target(name), contents.digest()));
    checkKept("sources", Manifest.Contents::sourced, graph.changes().holdsSources());
    checkKept("properties", Manifest.Contents::properties, graph.changes().holdsProperties());
    try (Restorer restorer = graph.admin().restorer(continues ? backup.id() : null)) {
      Set<String> used = continues ? Set.of() : used(expected.keySet());
      indexIfItWas();
      write(restorer);
      List<String> larger =
          Progress.during("Comparing", "triples", progress -> compare(expected, used, progress));
      restorer.finish();
      report(expected, larger, start);
    }
  }

  private void checkKept(String what, Predicate<Manifest.Contents> has, Future<Boolean> kept) {
    if (backup.contents().values().stream().anyMatch(has) && !Futures.await(kept)) {
      throw new Failure(
          "nothing was restored: the export has %s, which keyspace %s would not keep. Restore it into a new keyspace, with no --layout"
              .formatted(what, graph.keyspace()));
    }
  }

  /** The collections that hold triples of their own, and so need not come to equal the export's. */
  private Set<String> used(Set<String> targets) {
    return graph.collections().stream()
        .map(CollectionInfo::name)
        .filter(
            name -> targets.contains(name) && !graph.through(View.RAW).getAll(name, 1).isEmpty())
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

  private void write(Restorer restorer) {
    if (continues) {
      Lines.read(backup.pathOf(backup.first().marks()), Mark.class, restorer::add);
    }
    long claims = backup.files().stream().mapToLong(LinesFile::lines).sum();
    try (Progress progress = Progress.of("Restoring", "claims", claims)) {
      backup.files().forEach(file -> write(backup.pathOf(file), restorer, progress));
      restorer.flush();
    }
  }

  private void write(Path file, Restorer restorer, Progress progress) {
    try {
      Lines.read(
          file,
          ClaimLine.class,
          line -> {
            restorer.add(target(line.collection()), line.copy());
            progress.accept(1);
          });
    } catch (IllegalArgumentException e) {
      throw new Failure(
          "%s: %s. The keyspace has only a part of the export".formatted(file, e.getMessage()), e);
    }
  }

  /**
   * Returns the used collections that differ from the export's, and fails for any other that does.
   */
  private List<String> compare(
      Map<String, Digest> expected, Set<String> used, LongConsumer progress) {
    List<String> larger = new ArrayList<>();
    expected.forEach(
        (collection, digest) -> {
          Digest found = graph.admin().tally(collection, View.ALL, progress).digest();
          if (used.contains(collection) && found.claims() > digest.claims()) {
            larger.add(collection);
          } else if (!found.equals(digest)) {
            throw new Failure(
                "collection %s now has %s with the digest %s, where the export has %s with %s. Stop any other writer of it, and restore into a new keyspace"
                    .formatted(
                        Printable.quoted(collection),
                        Printable.count(found.claims(), "claim"),
                        found.sum(),
                        Printable.count(digest.claims(), "claim"),
                        digest.sum()));
          }
        });
    return larger;
  }

  private void report(Map<String, Digest> restored, List<String> larger, long start) {
    Terminal.print(
        "Restored %s in %s, in %.1f s. The export was taken from %s.",
        Printable.count(restored.values().stream().mapToLong(Digest::claims).sum(), "claim"),
        restored.size() == 1
            ? "collection " + Printable.quoted(restored.keySet().iterator().next())
            : Printable.count(restored.size(), "collection"),
        (System.nanoTime() - start) / 1e9,
        backup.span());
    if (larger.isEmpty()) {
      Terminal.print("Read back, they match the export's digests.");
    }
    for (String name : larger) {
      Terminal.say(
          "Collection %s has other claims too, so it does not match the export.",
          Printable.quoted(name));
    }
  }

  private String target(String collection) {
    return requireNonNullElse(renamed, collection);
  }
}
