package io.triplesink.cli.store;

import io.triplesink.cli.terminal.Failure;
import io.triplesink.cli.terminal.Progress;
import io.triplesink.cli.terminal.Terminal;
import io.triplesink.graph.internal.api.Store;
import io.triplesink.graph.internal.api.change.Keys;
import io.triplesink.graph.internal.api.text.Printable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code triplesink index}. */
@Command(
    name = "index",
    description = {
      "Turns the word index on for the keyspace, and indexes what is stored.",
      "Release 0.1.0 stops at such a keyspace, so upgrade every writer and reader first."
    })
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
  int run(Store store) {
    store.requireKeyspace();
    if (collection != null
        && store.collections().stream().noneMatch(each -> each.name().equals(collection))) {
      throw new Failure(
          "keyspace %s has no collection %s. See: triplesink collections"
              .formatted(store.name(), Printable.quoted(collection)));
    }
    if (!store.isIndexed()) {
      Terminal.say(
          "Turning the word index on. Release 0.1.0 stops at this keyspace from now on: every writer and reader must have been upgraded.");
    }
    long triples = Progress.count("Indexing", "triples", bar -> store.index(collection, bar));
    Terminal.print(
        "Indexed %s in keyspace %s. Writers keep the index current.",
        Terminal.count(triples, "triple"), store.name());
    return DONE;
  }
}
