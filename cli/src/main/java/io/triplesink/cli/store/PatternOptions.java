package io.triplesink.cli.store;

import io.triplesink.graph.model.TriplePattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which triples of a collection a command is about. */
final class PatternOptions {
  @Option(
      names = {"-s", "--subject"},
      paramLabel = "S",
      description = "The subject's cell.")
  private @Nullable String s;

  @Option(
      names = {"-p", "--predicate"},
      paramLabel = "P",
      description = "The predicate's cell.")
  private @Nullable String p;

  @Option(
      names = {"-o", "--object"},
      paramLabel = "O",
      description = "The object's cell.")
  private @Nullable String o;

  TriplePattern pattern() {
    return new TriplePattern(s, p, o);
  }
}
