package io.triplesink.cli.store;

import io.triplesink.cli.terminal.Terminal;
import io.triplesink.graph.KnowledgeGraph;
import io.triplesink.graph.text.Printable;
import java.util.concurrent.atomic.AtomicLong;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code triplesink sources}. */
@Command(name = "sources", description = "Lists the sources that assert a collection's triples.")
public final class SourcesCommand extends CollectionCommand {

  @Mixin private ViewOptions narrowed = new ViewOptions();

  @Override
  void check() {
    super.check();
    var unused = narrowed.view();
  }

  @Override
  int run(KnowledgeGraph graph) {
    graph.admin().requireKeyspace();
    AtomicLong listed = new AtomicLong();
    Terminal.printAll(
        graph
            .through(narrowed.view())
            .sources(collection)
            .names()
            .peek(name -> listed.incrementAndGet()));
    if (listed.get() == 0) {
      Terminal.say(
          "Collection %s has no %ssources%s.",
          Printable.quoted(collection), narrowed.view().showsAll() ? "" : "such ", whyNone(graph));
    }
    return DONE;
  }
}
