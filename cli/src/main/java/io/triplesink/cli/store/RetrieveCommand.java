package io.triplesink.cli.store;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.triplesink.cli.terminal.Columns;
import io.triplesink.cli.terminal.Terminal;
import io.triplesink.graph.KnowledgeGraph;
import io.triplesink.graph.model.Retrieval;
import io.triplesink.graph.text.Printable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code triplesink retrieve}. */
@Command(
    name = "retrieve",
    description = "Gives the facts that bear on a question, best first, with their sources.")
public final class RetrieveCommand extends CollectionCommand {
  private static final int LISTED = 5;

  enum Output {
    TABLE,
    JSON
  }

  @Parameters(
      index = "1..*",
      paramLabel = "QUESTION",
      description = "It should name the things that it is about.")
  private List<String> words = new ArrayList<>();

  @Option(
      names = "--seed",
      paramLabel = "CELL",
      description = "A further entity to start from. Repeat it for several.")
  private List<String> seeds = new ArrayList<>();

  @Option(names = "--limit", paramLabel = "N", description = "The most triples. Default: 30.")
  private int limit = 30;

  @Option(names = "--format", paramLabel = "F", description = "table (the default) or json.")
  private Output output = Output.TABLE;

  @Mixin private ViewOptions narrowed = new ViewOptions();

  @Override
  void check() {
    super.check();
    var unused = narrowed.view();
  }

  @Override
  int run(KnowledgeGraph graph) {
    Retrieval found =
        graph.through(narrowed.view()).retrieve(collection, String.join(" ", words), seeds, limit);
    if (output == Output.JSON) {
      Terminal.printAll(Stream.of(new ObjectMapper().valueToTree(found).toString()));
    } else if (!found.triples().isEmpty()) {
      Terminal.say(
          "Started from: %s",
          listed(found.entities().stream().map(entity -> named(found, entity.cell())).toList()));
      List<List<String>> rows =
          new ArrayList<>(List.of(List.of("SUBJECT", "PREDICATE", "OBJECT", "SOURCES")));
      found
          .triples()
          .forEach(
              fact ->
                  rows.add(
                      List.of(
                          named(found, fact.s()),
                          named(found, fact.p()),
                          named(found, fact.o()),
                          listed(fact.sources()))));
      rows.replaceAll(row -> found.sources().isEmpty() ? row.subList(0, 3) : row);
      Terminal.printAll(rows.stream().map(new Columns(rows)::line));
      if (!found.sources().isEmpty()) {
        Terminal.say(
            "Best sources: %s",
            listed(found.sources().stream().map(Retrieval.Source::source).toList()));
      }
    }
    if (found.triples().isEmpty()) {
      narrowed.sayNone(
          graph,
          collection,
          "The question has the name of no entity in " + Printable.quoted(collection));
    }
    return DONE;
  }

  private static String named(Retrieval found, String cell) {
    return found.labels().getOrDefault(cell, cell);
  }

  private static String listed(List<String> names) {
    return names.stream().limit(LISTED).collect(joining(", "))
        + (names.size() > LISTED ? " and more" : "");
  }
}
