package io.triplesink.cli.store;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import io.triplesink.cli.terminal.Columns;
import io.triplesink.cli.terminal.Terminal;
import io.triplesink.graph.KnowledgeGraph;
import io.triplesink.graph.model.Match;
import io.triplesink.graph.settings.StoreSettings;
import io.triplesink.graph.text.Printable;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code triplesink search}. */
@Command(name = "search", description = "Finds the cells that some words name, best first.")
public final class SearchCommand extends CollectionCommand {
  enum Output {
    TABLE,
    JSONL
  }

  @Parameters(
      index = "1..*",
      arity = "1..*",
      paramLabel = "WORD",
      description = "In any order. Each may be the start of a word.")
  private List<String> words = new ArrayList<>();

  @Option(names = "--limit", paramLabel = "N", description = "The most matches. Default: 10.")
  private int limit = 10;

  @Option(names = "--format", paramLabel = "F", description = "table (the default) or jsonl.")
  private Output output = Output.TABLE;

  @Mixin private ViewOptions narrowed = new ViewOptions();

  @Override
  void check() {
    super.check();
    var unused = narrowed.view();
    if (limit < 1 || limit > StoreSettings.MAX_MATCHES) {
      throw new IllegalArgumentException("--limit must be from 1 to " + StoreSettings.MAX_MATCHES);
    }
  }

  @Override
  int run(KnowledgeGraph graph) {
    List<Match> matches =
        graph.through(narrowed.view()).search(collection, String.join(" ", words), limit);
    if (matches.isEmpty()) {
      narrowed.sayNone(
          graph, collection, "No name in " + Printable.quoted(collection) + " has those words");
      return DONE;
    }
    if (output == Output.JSONL) {
      Terminal.printAll(matches.stream().map(SearchCommand::json));
    } else {
      List<List<String>> rows = new ArrayList<>(List.of(List.of("LABEL", "CELL", "SCORE")));
      matches.forEach(
          match ->
              rows.add(
                  List.of(
                      match.label(),
                      match.cell(),
                      String.format(Locale.ROOT, "%.2f", match.score())
                          + (match.predicate() ? "  predicate" : ""))));
      Terminal.printAll(rows.stream().map(new Columns(rows)::line));
    }
    if (!graph.isIndexed(collection)) {
      Terminal.say("Triples from before the index were not searched. Run: triplesink index");
    }
    return DONE;
  }

  private static String json(Match match) {
    return JsonNodeFactory.instance
        .objectNode()
        .put("cell", match.cell())
        .put("label", match.label())
        .put("score", match.score())
        .put("predicate", match.predicate())
        .toString();
  }
}
