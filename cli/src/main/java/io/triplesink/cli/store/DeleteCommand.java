package io.triplesink.cli.store;

import io.triplesink.cli.input.SourceOptions;
import io.triplesink.cli.terminal.Columns;
import io.triplesink.cli.terminal.Failure;
import io.triplesink.cli.terminal.Progress;
import io.triplesink.cli.terminal.Terminal;
import io.triplesink.graph.KnowledgeGraph;
import io.triplesink.graph.change.Change;
import io.triplesink.graph.change.Erasure;
import io.triplesink.graph.model.GraphException;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.TriplePattern;
import io.triplesink.graph.text.Printable;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code triplesink delete}. */
@Command(
    name = "delete",
    description =
        "Deletes a collection, or only a source, an entity or the matches of a pattern. Run again,"
            + " it finishes a deletion that was interrupted.")
public final class DeleteCommand extends CollectionCommand {
  private static final int PREVIEWED = 20;

  @Mixin private PatternOptions chosen = new PatternOptions();

  @Option(names = "--source", paramLabel = "SOURCE", description = "Only what this source asserts.")
  private @Nullable String source;

  @Option(
      names = "--entity",
      paramLabel = "E",
      description =
          "Only the triples that have this cell as their subject or object. Repeat it for each name of a merged entity.")
  private Set<String> entities = new LinkedHashSet<>();

  @Option(
      names = "--raw",
      description = "Erase an entity under the given names only, though it has others.")
  private boolean raw;

  @Option(names = "--unsourced", description = "Only the claims that have no source.")
  private boolean unsourced;

  @Option(names = "--dry-run", description = "Show what would go, and change nothing.")
  private boolean dryRun;

  @Option(names = "--yes", description = "Do not ask.")
  private boolean yes;

  @Override
  void check() {
    super.check();
    SourceOptions.checked(source);
    if (unsourced && source != null) {
      throw new IllegalArgumentException("give --source or --unsourced, not both");
    }
    if (!entities.isEmpty() && !chosen.pattern().equals(TriplePattern.ANY)) {
      throw new IllegalArgumentException("give --entity or a pattern of -s, -p and -o, not both");
    }
    if (raw && entities.isEmpty()) {
      throw new IllegalArgumentException("--raw is for an entity: give --entity");
    }
    if (entities.stream().anyMatch(String::isBlank)) {
      throw new IllegalArgumentException("--entity is blank: name an entity");
    }
  }

  @Override
  int run(KnowledgeGraph graph) {
    graph.admin().requireKeyspace();
    if (source != null) {
      requireRetractable(graph, source);
    }
    if (unsourced) {
      requireSources(graph, "--unsourced");
    }
    String where =
        "collection " + Printable.quoted(collection) + " in keyspace " + graph.keyspace();
    if (!entities.isEmpty()) {
      NamingCorrections naming =
          NamingCorrections.of(
              graph.sources(collection),
              entities,
              name -> claimant().map(name::equals).orElse(true),
              name -> isUsed(graph, name));
      if (!raw) {
        naming.requireAllNames();
      }
      naming.tell();
    }
    if (dryRun) {
      preview(graph, where);
    } else if (unsourced || !entities.isEmpty() || !chosen.pattern().equals(TriplePattern.ANY)) {
      removeMatches(graph, where);
    } else if (source != null) {
      retract(graph, source, where);
    } else {
      deleteAll(graph, where);
    }
    return DONE;
  }

  /** A layout that is being left can still hold a source, though no new one is kept. */
  private void requireRetractable(KnowledgeGraph graph, String name) {
    try {
      graph.changes().check(new Change.Retraction(collection, name, false));
    } catch (IllegalArgumentException e) {
      throw new Failure("cannot use --source: " + e.getMessage(), e);
    }
  }

  private void preview(KnowledgeGraph graph, String where) {
    List<List<String>> first = new ArrayList<>();
    long count =
        count(
            graph,
            triple -> {
              if (first.size() < PREVIEWED) {
                first.add(List.of(triple.s(), triple.p(), triple.o()));
              }
            });
    Terminal.printAll(Columns.indented(first));
    if (count > first.size()) {
      Terminal.print("  and %,d more", count - first.size());
    }
    Terminal.print("Would remove %s from %s. Nothing was changed.", amount(count), where);
  }

  /** Even with no match it is recorded, which stops the triples that are still on their way. */
  private void removeMatches(KnowledgeGraph graph, String where) {
    if (!yes) {
      confirm("Remove " + amount(count(graph, triple -> {})) + " from " + where);
    }
    long count = remove(graph);
    if (count == 0) {
      Terminal.print("There were no triples to remove: none in %s matches.", where);
    } else {
      Terminal.print("Removed %s from %s.", amount(count), where);
    }
  }

  private long remove(KnowledgeGraph graph) {

    try {
      return Progress.count(
          "Removing",
          "triples",
          bar -> graph.changes().erase(patterns().map(this::erasure).toList(), bar));
    } catch (GraphException e) {
      throw new Failure(e.getMessage() + " (some triples may be left: run this again)", e);
    }
  }

  /** Even a source with no triples is retracted, which stops those that are still on their way. */
  private void retract(KnowledgeGraph graph, String name, String where) {
    String what = "source " + Printable.quoted(name);
    Survivors survivors = new Survivors(graph, collection, name);
    long count = count(graph, survivors::add);
    survivors.flush();
    confirm("Retract %s, which asserts %s, from %s".formatted(what, triples(count), where));
    graph.sources(collection).retract(name);
    if (count == 0) {
      Terminal.print("There were no triples to retract: %s has none in %s.", what, where);
    } else {
      Terminal.print(
          "Retracted %s from %s. Of its %s, %s.", what, where, triples(count), survivors);
    }
  }

  private void deleteAll(KnowledgeGraph graph, String where) {
    confirm("Delete " + where);
    long rows =
        Progress.count("Deleting", "triples", bar -> graph.changes().deleteNow(collection, bar));
    Terminal.print(
        rows == 0 ? "There were no triples to delete: %s is empty." : "Deleted %s.", where);
  }

  /** Hands each chosen triple over, and counts them. */
  private long count(KnowledgeGraph graph, Consumer<Triple> action) {
    return Progress.count(
        "Counting",
        "triples",
        bar -> matches(graph).forEach(action.andThen(each -> bar.accept(1))));
  }

  /** Each chosen triple once. */
  private Stream<Triple> matches(KnowledgeGraph graph) {
    return patterns()
        .flatMap(
            pattern ->
                graph
                    .changes()
                    .find(erasure(pattern))
                    .filter(triple -> pattern.s() != null || !entities.contains(triple.s())));
  }

  private boolean isUsed(KnowledgeGraph graph, String name) {
    return Erasure.patternsOfEntity(name).stream()
        .anyMatch(pattern -> graph.changes().find(erasure(pattern)).findAny().isPresent());
  }

  private Optional<String> claimant() {
    return unsourced ? Optional.of("") : Optional.ofNullable(source);
  }

  private Stream<TriplePattern> patterns() {
    return entities.isEmpty()
        ? Stream.of(chosen.pattern())
        : entities.stream().flatMap(entity -> Erasure.patternsOfEntity(entity).stream());
  }

  private Erasure erasure(TriplePattern pattern) {
    return new Erasure(collection, claimant(), pattern);
  }

  private void confirm(String question) {
    if (!yes) {
      Terminal.confirm(question + "? This cannot be undone.");
    }
  }

  private String amount(long count) {
    if (unsourced) {
      return "the claim with no source to " + triples(count);
    }
    return source == null
        ? triples(count)
        : "the claim of source " + Printable.quoted(source) + " to " + triples(count);
  }

  private static String triples(long count) {
    return Printable.count(count, "triple");
  }
}
