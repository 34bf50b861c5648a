package io.triplesink.cli.store;

import io.triplesink.cli.terminal.Terminal;
import io.triplesink.graph.internal.api.Store;
import io.triplesink.graph.internal.api.text.Printable;
import java.util.concurrent.atomic.AtomicLong;
import picocli.CommandLine.Command;

/** {@code triplesink sources}. */
@Command(name = "sources", description = "Lists the sources that assert a collection's triples.")
public final class SourcesCommand extends CollectionCommand {

  @Override
  int run(Store store) {
    store.requireKeyspace();
    AtomicLong listed = new AtomicLong();
    Terminal.printAll(store.sources(collection).names().peek(name -> listed.incrementAndGet()));
    if (listed.get() == 0) {
      Terminal.say("Collection %s has no sources%s.", Printable.quoted(collection), whyNone(store));
    }
    return DONE;
  }
}
