package io.triplesink.cli.store;

import io.triplesink.cli.terminal.Terminal;
import io.triplesink.graph.KnowledgeGraph;
import io.triplesink.graph.text.Printable;
import java.util.concurrent.atomic.AtomicLong;
import picocli.CommandLine.Command;

/** {@code triplesink sources}. */
@Command(name = "sources", description = "Lists the sources that assert a collection's triples.")
public final class SourcesCommand extends CollectionCommand {

  @Override
  int run(KnowledgeGraph graph) {
    graph.admin().requireKeyspace();
    AtomicLong listed = new AtomicLong();
    Terminal.printAll(graph.sources(collection).names().peek(name -> listed.incrementAndGet()));
    if (listed.get() == 0) {
      Terminal.say("Collection %s has no sources%s.", Printable.quoted(collection), whyNone(graph));
    }
    return DONE;
  }
}
