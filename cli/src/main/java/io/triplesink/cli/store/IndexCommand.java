package io.triplesink.cli.store;

import io.triplesink.cli.terminal.Failure;
import io.triplesink.cli.terminal.Progress;
import io.triplesink.cli.terminal.Terminal;
import io.triplesink.graph.KnowledgeGraph;
import io.triplesink.graph.change.Keys;
import io.triplesink.graph.text.Printable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code triplesink index}. */
@Command(
    name = "index",
    description = "Turns the word index on for the keyspace, and indexes what is stored.")
public final class IndexCommand extends StoreCommand {
  @Parameters(arity = "0..1", paramLabel = "C", description = "The collection. Default: all.")
  private @Nullable String collection;

  @Override
  void check() {
    if (collection != null) {
      Keys.check(collection);
    }
  }

  @Override
  int run(KnowledgeGraph graph) {
    graph.admin().requireKeyspace();
    if (collection != null
        && graph.collections().stream().noneMatch(each -> each.name().equals(collection))) {
      throw Failure.noCollection(graph.keyspace(), collection);
    }
    if (!graph.isIndexed()) {
      Terminal.say("Turning the word index on. Every writer keeps it from now on.");
    }
    long triples =
        Progress.count("Indexing", "triples", bar -> graph.admin().index(collection, bar));
    Terminal.print(
        "Indexed %s in keyspace %s. Writers keep the index current.",
        Printable.count(triples, "triple"), graph.keyspace());
    return DONE;
  }
}
