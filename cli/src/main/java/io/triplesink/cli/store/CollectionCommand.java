package io.triplesink.cli.store;

import io.triplesink.graph.change.Keys;
import picocli.CommandLine.Parameters;

/** A command whose first argument is a collection. */
abstract class CollectionCommand extends StoreCommand {
  @Parameters(index = "0", paramLabel = "C", description = "The collection.")
  String collection = "";

  @Override
  void check() {
    Keys.check(collection);
  }
}
