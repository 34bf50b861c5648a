package io.triplesink.cli.store;

import io.triplesink.cli.terminal.Terminal;
import io.triplesink.graph.KnowledgeGraph;
import io.triplesink.graph.model.CollectionInfo;
import java.util.List;
import picocli.CommandLine.Command;

/** {@code triplesink collections}. */
@Command(name = "collections", description = "Lists the collections.")
public final class CollectionsCommand extends StoreCommand {
  @Override
  int run(KnowledgeGraph graph) {
    List<CollectionInfo> collections = graph.collections();
    if (collections.isEmpty()) {
      Terminal.say("Keyspace %s has no collections.", graph.keyspace());
    }
    Terminal.printAll(
        collections.stream()
            .map(
                each ->
                    each.name()
                        + (each.deletionUnfinished()
                            ? "  (deletion unfinished: triplesink delete finishes it)"
                            : "")));
    return DONE;
  }
}
